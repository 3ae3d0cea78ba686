//! Forms: game trees as they were written. Building one simplifies nothing.

use super::{Analysis, Position, State};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Integer;
use crate::base::signal::Signal;
use crate::base::stack::{deeper, dispose};
use crate::base::table::{Set, hash_of};
use crate::engine::Engine;
use crate::value::{ByPlayer, Hold, PackedValue, Player, Value};
use std::hash::{Hash, Hasher};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};

/// Sums with up to this many parts are kept flat. Longer ones nest, so that adding a part stays cheap.
const FLAT_SUM: usize = 16;

/// The ways, other than the disjunctive sum, to make one game of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Compound {
    Ordinal,
    Conjunctive,
    Selective,
    Product,
}

#[derive(Hash)]
pub(crate) enum Form {
    /// A canonical form. Only [`Value::to_game`] makes one, since it must be held.
    Value(Value),
    Options(ByPlayer<Box<[Game]>>),
    /// The same options for both players.
    Impartial(Box<[Game]>),
    Sum(Box<[Game]>),
    Negative(Game),
    /// Two or more copies.
    Multiple(Integer, Game),
    Compound(Compound, [Game; 2]),
    Position(Position),
}

impl Form {
    /// The games that it is written with.
    pub fn inner(&self) -> impl Iterator<Item = &Game> {
        let (first, second): (&[Game], &[Game]) = match self {
            Form::Value(_) | Form::Position(_) => (&[], &[]),
            Form::Options(options) => (&options.left, &options.right),
            Form::Impartial(games) | Form::Sum(games) => (games, &[]),
            Form::Negative(game) | Form::Multiple(_, game) => (std::slice::from_ref(game), &[]),
            Form::Compound(_, games) => (games, &[]),
        };
        first.iter().chain(second)
    }
}

struct FormNode {
    form: Form,
    hash: u64,
    /// The bits of a [`PackedValue`], once any thread has found it. A loopy game may equal a short one, and have one.
    value: AtomicU32,
    /// On that value, or on the one that the form is.
    hold: OnceLock<Hold>,
    /// What is known of endless play: at most one of these is set.
    always_ends: AtomicBool,
    is_loopy: AtomicBool,
    is_scoring: bool,
}

/// A shared form. Equality and hashing go by form, not by value.
#[derive(Clone)]
pub(crate) struct Game(Arc<FormNode>);

impl Game {
    pub fn new(form: Form) -> Game {
        debug_assert!(!matches!(form, Form::Value(_)));
        Game::unheld(form)
    }

    pub fn zero() -> Game {
        Game::unheld(Form::Value(Value::ZERO))
    }

    pub fn star() -> Game {
        Game::unheld(Form::Value(Value::STAR))
    }

    fn hold(&self, engine: &Engine, value: Value) {
        if let Some(hold) = engine.values.hold(value) {
            self.0.hold.get_or_init(|| hold);
        }
    }

    fn unheld(form: Form) -> Game {
        let always_ends = match &form {
            Form::Position(position) => position.state().always_ends(),
            _ => form.inner().all(Game::always_ends),
        };
        let is_scoring = match &form {
            Form::Position(position) => position.state().is_scoring(),
            _ => form.inner().any(Game::is_scoring),
        };
        Game(Arc::new(FormNode {
            is_scoring,
            hash: hash_of(&form),
            form,
            value: PackedValue::LIMIT.into(),
            hold: OnceLock::new(),
            always_ends: always_ends.into(),
            is_loopy: false.into(),
        }))
    }

    #[inline]
    pub fn form(&self) -> &Form {
        &self.0.form
    }

    pub fn with_options(options: ByPlayer<Vec<Game>>) -> Game {
        Game::new(Form::Options(options.map(Vec::into_boxed_slice)))
    }

    pub fn impartial(options: Vec<Game>) -> Game {
        Game::new(Form::Impartial(options.into()))
    }

    /// A position with no label.
    pub fn position(state: impl State) -> Game {
        Position::new(state).into()
    }

    pub fn compound(kind: Compound, g: &Game, h: &Game) -> Game {
        Game::new(Form::Compound(kind, [g.clone(), h.clone()]))
    }

    pub fn sum(games: impl IntoIterator<Item = Game>) -> Game {
        let mut parts = Vec::new();
        for game in games {
            match game.form() {
                Form::Sum(inner) if inner.len() < FLAT_SUM => parts.extend_from_slice(inner),
                _ => parts.push(game),
            }
        }
        match parts.len() {
            0 => Game::zero(),
            1 => parts.remove(0),
            _ => Game::new(Form::Sum(parts.into())),
        }
    }

    /// `count` copies, for a count that is not negative.
    pub fn copies(&self, count: Integer) -> Game {
        match count.to_i64() {
            Some(0) => Game::zero(),
            Some(1) => self.clone(),
            _ => Game::new(Form::Multiple(count, self.clone())),
        }
    }

