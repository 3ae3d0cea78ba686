//! Values that belong to no calculator.

use super::dyadic::{DyadicRational, write_whole};
use super::questions;
use crate::api::context::Context;
use crate::api::settings::Settings;
use crate::base::error::{Error, Result};
use crate::base::table::hash_of;
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::lang::builtins;
use crate::lang::object::Object;
use crate::lang::parcel::Parcel;
use crate::render::Style;
use crate::theory::choice;
use crate::theory::transfinite::infinite_value;
use crate::value::{Hold, NumberUpStar, Outcome, Player, Relation, Value};
use num_bigint::BigInt;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;

/// The text of a value can be exponentially longer than its parcel, so only this much of it is kept.
const DISPLAYED_BYTES: usize = 64 << 10;

/// The value of a game in normal play: an owned canonical form that is cheap to clone and may go to any thread.
///
/// Get one with [`str::parse`], [`Game::evaluate`](crate::Game::evaluate), [`Session::evaluate`](crate::Session::evaluate)
/// or [`Answer::value`](crate::Answer::value). Values mix freely, wherever they came from.
///
/// `==`, hashing and printing go by value and cannot fail. Each method that gives a `Result` runs under the limits and the
/// interrupt of the calculator or session that `self` came from, and its result inherits them. That is why the order is
/// [`Self::compare`] and not `PartialOrd`, which could only report a limit as "confused".
///
/// `Display` cuts a text after 64 KiB and ends it with `…`. [`Self::text`] gives all of it.
///
/// ```
/// use cgt_lang::{GameValue, Relation};
///
/// let (switch, star): (GameValue, GameValue) = ("{2|-1}".parse()?, "*".parse()?);
/// assert_eq!(switch.plus(&star)?.to_string(), "{2*|-1*}");
/// assert_eq!(switch.times(2)?, "1".parse()?);
/// assert_eq!(switch.compare(&star)?, Relation::Confused);
/// assert_eq!(switch.temperature()?.to_string(), "3/2");
/// # Ok::<(), cgt_lang::Error>(())
/// ```
#[derive(Clone)]
pub struct GameValue(Arc<Held>);

struct Held {
    /// The canonical form, apart from any store of values. A short game has just one, and so has each side of a loopy
    /// game. Their options are packed in the order of output, so two values are equal exactly if their parcels are.
    parcel: Parcel,
    hash: u64,
    text: String,
    /// For a short game, its id in the store where it was found, and the mark of that store.
    short: Option<(Value, Arc<()>)>,
    _hold: Option<Hold>,
    closed_form: Option<NumberUpStar>,
    context: Context,
}

/// The parcel of a value holds nothing of another language, and never changes.
impl RefUnwindSafe for Held {}

impl GameValue {
    /// Evaluates a form of `engine`. Later questions go to `context`.
    pub(crate) fn of(engine: &Engine, game: &Game, context: &Context) -> Result<GameValue> {
        let (canonical, is_canonical) = choice::best_form(engine, game)?;
        if !is_canonical {
            return Err(Error::new(
                "this loopy game has no canonical form: sidling finds no stopper for one of its sides",
            )
            .help("its outcome and its comparisons can be asked of the game as written"));
        }
        let short = canonical.as_value();
        if short.is_none() && canonical.always_ends() {
            return Err(infinite_value());
        }
        let form = Object::Form(canonical);
        let parcel = Parcel::of(engine, &form)?;
        Ok(GameValue(Arc::new(Held {
            hash: hash_of(&parcel),
            parcel,
            text: form.text(engine, Style::default(), Some(DISPLAYED_BYTES))?,
            short: short.map(|value| (value, engine.family().clone())),
            _hold: short.and_then(|value| engine.values.hold(value)),
            closed_form: short.and_then(|value| engine.values.as_number_up_star(value)).cloned(),
            context: context.for_a_value(),
        })))
    }

    /// The canonical form, in any engine.
    pub(super) fn form(&self, engine: &Engine) -> Result<Game> {
        match &self.0.short {
            Some((value, family)) if Arc::ptr_eq(family, engine.family()) => Ok(value.to_game(engine)),
            _ => self.0.parcel.open(engine)?.to_game(engine),
        }
    }

