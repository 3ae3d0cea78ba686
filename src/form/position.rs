//! What a form needs from a position of a ruleset, built in or defined by the user.

use super::{FormRules, Game, Listing};
use crate::base::error::Result;
use crate::base::number::{Integer, Ordinal, Rational, Surreal};
use crate::base::stack::dispose;
use crate::engine::{Engine, Oriented, Proof};
use crate::value::{ByPlayer, PackedValue, Player, Sign, Value};
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::mem::{replace, take};
use std::rc::Rc;
use std::sync::Arc;

/// A piece of the language that can be printed and read back.
#[derive(Clone)]
pub(crate) enum Term {
    /// Written as it stands: a name, `true`, `Left`.
    Word(String),
    Number(Rational),
    /// A number that is not rational.
    Surreal(Arc<Surreal>),
    /// The Nim heap of an infinite ordinal.
    Nimber(Arc<Surreal>),
    Text(String),
    /// A game, written as its form.
    Form(Game),
    /// A value that reads as a sum, such as `1over`: a number and a word.
    Suffixed(Rational, &'static str),
    List(Vec<Term>),
    Map(Vec<(Term, Term)>),
    Call(Box<Term>, Vec<Term>),
    /// An onside and an offside.
    Sides(Box<[Term; 2]>),
    /// Options in game brackets, perhaps with a label by which followers refer back to them.
    Brackets(Option<String>, ByPlayer<Vec<Term>>),
}

impl Term {
    pub fn call(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::Word(name.into()).applied_to(arguments)
    }

    pub fn applied_to(self, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::Call(Box::new(self), arguments.into_iter().collect())
    }

    pub fn number(number: impl Into<Rational>) -> Term {
        Term::Number(number.into())
    }

    pub fn surreal(number: Surreal) -> Term {
        number.as_rational().map_or_else(|| Term::Surreal(Arc::new(number)), Term::Number)
    }
}

impl Drop for Term {
    /// A term can be a million levels deep.
    fn drop(&mut self) {
        let blank = || Term::Word(String::new());
        match self {
            Term::List(items) => dispose(take(items)),
            Term::Map(entries) => dispose(take(entries)),
            Term::Brackets(_, sides) => dispose(take(sides)),
            Term::Sides(sides) => dispose(replace(&mut **sides, [blank(), blank()])),
            Term::Call(function, arguments) => dispose((replace(&mut **function, blank()), take(arguments))),
            _ => {}
        }
    }
}

/// What a position looks like, apart from how it is drawn.
#[derive(Clone)]
pub(crate) enum Diagram {
    /// Rows of board letters: `x` or `T` or `L` for Left, `o` or `F` or `R` for Right, `.` for empty, `#` for gone.
    Board(Vec<Vec<char>>),
    Heaps(Vec<Integer>),
    /// Vertices with a name and perhaps a letter, and edges with a label. In a `grounded` graph, vertex 0 is the ground.
    Graph {
        vertices: Vec<(usize, Option<char>)>,
        edges: Vec<(usize, usize, String)>,
        grounded: bool,
    },
}

/// How the diagram of a position's negative is made from its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Negation {
    SwapColours,
    /// And reverse each row, since the players' pieces go opposite ways.
    SwapColoursAndEnds,
    Transpose,
}

/// Two cells, by row and column, and who covered them. `None` is a player of an impartial game.
pub(crate) type Domino = ([(usize, usize); 2], Option<Player>);

/// What a drawing of a position shows beyond its diagram. It has no part in play, or in equality.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub negation: Option<Negation>,
    pub dominoes: Arc<[Domino]>,
    /// Whose some letters are, where their usual colours would be wrong. `None` is either player's.
    pub owners: &'static [(char, Option<Player>)],
    /// Where each vertex goes, by its name, with y growing upwards.
    pub points: Vec<Option<(f64, f64)>>,
}

/// Why a position is a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Division {
    Regions,
    Components,
    Heads,
}

/// What is known of whether a position is impartial, short of walking its tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Impartiality {
    Unknown,
    /// Its definition promises that it equals a sum of impartial parts. The form itself need not be impartial.
    Promised,
    Proved,
}

