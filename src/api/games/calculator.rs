//! Games for Rust programs.

use super::dyadic::DyadicRational;
use super::game_value::GameValue;
use super::questions;
use crate::api::context::Context;
use crate::api::settings::Settings;
use crate::base::error::{Error, Result};
use crate::engine::{Engine, Ruleset};
use crate::form;
use crate::form::moves;
use crate::lang::object::Object;
use crate::render::Style;
use crate::rulesets::external;
use crate::theory::choice;
use crate::value::{ByPlayer, Outcome, Player, Relation};
use num_bigint::BigInt;

/// Makes games, and remembers what it has learnt about them. Large questions use every core.
///
/// A clone is the same calculator, and threads that share it work at the same time. A [`Ruleset`] must not ask anything
/// of the calculator that is playing it.
#[derive(Clone)]
pub struct Calculator {
    context: Context,
}

/// A game as written. Nothing is simplified until a question needs it. It keeps its calculator alive.
///
/// Games from different calculators do not mix: trying is an error. Their [values](Self::evaluate) do.
#[derive(Clone)]
pub struct Game {
    calculator: Calculator,
    form: form::Game,
}

impl Default for Calculator {
    fn default() -> Self {
        Calculator::new()
    }
}

impl Calculator {
    /// A calculator that knows nothing yet, and has no limits.
    pub fn new() -> Calculator {
        Calculator::with_settings(&Settings::default())
    }

    /// A calculator with the threads, the limits, the interrupt and the observer of `settings`.
    ///
    /// The limits hold anew for each call on it, on its games and on their values.
    pub fn with_settings(settings: &Settings) -> Calculator {
        Calculator { context: Context::new(settings) }
    }

    fn wrap(&self, form: form::Game) -> Game {
        Game { calculator: self.clone(), form }
    }

    pub(super) fn make(&self, work: impl FnOnce(&Engine) -> Result<form::Game>) -> Result<Game> {
        Ok(self.wrap(self.context.ask_about_forms(work)?))
    }

    fn own(&self, game: &Game) -> Result<form::Game> {
        if !self.context.shares_forms_with(&game.calculator.context) {
            return Err(Error::new("this game belongs to another calculator"));
        }
        Ok(game.form.clone())
    }

    /// The game in which Left has `n` free moves, or Right has `-n`.
    pub fn integer(&self, n: i64) -> Result<Game> {
        self.make(|engine| Ok(engine.values.number(n)?.to_game(engine)))
    }

    /// The game with these options for Left and for Right.
    pub fn game(&self, left: &[Game], right: &[Game]) -> Result<Game> {
        let options = ByPlayer::try_new(|player| player.pick(left, right).iter().map(|game| self.own(game)).collect())?;
        Ok(self.wrap(form::Game::with_options(options)))
    }

    /// The game that a text in the cgt language spells, such as `{1|0} + *` or `domineering(3, 4)`.
    pub fn parse(&self, text: &str) -> Result<Game> {
        self.make(|engine| crate::lang::builtins::evaluate(engine, text)?.to_game(engine))
    }

    /// The canonical form of a value from anywhere, as a game of this calculator.
    pub fn import(&self, value: &GameValue) -> Result<Game> {
        self.make(|engine| value.form(engine))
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
    pub fn position<R: Ruleset>(&self, ruleset: R, position: R::Position) -> Game {
        self.wrap(external::position(ruleset, position))
    }
}

impl Game {
    fn ask<T>(&self, question: impl FnOnce(&Engine, &form::Game) -> Result<T>) -> Result<T> {
        self.calculator.context.ask_about_forms(|engine| question(engine, &self.form))
    }

    fn wrap_all(&self, forms: Vec<form::Game>) -> Vec<Game> {
        forms.into_iter().map(|form| self.calculator.wrap(form)).collect()
    }

    /// Finds the value. It is an error for the few loopy games that have no canonical form.
    pub fn evaluate(&self) -> Result<GameValue> {
        self.ask(|engine, game| GameValue::of(engine, game, &self.calculator.context))
    }

    /// The disjunctive sum.
    pub fn plus(&self, other: &Game) -> Result<Game> {
        Ok(self.calculator.wrap(form::Game::sum([self.form.clone(), self.calculator.own(other)?])))
    }

    /// The sum with the negative of `other`.
    pub fn minus(&self, other: &Game) -> Result<Game> {
        self.plus(&other.negative()?)
    }

    /// The game with the players exchanged.
    pub fn negative(&self) -> Result<Game> {
        self.calculator.make(|engine| moves::negative(engine, &self.form))
    }

    /// The sum of `count` copies, or of `-count` copies of the negative.
    pub fn times(&self, count: impl Into<BigInt>) -> Result<Game> {
        self.calculator.make(|engine| questions::multiple(engine, &self.form, count.into()))
    }

    /// The simplest game that equals this one.
    pub fn canonical(&self) -> Result<Game> {
        self.calculator.make(|engine| Ok(choice::best_form(engine, &self.form)?.0))
    }

    /// The positions that `player` can move to.
    pub fn options(&self, player: Player) -> Result<Vec<Game>> {
        Ok(self.wrap_all(self.ask(|engine, game| moves::any_options(engine, game, player))?))
    }

    /// The options with which `player` wins.
    pub fn winning_moves(&self, player: Player) -> Result<Vec<Game>> {
        Ok(self.wrap_all(self.ask(|engine, game| choice::any_winning_moves(engine, game, player))?))
    }

    /// Where this game stands beside another in the partial order.
    pub fn compare(&self, other: &Game) -> Result<Relation> {
        let other = self.calculator.own(other)?;
        self.ask(|engine, game| questions::compare(engine, game, &other))
    }

    /// Who wins.
    pub fn outcome(&self) -> Result<Outcome> {
        self.ask(choice::any_outcome)
    }

    /// The number at which play in a short game stops when `first` starts.
    pub fn stop(&self, first: Player) -> Result<DyadicRational> {
        self.ask(|engine, game| questions::stop(engine, game, first))
    }

    /// What each of many copies of a short game is worth.
    pub fn mean(&self) -> Result<DyadicRational> {
        self.ask(questions::mean)
    }

    /// How urgent it is to move in a short game. An integer has temperature -1, and m/2^k has -1/2^k.
    pub fn temperature(&self) -> Result<DyadicRational> {
        self.ask(questions::temperature)
    }

    /// The size of the Nim heap that this game equals. It is an error if the form is not impartial.
    pub fn grundy(&self) -> Result<BigInt> {
        self.ask(questions::grundy)
    }

    /// The value, as the prompt prints it.
    pub fn value(&self) -> Result<String> {
        self.ask(|engine, game| Object::Game(game.clone()).text(engine, Style::default(), None))
    }

    /// The game as written.
    pub fn form(&self) -> Result<String> {
        self.ask(|engine, game| Object::Form(game.clone()).text(engine, Style::default(), None))
    }
}