    pub fn as_value(&self) -> Option<Value> {
        match self.form() {
            Form::Value(value) => Some(*value),
            _ => None,
        }
    }

    pub fn any_position(&self) -> Option<&Position> {
        if let Form::Position(position) = self.form() { Some(position) } else { None }
    }

    /// Its state, if it is a position of the ruleset `S`.
    pub fn as_position<S: State>(&self) -> Option<&S> {
        self.any_position()?.state_of()
    }

    /// What can be derived from its rules, if it is a position that is made of rules.
    pub fn analysis(&self, engine: &Engine) -> Result<Option<Box<dyn Analysis>>> {
        self.any_position().map_or(Ok(None), |position| position.state().analysis(engine))
    }

    /// The options of a form that lists them.
    pub fn written_options(&self, player: Player) -> Option<&[Game]> {
        match self.form() {
            Form::Options(options) => Some(&options[player]),
            Form::Impartial(options) => Some(options),
            _ => None,
        }
    }

    #[inline]
    pub fn known_value(&self) -> Option<PackedValue> {
        PackedValue::from_bits(self.0.value.load(Acquire))
    }

    pub(super) fn remember(&self, engine: &Engine, value: PackedValue) {
        let is_first = self.0.value.compare_exchange(PackedValue::LIMIT, value.bits(), Release, Relaxed).is_ok();
        if let Some(value) = value.id().filter(|_| is_first) {
            self.hold(engine, value);
        }
    }

    /// Whether it is written with points, or with a move that gives another. The body of a `game` may hide more of those.
    #[inline]
    pub fn is_scoring(&self) -> bool {
        self.0.is_scoring
    }

    /// For a question that goes by who moves last.
    #[inline]
    pub fn refuse_scoring(&self) -> Result<()> {
        if self.is_scoring() { Err(no_last_move()) } else { Ok(()) }
    }

    /// Whether it is known already that play always ends.
    #[inline]
    pub fn always_ends(&self) -> bool {
        self.0.always_ends.load(Acquire)
    }

    /// Whether it is known already that play can go on for ever.
    pub(super) fn is_known_loopy(&self) -> bool {
        self.0.is_loopy.load(Acquire)
    }

    /// Notes what an attempt to prove that play ends has shown, and passes its result on.
    pub(super) fn note_ending<T>(&self, proof: Result<T>) -> Result<T> {
        match &proof {
            Ok(_) => self.0.always_ends.store(true, Release),
            Err(error) if error.is(Signal::Loopy) => self.0.is_loopy.store(true, Release),
            Err(_) => {}
        }
        proof
    }

    /// `matched` holds the pairs of nodes found equal, without which shared parts would take exponential time.
    fn same_form(&self, other: &Game, matched: &mut Set<[*const FormNode; 2]>) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        if self.0.hash != other.0.hash {
            return false;
        }
        let mut is_same = |a: &Game, b: &Game| {
            // Only a node that has several parents can be met again.
            let may_come_again = !matches!(a.form(), Form::Value(_) | Form::Position(_)) && Arc::strong_count(&a.0) > 1;
            let was_matched = may_come_again && !matched.insert([Arc::as_ptr(&a.0), Arc::as_ptr(&b.0)]);
            was_matched || deeper(|| a.same_form(b, matched))
        };
        let mut all_same = |a: &[Game], b: &[Game]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b));
        use std::slice::from_ref;
        match (self.form(), other.form()) {
            (Form::Value(a), Form::Value(b)) => a == b,
            (Form::Options(a), Form::Options(b)) => all_same(&a.left, &b.left) && all_same(&a.right, &b.right),
            (Form::Impartial(a), Form::Impartial(b)) | (Form::Sum(a), Form::Sum(b)) => all_same(a, b),
            (Form::Negative(a), Form::Negative(b)) => all_same(from_ref(a), from_ref(b)),
            (Form::Multiple(m, a), Form::Multiple(n, b)) => m == n && all_same(from_ref(a), from_ref(b)),
            (Form::Compound(j, a), Form::Compound(k, b)) => j == k && all_same(a, b),
            (Form::Position(a), Form::Position(b)) => a == b,
            _ => false,
        }
    }
}

#[cold]
fn no_last_move() -> Error {
    Error::new("this is a scoring game, which is won by points and not by the last move")
        .help("ask for its `score` or its `best_moves`")
        .of_kind(ErrorKind::Scoring)
}

impl Value {
    /// Its canonical form, which holds it.
    pub(crate) fn to_game(self, engine: &Engine) -> Game {
        let game = Game::unheld(Form::Value(self));
        game.hold(engine, self);
        game
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.same_form(other, &mut Set::default())
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Drop for FormNode {
    /// A form can be a million levels deep.
    fn drop(&mut self) {
        if !matches!(self.form, Form::Value(_)) {
            dispose(std::mem::replace(&mut self.form, Form::Value(Value::ZERO)));
        }
    }
}
