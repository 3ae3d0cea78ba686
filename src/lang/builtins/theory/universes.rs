//! Partizan misère play.

use super::misere::form;
use crate::base::error::{Error, Result};
use crate::form::Game;
use crate::lang::object::{Object, RelationValue};
use crate::lang::runtime::Call;
use crate::theory::misere::{Forms, Universe};

topic! { "Misère universes";
    /// Which relation holds between two forms in misère play: `"<"`, `">"`, `"="` or `"‖"`. Only sums with games of the
    /// `universe` count, which is `"all"`, `"dicot"` or `"dead-ending"`. Both forms must be in it.
    "misere_compare(G, H, universe)" ["misere_compare(* + *, 0, \"dicot\")", "misere_compare(* + *, 0, \"all\")"] .by_form() => |call| {
        let universe = universe(call, 2)?;
        let (g, h) = (member(call, 0, universe)?, member(call, 1, universe)?);
        Ok(RelationValue::plain(Forms::new(call.engine, universe).relation(&g, &h)?).into())
    };
    /// The simplest form that equals `G` in a misère universe. Equal games have `identical` ones; `==` would mean normal play.
    "misere_form(G, universe)" ["misere_form(domineering(2, 2), \"dead-ending\")"] .by_form() => |call| {
        let universe = universe(call, 1)?;
        Ok(Object::of_form(call.engine, Forms::new(call.engine, universe).simplest(&member(call, 0, universe)?)?))
    };
    /// Whether, throughout the form `G`, both players can move or neither can.
    "is_dicot(G)" ["is_dicot(clobber(\"xxo\"))", "is_dicot({-1|1})"] .by_form()
        => |call| Ok(Universe::Dicot.holds(call.engine, &call.read(0, form)?)?.into());
    /// Whether, throughout the form `G`, a player who has no move never gets one again.
    "is_dead_ending(G)" ["is_dead_ending(domineering(2, 3))", "is_dead_ending({|1})"] .by_form()
        => |call| Ok(Universe::DeadEnding.holds(call.engine, &call.read(0, form)?)?.into());
}

pub(crate) fn universe(call: &Call, index: usize) -> Result<Universe> {
    let is_named = |name: &str| matches!(&call.arguments[index], Object::Text(text) if text[..] == *name);
    Universe::NAMED.into_iter().find_map(|(name, universe)| is_named(name).then_some(universe)).ok_or_else(|| {
        Error::new(format!("{} is not a universe", call.arguments[index].brief(call.engine)))
            .help("write `\"all\"`, `\"dicot\"` or `\"dead-ending\"`")
            .in_argument(index)
    })
}

pub(crate) fn member(call: &Call, index: usize, universe: Universe) -> Result<Game> {
    let game = call.read(index, form)?;
    let (message, reason) = match universe {
        _ if universe.holds(call.engine, &game)? => return Ok(game),
        Universe::Dicot => ("this form is not a dicot", "one player can move and the other cannot"),
        _ => ("this form is not dead-ending", "a player has no move, but may get one later"),
    };
    Err(Error::new(message)
        .help(format!("somewhere in it {reason}; the universe `\"all\"` has every form"))
        .in_argument(index))
}

pub(super) fn born_by(call: &Call) -> Result<Object> {
    let (day, universe) = (call.size(0)?, universe(call, 1)?);
    let last = if universe == Universe::Dicot { 3 } else { 2 };
    if day > last {
        let message = format!("too many games of this universe are born by then to list: the limit is day {last}");
        return Err(Error::new(message).in_argument(0));
    }
    call.of_forms(Forms::new(call.engine, universe).born_by(day)?)
}
