//! Games for Rust programs.

use crate::base::error::{Error, Result};
use crate::engine::{Engine, Ruleset};
use crate::form;
use crate::form::{Describe, External};
use crate::lang::object::{Object, relation};
use crate::render::Style;
use crate::value::{ByPlayer, Outcome, Player, Relation};

/// Makes games, and remembers what it has learnt about them. Large questions use every core.
pub struct Calculator {
    engine: Engine,
}

/// A game as written. Nothing is simplified until a question needs it.
///
/// Games from different calculators do not mix: trying is an error.
#[derive(Clone)]
pub struct Game<'c> {
    calculator: &'c Calculator,
    form: form::Game,
}

impl Default for Calculator {
    fn default() -> Self {
        Calculator::new()
    }
}

impl Calculator {
    /// A calculator that knows nothing yet.
    pub fn new() -> Calculator {
        Calculator { engine: Engine::new(None) }
    }

    fn wrap(&self, form: form::Game) -> Game<'_> {
        Game { calculator: self, form }
    }

    fn own(&self, game: &Game) -> Result<form::Game> {
        let foreign = || Error::new("this game belongs to another calculator");
        std::ptr::eq(self, game.calculator).then(|| game.form.clone()).ok_or_else(foreign)
    }

    /// The game in which Left has `n` free moves, or Right has `-n`.
    pub fn integer(&self, n: i64) -> Result<Game<'_>> {
        Ok(self.wrap(self.engine.values.number(n)?.into()))
    }

    /// The game with these options for Left and for Right.
    pub fn game(&self, left: &[Game], right: &[Game]) -> Result<Game<'_>> {
        let options = ByPlayer::try_new(|player| player.pick(left, right).iter().map(|game| self.own(game)).collect())?;
        Ok(self.wrap(form::Game::with_options(options)))
    }

    /// The game that a text in the cgt language spells, such as `{1|0} + *` or `domineering(3, 4)`.
    pub fn parse(&self, text: &str) -> Result<Game<'_>> {
        Ok(self.wrap(crate::lang::builtins::evaluate(&self.engine, text)?.to_game(&self.engine)?))
    }

    /// A position of a ruleset of your own.
    ///
    /// ```
    /// use cgt_lang::{Calculator, Player, Ruleset};
    ///
    /// /// Left takes one counter from a heap, and Right takes two.
    /// #[derive(Clone, PartialEq, Eq, Hash)]
    /// struct OneOrTwo;
    ///
    /// impl Ruleset for OneOrTwo {
    ///     type Position = u32;
    ///
    ///     fn moves(&self, heap: &u32, player: Player) -> Vec<u32> {
    ///         heap.checked_sub(if player == Player::Left { 1 } else { 2 }).into_iter().collect()
    ///     }
    ///
    ///     fn describe(&self, heap: &u32) -> String {
    ///         format!("heap({heap})")
    ///     }
    /// }
    ///
    /// let calculator = Calculator::new();
    /// let heap = calculator.position(OneOrTwo, 2);
    /// assert_eq!(heap.value()?, "{1|0}");
    /// assert_eq!(heap.outcome()?.class(), "N");
    /// assert_eq!(heap.winning_moves(Player::Right)?[0].form()?, "heap(0)");
    /// # Ok::<(), cgt_lang::Error>(())
    /// ```
    pub fn position<R: Ruleset>(&self, ruleset: R, position: R::Position) -> Game<'_> {
        self.wrap(External(ruleset).at(position))
    }
}

impl<'c> Game<'c> {
    fn engine(&self) -> &'c Engine {
        &self.calculator.engine
    }

    fn wrap_all(&self, forms: Vec<form::Game>) -> Vec<Game<'c>> {
        forms.into_iter().map(|form| self.calculator.wrap(form)).collect()
    }

    /// The disjunctive sum.
    pub fn plus(&self, other: &Game) -> Result<Game<'c>> {
        Ok(self.calculator.wrap(form::Game::sum([self.form.clone(), self.calculator.own(other)?])))
    }

    /// The game with the players exchanged.
    pub fn negative(&self) -> Result<Game<'c>> {
        Ok(self.calculator.wrap(self.engine().negative(&self.form)?))
    }

    /// The simplest game that equals this one.
    pub fn canonical(&self) -> Result<Game<'c>> {
        Ok(self.calculator.wrap(self.engine().best_form(&self.form)?.0))
    }

    /// The positions that `player` can move to.
    pub fn options(&self, player: Player) -> Result<Vec<Game<'c>>> {
        Ok(self.wrap_all(self.engine().options(&self.form, player)?))
    }

    /// The options with which `player` wins.
    pub fn winning_moves(&self, player: Player) -> Result<Vec<Game<'c>>> {
        Ok(self.wrap_all(self.engine().any_winning_moves(&self.form, player)?))
    }

    /// Where this game stands beside another in the partial order.
    pub fn compare(&self, other: &Game) -> Result<Relation> {
        relation(self.engine(), &Object::Game(self.form.clone()), &Object::Game(self.calculator.own(other)?))
    }

    /// Who wins.
    pub fn outcome(&self) -> Result<Outcome> {
        self.engine().any_outcome(&self.form)
    }

    /// The value, as the prompt prints it.
    pub fn value(&self) -> Result<String> {
        Object::Game(self.form.clone()).text(self.engine(), Style::default(), None)
    }

    /// The game as written.
    pub fn form(&self) -> Result<String> {
        Object::Form(self.form.clone()).text(self.engine(), Style::default(), None)
    }
}