impl Impartiality {
    pub fn proved_if(is_impartial: bool) -> Impartiality {
        if is_impartial { Impartiality::Proved } else { Impartiality::Unknown }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SearchClass {
    /// Roughly how many cells, stones or vertices are in play.
    pub size: usize,
    /// It is the same for positions that can be searched together.
    pub key: u64,
}

/// Equality and hashing behind a trait object.
pub(crate) trait Identity: Any {
    fn same_as(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash> Identity for T {
    fn same_as(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

/// A part of a position that keeps its whole game tree, and so serves under any play convention. Users never see one.
pub(crate) trait Piece: Identity {
    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Pieces>>;
}

/// A sum.
pub(crate) type Pieces = Vec<Oriented<Rc<dyn Piece>>>;

impl PartialEq for dyn Piece {
    fn eq(&self, other: &dyn Piece) -> bool {
        self.same_as(other)
    }
}

impl Eq for dyn Piece {}

impl Hash for dyn Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_into(state);
    }
}

pub(crate) trait Position: Identity + Send + Sync {
    /// The call that makes this position.
    fn term(&self, engine: &Engine) -> Result<Term>;

    /// Every legal move, as a whole position. Nothing that holds only in normal play may be used here.
    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>>;

    /// The value in normal play. It fails as loopy if it meets a cycle.
    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue>;

    /// Whether play is known to end, without looking at the followers.
    fn always_ends(&self) -> bool;

    fn impartiality(&self, _engine: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Unknown)
    }

    /// For a position that the user defined: the form that the definition gives for it.
    fn body(&self, _engine: &Engine) -> Result<Option<&Game>> {
        Ok(None)
    }

    /// It is false for a loopy game or an infinite nimber that is written out, which users know as a form.
    fn is_of_a_ruleset(&self) -> bool {
        true
    }

    /// Whether this is a position of a [`Definition`](super::Definition).
    fn is_defined(&self) -> bool {
        false
    }

    /// For a position of a definition: adds its parts to the sum that is being listed.
    fn add_parts(&self, _rules: &FormRules, _sign: Sign, _listing: &mut Listing) -> Result<()> {
        Ok(())
    }

    /// For a position of a definition with `splits`: the sum that it is said to equal.
    fn promised_sum(&self, engine: &Engine) -> Result<Option<Game>> {
        self.original().and_then(Game::any_position).map_or(Ok(None), |other| other.promised_sum(engine))
    }

    fn diagram(&self, _engine: &Engine) -> Result<Option<Diagram>> {
        Ok(None)
    }

    fn look(&self) -> Look {
        self.original().and_then(Game::any_position).map(Position::look).unwrap_or_default()
    }

    /// Positions of the same ruleset whose sum it plainly equals, as a student would see. There may be only one.
    fn division(&self, _engine: &Engine) -> Result<Option<(Division, Vec<Game>)>> {
        Ok(None)
    }

    /// The letters that its rules mention, where any letter would be accepted.
    fn letters(&self) -> Option<Vec<char>> {
        self.original()?.any_position()?.letters()
    }

    /// For an impartial game with too many options to list: the options with a given Grundy value.
    fn options_with_nim_value(&self, _engine: &Engine, _grundy: &Integer) -> Result<Option<Vec<Game>>> {
        Ok(None)
    }

    /// For an impartial game that is too large to evaluate: the moves that win it when it is played alone.
    fn winning_moves_by_theorem(&self, _engine: &Engine) -> Result<Option<Vec<Game>>> {
        Ok(None)
    }

    /// For a position of Nim with an infinite heap: all its heaps.
    fn infinite_heaps(&self) -> Option<&[Ordinal]> {
        self.original()?.any_position()?.infinite_heaps()
    }

    /// The same position with one of those changed.
    fn with_heap(&self, engine: &Engine, index: usize, size: Ordinal) -> Result<Option<Game>> {
        self.original().and_then(Game::any_position).map_or(Ok(None), |other| other.with_heap(engine, index, size))
    }

    /// Simpler games whose sum has this position's game tree, and so equals it under any play convention.
    fn same_tree_as(&self, _engine: &Engine) -> Result<Option<Vec<Game>>> {
        Ok(None)
    }

    /// The same position under rules that give both players all the moves, where the ruleset can make those.
    fn impartial_variant(&self, _engine: &Engine) -> Result<Option<Game>> {
        Ok(None)
    }

    /// For a position that differs from another only in how it prints: that other.
    fn original(&self) -> Option<&Game> {
        None
    }

    /// A position with the same game tree from whose rules more can be derived, where there is one.
    fn by_rules(&self, _engine: &Engine) -> Result<Option<Game>> {
        Ok(self.original().cloned())
    }

    /// Its independent parts in standard form, where they are known.
    fn pieces(&self, engine: &Engine) -> Result<Option<Pieces>> {
        self.by_rules(engine)?.as_ref().and_then(Game::any_position).map_or(Ok(None), |other| other.pieces(engine))
    }

    /// A bound on the length of any play, where one is plain to see.
    fn most_moves(&self, engine: &Engine) -> Result<Option<usize>> {
        self.by_rules(engine)?.as_ref().and_then(Game::any_position).map_or(Ok(None), |other| other.most_moves(engine))
    }

    /// Whether `player` is known to win, going second, by answering each move with its mirror image.
    fn has_mirror_strategy(&self, engine: &Engine, player: Player) -> Result<bool> {
        let other = self.by_rules(engine)?;
        other.as_ref().and_then(Game::any_position).map_or(Ok(false), |other| other.has_mirror_strategy(engine, player))
    }

    /// For a position whose ruleset can find the winner without the value.
    fn search_class(&self) -> Option<SearchClass> {
        None
    }

    /// Whether `first` wins by starting in the sum of `rest` and `parts`, which all have this position's search class.
    fn wins_by_search(
        &self,
        _engine: &Engine,
        _parts: &[Oriented<Game>],
        _rest: Value,
        _first: Player,
    ) -> Result<Option<bool>> {
        Ok(None)
    }
}

impl Hash for dyn Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_into(state);
    }
}