    fn ask<T>(&self, question: impl FnOnce(&Engine, &Game) -> Result<T>) -> Result<T> {
        self.0.context.ask(|engine| question(engine, &self.form(engine)?))
    }

    fn derive(&self, make: impl FnOnce(&Engine, &Game) -> Result<Game>) -> Result<GameValue> {
        self.ask(|engine, game| GameValue::of(engine, &make(engine, game)?, &self.0.context))
    }

    /// The disjunctive sum.
    pub fn plus(&self, other: &GameValue) -> Result<GameValue> {
        self.derive(|engine, game| Ok(Game::sum([game.clone(), other.form(engine)?])))
    }

    /// The sum with the negative of `other`. For a loopy game, `G - G` need not be 0.
    pub fn minus(&self, other: &GameValue) -> Result<GameValue> {
        self.derive(|engine, game| Ok(Game::sum([game.clone(), moves::negative(engine, &other.form(engine)?)?])))
    }

    /// The value with the players exchanged.
    pub fn negative(&self) -> Result<GameValue> {
        self.derive(moves::negative)
    }

    /// The sum of `count` copies, or of `-count` copies of the negative.
    pub fn times(&self, count: impl Into<BigInt>) -> Result<GameValue> {
        self.derive(|engine, game| questions::multiple(engine, game, count.into()))
    }

    /// Where this value stands beside another in the partial order.
    pub fn compare(&self, other: &GameValue) -> Result<Relation> {
        self.ask(|engine, game| questions::compare(engine, game, &other.form(engine)?))
    }

    /// Who wins.
    pub fn outcome(&self) -> Result<Outcome> {
        self.ask(choice::any_outcome)
    }

    /// The options of the canonical form, in the order in which they print. A value such as `1 & 0` has none to list,
    /// which is an error.
    pub fn options(&self, player: Player) -> Result<Vec<GameValue>> {
        self.ask(|engine, game| {
            moves::options(engine, game, player)?
                .iter()
                .map(|option| GameValue::of(engine, option, &self.0.context))
                .collect()
        })
    }

    /// Whether this is the value of a short game. Only those have stops, a mean and a temperature.
    pub fn is_short(&self) -> bool {
        self.0.short.is_some()
    }

    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<DyadicRational> {
        self.0.closed_form.as_ref()?.as_number().cloned().map(DyadicRational)
    }

    /// The number at which play stops when `first` starts.
    pub fn stop(&self, first: Player) -> Result<DyadicRational> {
        self.ask(|engine, game| questions::stop(engine, game, first))
    }

    /// What each of many copies is worth.
    pub fn mean(&self) -> Result<DyadicRational> {
        self.ask(questions::mean)
    }

    /// How urgent it is to move. An integer has temperature -1, and m/2^k has -1/2^k.
    pub fn temperature(&self) -> Result<DyadicRational> {
        self.ask(questions::temperature)
    }

    /// The `n` for which this is `*n`. It is an error if there is none.
    pub fn grundy(&self) -> Result<BigInt> {
        let size = self.0.closed_form.as_ref().and_then(|closed_form| closed_form.as_nimber());
        Ok(size.ok_or_else(|| Error::new("this value is no nimber, so it has no Grundy value"))?.to_big())
    }

    /// The whole text in any style, LaTeX among them.
    pub fn text(&self, style: Style) -> Result<String> {
        self.ask(|engine, game| Object::Form(game.clone()).text(engine, style, None))
    }
}

/// Evaluates a text in the cgt language with no limits. For limits, use [`Calculator::parse`](crate::Calculator::parse).
impl FromStr for GameValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameValue> {
        let context = Context::new(&Settings::default());
        context.ask(|engine| GameValue::of(engine, &builtins::evaluate(engine, text)?.to_game(engine)?, &context))
    }
}

impl PartialEq for GameValue {
    fn eq(&self, other: &GameValue) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.hash == other.0.hash && self.0.parcel == other.0.parcel
    }
}

impl Eq for GameValue {}

impl Hash for GameValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for GameValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_whole(out, &self.0.text)
    }
}

impl fmt::Debug for GameValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "GameValue({self})")
    }
}
