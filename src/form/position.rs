//! What a form needs from a position of a ruleset, built in or defined by the user.

use super::Game;
use crate::base::error::Result;
use crate::base::number::{Integer, Rational};
use crate::engine::Engine;
use crate::value::{ByPlayer, PackedValue, Player, Value};
use std::any::Any;
use std::hash::{Hash, Hasher};

/// A piece of the language that can be printed and read back.
#[derive(Clone)]
pub(crate) enum Term {
    /// Describe as it stands: a name, `true`, `Left`.
    Word(String),
    Number(Rational),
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
}

/// What a position looks like, apart from how it is drawn.
#[derive(Clone)]
pub(crate) enum Diagram {
    /// Rows of board letters: `x` or `T` or `L` for Left, `o` or `F` or `R` for Right, `.` for empty, `#` for gone.
    Board(Vec<Vec<char>>),
    Heaps(Vec<Integer>),
    /// Vertices with a name and an owner, and edges with a label. In a `grounded` graph, vertex 0 is the ground.
    Graph {
        vertices: Vec<(usize, Option<Player>)>,
        edges: Vec<(usize, usize, String)>,
        grounded: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Impartiality {
    Always,
    /// Evaluating the position is the quickest way to find out.
    Likely,
    Unknown,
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

pub(crate) trait Position: Identity + Send + Sync {
    /// The call that makes this position.
    fn term(&self, engine: &Engine) -> Result<Term>;

    /// Every legal move, as a whole position. Nothing that holds only in normal play may be used here.
    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>>;

    /// The value in normal play.
    fn worth(&self, engine: &Engine) -> Result<PackedValue>;

    fn impartiality(&self) -> Impartiality {
        Impartiality::Unknown
    }

    fn diagram(&self, _engine: &Engine) -> Result<Option<Diagram>> {
        Ok(None)
    }

    /// For an impartial game with too many options to list: the options with a given Grundy value.
    fn options_with_nim_value(&self, _engine: &Engine, _grundy: &Integer) -> Result<Option<Vec<Game>>> {
        Ok(None)
    }

    /// For an impartial game that is too large to evaluate: the moves that win it when it is played alone.
    fn winning_moves_by_theorem(&self) -> Option<Vec<Game>> {
        None
    }

    /// Simpler games whose sum has this position's game tree, and so equals it under any play convention.
    fn same_tree_as(&self, _engine: &Engine) -> Result<Option<Vec<Game>>> {
        Ok(None)
    }

    /// For a position that is better searched than evaluated: its size, and a key shared by those it can be searched with.
    fn search_class(&self) -> Option<(usize, u64)> {
        None
    }

    /// Whether `first` wins by starting in the sum of `rest` and `parts`, which all have this position's search class.
    /// Each part comes with the player who has Left's moves in it.
    fn wins_by_search(
        &self,
        _engine: &Engine,
        _parts: &[(Player, Game)],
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
