//! Misère play.

use super::mover::mover;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::form::Game;
use crate::lang::builtins::games::heap_rulesets::heap;
use crate::lang::builtins::games::play::play;
use crate::lang::object::{MisereValue, Object};
use crate::lang::runtime::Call;
use crate::theory::convention::Convention;
use crate::theory::misere::{self, Genus};

topic! { "Misère play";
    /// The outcome class of the form `G` when the last player to move loses.
    "misere_outcome(G)" ["misere_outcome(*2 + *2)", "misere_outcome(0)"] .by_form() => |call| {
        Ok(misere::outcome(call.engine, &call.read(0, form)?)?.into())
    };
    /// The moves with which `player` wins when the last to move loses. An impartial game needs no player.
    "misere_winning_moves(G, player?)" ["misere_winning_moves(nim(1, 1, 2))"] .by_form() => |call| {
        call.arguments[0] = Object::Game(call.read(0, form)?);
        call.of_forms(misere::winning_moves(call.engine, &call.game(0)?, mover(call)?)?)
    };
    /// Like `play`, but the last to move loses.
    "misere_play(G, first?, you?)" ["misere_play(nim(2), Left)"] .by_form() => |call| play(call, Convention::Misere);
    /// The misère canonical form of an impartial game. Such values compare with `==`, add with `+`, and have `options`, a
    /// `birthday` and a `grundy` value. They may be written as Conway does: `*[2#0]` is `misere({{*2}, 0})`.
    "misere(G)" ["misere(*2 + *2)", "misere(* + *) == misere(0)"] .by_form()
        => |call| MisereValue::of(call.engine, &call.read(0, form)?);
    /// The misère Grundy value: the size of the one Nim heap whose sum with `G` the second player wins.
    "misere_grundy(G)" ["misere_grundy(0)"] .by_form()
        => |call| Ok(misere::genus(call.engine, &call.read(0, form)?)?.misere_grundy().clone().into());
    /// The genus of an impartial game: its Grundy value, then the misère Grundy values of `G`, `G + *2`, `G + *2 + *2`
    /// and so on, until the last two alternate for ever.
    "genus(G)" ["genus(kayles(5))"] .by_form() => |call| Ok(Object::of_theory(Genus::clone(&*misere::genus(call.engine, &call.read(0, form)?)?)));
    /// Whether the misère value of an impartial game, and every position that can arise from that value, has the genus of
    /// a position of Nim. Some books also allow wild options that can be reversed, and this does not.
    "is_tame(G)" ["is_tame(kayles(4))", "is_tame(kayles(5))"] .by_form()
        => |call| Ok(misere::is_tame(call.engine, &call.read(0, form)?)?.into());
    /// Whether a misère value is not tame although all its options are, and its Grundy value is 0 or 1.
    "is_restive(G)" ["is_restive({{*2}, 0})"] .by_form() => |call| is_barely_wild(call, Genus::grundy);
    /// Whether a misère value is not tame although all its options are, and its misère Grundy value is 0 or 1.
    "is_restless(G)" ["is_restless({{*2}, *})"] .by_form() => |call| is_barely_wild(call, Genus::misere_grundy);
    /// The misère quotient of the heaps up to `n` in the ruleset `R`, or of a list of games: its `"order"`, its
    /// `"p_positions"`, the `"relations"` that present it, and in `"generators"` the element of each heap from 0, or of each game.
    "misere_quotient(R, n?)" ["misere_quotient([*2])", "misere_quotient(octal(\"0.123\"), 12)[\"order\"]"] .by_form() => quotient;
}

pub(super) fn form(object: &Object, engine: &Engine) -> Result<Game> {
    if let Some(MisereValue(form)) = object.as_theory() { Ok(form.clone()) } else { object.to_game(engine) }
}

/// Whether the game is wild with only tame options, and this Grundy value of it is 0 or 1.
fn is_barely_wild(call: &Call, fickle_value: fn(&Genus) -> &Integer) -> Result<Object> {
    let genus = misere::barely_wild_genus(call.engine, &call.read(0, form)?)?;
    Ok(genus.is_some_and(|genus| *fickle_value(&genus) <= Integer::ONE).into())
}

fn quotient(call: &mut Call) -> Result<Object> {
    let found = if call.has(1) {
        let last = call.size(1)?;
        call.engine.budget().reserve_list::<[Game; 16]>(last + 1)?;
        let heaps = (0..=last).map(|size| heap(call, size)).collect::<Result<Vec<_>>>()?;
        misere::quotient(call.engine, &heaps, |size| format!("heaps up to {size}"))?
    } else {
        let games = call.each(0, form).map_err(|error| match call.arguments[0] {
            Object::List(_) | Object::Set(_) => error,
            _ => error.help("write `misere_quotient(R, n)` for heaps up to n, or `misere_quotient([G, H])`"),
        })?;
        misere::quotient(call.engine, &games, |index| format!("the games up to index {index}"))?
    };
    Ok(Object::record([
        ("order", found.order.into()),
        ("p_positions", found.p_positions.into_iter().collect()),
        ("relations", found.relations.into_iter().collect()),
        ("generators", found.elements.into_iter().collect()),
    ]))
}
