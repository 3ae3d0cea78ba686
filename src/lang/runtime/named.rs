//! `game NAME = R`: a ruleset whose positions print under that name.
//!
//! The same words also name one position, as in `game G = {G|0}`, whose body may use names that come later. So the body
//! is run when the name is read, and counts as a position unless it gives a ruleset.

use super::instance::{Arguments, Instance, bound};
use super::{Machine, RulesetObject, UserPosition};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::number::Integer;
use crate::base::stack::deeper;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{Diagram, Form, FormRules, Game, Impartiality, Listing, Position, SearchClass, Term};
use crate::lang::object::Object;
use crate::lang::syntax::tree::FunctionKind;
use crate::value::{PackedValue, Player, Sign, Value};
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

impl Instance {
    /// The ruleset that a `game` without parameters names, if its body gives one.
    pub(super) fn ruleset(self: &Arc<Self>, engine: &Engine) -> Result<Option<Object>> {
        if let Some(known) = self.named.get() {
            return Ok(known.clone());
        }
        let key = (engine.worker_id(), Arguments::from_iter([Object::Unset]));
        if !self.unfolding.lock().insert(key.clone()) {
            return Ok(None);
        }
        scopeguard::defer! { self.unfolding.lock().remove(&key); }
        let body = engine
            .descend(|| Machine::new(engine, None).with_arguments(self, &Arguments::new(), false, Machine::enter))?;
        let first = if let Object::List(items) = &body { items.first() } else { Some(&body) };
        if let Some(Object::Rule(_)) = first {
            let routine = self.closure.routine();
            let error = Error::new("a rule is only one kind of move, and not yet a game").of_kind(ErrorKind::BadRule);
            return Err(error
                .help("write `ruleset(left, right)`, or `ruleset(both)`")
                .at(routine.span)
                .within(&routine.source));
        }
        let is_ruleset =
            matches!(body, Object::Ruleset(_) | Object::Builtin(_) | Object::Function(_) | Object::Bound(_));
        let inner = bound(engine, &body, &self.environment)?.unwrap_or_else(|| body.unnamed().clone());
        let named = is_ruleset.then(|| RulesetObject::Named(self.closure.routine().name[..].into(), inner).into());
        Ok(self.named.get_or_init(|| named).clone())
    }

    /// Only a mistake in a rule is reported here. Any other is met again when the position is played, or called.
    pub(super) fn ruleset_if_any(self: &Arc<Self>, engine: &Engine) -> Result<Option<Object>> {
        if !self.closure.routine().may_name_a_ruleset || self.has_faulty_body.load(Relaxed) {
            return Ok(self.named.get().cloned().flatten());
        }
        match self.ruleset(engine) {
            Err(error) if error.kind() != ErrorKind::BadRule && error.is_about_the_program() => {
                self.has_faulty_body.store(true, Relaxed);
                Ok(None)
            }
            result => result,
        }
    }
}

impl Object {
    /// The ruleset that this stands for, if it was taken for a position because its body failed.
    pub fn named_ruleset(&self, engine: &Engine) -> Result<Option<Object>> {
        match self {
            Object::Game(game)
                if let Some(UserPosition { instance, .. }) = game.as_position()
                    && instance.closure.routine().may_name_a_ruleset =>
            {
                instance.ruleset(engine)
            }
            _ => Ok(None),
        }
    }
}

/// A position that prints under another name, as do its followers in the same ruleset.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Renamed {
    pub name: Arc<str>,
    pub ruleset: Object,
    pub original: Game,
}

/// Gives a name to a position that calling a ruleset has made. A plain function may make anything, which is left alone.
pub(super) fn renamed(name: &Arc<str>, ruleset: &Object, original: Game) -> Game {
    let is_plain =
        matches!(ruleset, Object::Bound(instance) if instance.closure.routine().kind != FunctionKind::Ruleset);
    if is_plain || original.any_position().is_none() {
        return original;
    }
    Game::position(Renamed { name: name.clone(), ruleset: ruleset.clone(), original })
}

impl Renamed {
    fn inner(&self) -> &dyn Position {
        self.original.any_position().expect("only positions are renamed")
    }

    fn follower(&self, game: &Game) -> Game {
        let closure =
            |game: &Game| game.as_position::<UserPosition>().map(|position| position.instance.closure.clone());
        let is_alike = |other: &dyn Position| {
            (other as &dyn Any).type_id() == (self.inner() as &dyn Any).type_id()
                && closure(game) == closure(&self.original)
        };
        deeper(|| match game.form() {
            Form::Position(position) if is_alike(&**position) => renamed(&self.name, &self.ruleset, game.clone()),
            Form::Sum(parts) => Game::sum(parts.iter().map(|part| self.follower(part))),
            Form::Negative(inner) => Game::new(Form::Negative(self.follower(inner))),
            _ => game.clone(),
        })
    }

    fn followers(&self, games: Vec<Game>) -> Vec<Game> {
        games.iter().map(|game| self.follower(game)).collect()
    }
}

impl Position for Renamed {
    fn term(&self, engine: &Engine) -> Result<Term> {
        let mut term = self.inner().term(engine)?;
        if let Term::Call(head, _) = &mut term {
            // A built-in may give a position of another, whose arguments would mean something else to it.
            let is_its_own = match (&self.ruleset, &**head) {
                (Object::Builtin(builtin), Term::Word(word)) => builtin.name() == word,
                (ruleset, _) => !matches!(ruleset, Object::Builtin(_)),
            };
            if is_its_own {
                **head = Term::Word(self.name.to_string());
            }
        }
        Ok(term)
    }

    fn original(&self) -> Option<&Game> {
        Some(&self.original)
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        Ok(self.followers(self.inner().options(engine, player)?))
    }

    fn options_with_nim_value(&self, engine: &Engine, grundy: &Integer) -> Result<Option<Vec<Game>>> {
        Ok(self.inner().options_with_nim_value(engine, grundy)?.map(|options| self.followers(options)))
    }

    fn winning_moves_by_theorem(&self, engine: &Engine) -> Result<Option<Vec<Game>>> {
        Ok(self.inner().winning_moves_by_theorem(engine)?.map(|options| self.followers(options)))
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        self.inner().value(engine, proof)
    }

    fn always_ends(&self) -> bool {
        self.inner().always_ends()
    }

    fn impartiality(&self, engine: &Engine) -> Result<Impartiality> {
        self.inner().impartiality(engine)
    }

    fn body(&self, engine: &Engine) -> Result<Option<&Game>> {
        self.inner().body(engine)
    }

    fn is_defined(&self) -> bool {
        self.inner().is_defined()
    }

    fn add_parts(&self, rules: &FormRules, sign: Sign, listing: &mut Listing) -> Result<()> {
        self.inner().add_parts(rules, sign, listing)
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        self.inner().diagram(engine)
    }

    fn same_tree_as(&self, engine: &Engine) -> Result<Option<Vec<Game>>> {
        self.inner().same_tree_as(engine)
    }

    fn by_rules(&self, _: &Engine) -> Result<Option<Game>> {
        Ok(Some(self.original.clone()))
    }

    fn impartial_variant(&self, engine: &Engine) -> Result<Option<Game>> {
        self.inner().impartial_variant(engine)
    }

    fn search_class(&self) -> Option<SearchClass> {
        self.inner().search_class()
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        self.inner().wins_by_search(engine, parts, rest, first)
    }
}
