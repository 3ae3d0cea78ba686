//! Loopy games.

use crate::base::error::{Result, unless_loopy};
use crate::form::{Game, evaluate, moves};
use crate::lang::object::Object;
use crate::lang::object::arithmetic::sides;
use crate::lang::runtime::Call;
use crate::theory::loopy;
use crate::value::Player;

topic! { "Loopy games";
    /// `{pass|}`: Left can move for ever. It is greater than every other game.
    "on" ["on > 1000"] => |_| constant("on");
    /// `{|pass}`, the negative of `on`.
    "off" ["on + off"] => |_| constant("off");
    /// `{0|pass}`: less than every positive number, and greater than every short infinitesimal.
    "over" ["⇑ < over < 1/1024"] => |_| constant("over");
    /// `{pass|0}`, the negative of `over`.
    "under" ["-over"] => |_| constant("under");
    /// `{pass|pass}`, the deathless universal draw: no sum that holds it ever ends.
    "dud" ["outcome(dud + 100)"] => |_| constant("dud");
    /// `{pass|*}`, the sum of all the powers of up.
    "upon" ["↑ < upon < ⇑"] => |_| constant("upon");
    /// The stopper that `G` equals when endless play counts as a win for Left.
    "onside(G)" ["onside(dud)"] => |call| side(call, &call.game(0)?, Player::Left);
    /// The stopper that `G` equals when endless play counts as a win for Right.
    "offside(G)" ["offside(over + under)"] => |call| side(call, &call.game(0)?, Player::Right);
    /// The game `S & T`, with the onside of `S` and the offside of `T`. Unlike `&`, it also takes two numbers in variables.
    "sides(S, T)" ["[sides(n, 0) for n in 1..2]"] => |call| sides(call.engine, &call.arguments[0], &call.arguments[1]);
    /// Whether no line of play in the form `G` has the players alternating for ever.
    "is_stopper(G)" ["is_stopper(on)", "is_stopper(dud)"]
        => |call| Ok(loopy::is_stopper(call.engine, &call.game(0)?)?.into());
    /// Whether the form `G` has a cycle.
    "is_loopy(G)" ["is_loopy({0|pass})"] => |call| Ok(loopy::is_loopy(call.engine, &call.game(0)?)?.into());
    /// The degree of loopiness: the onside of `G - G`.
    "loopy_degree(G)" ["loopy_degree(upon)"] => |call| side(call, &moves::difference(call.engine, &call.game(0)?, &call.game(0)?)?, Player::Left);
    /// The variety of a stopper with degree `D`: `downsum(G, upsum(-G, D))`. It tells apart games that differ by less than `D`.
    "variety(G)" ["variety({pass|3/2})"] => |call| Ok(Object::of_game(call.engine, variety(call, Player::Right)?));
    /// Whether the variety of a stopper also equals `upsum(G, downsum(-G, -D))`. It is conjectured that it always does.
    "is_stable(G)" ["is_stable(over)"] => |call| Ok((variety(call, Player::Left)? == variety(call, Player::Right)?).into());
    /// The onside of `G + H`.
    "upsum(G, H)" ["upsum(on, off)"] => |call| side(call, &Game::sum([call.game(0)?, call.game(1)?]), Player::Left);
    /// The offside of `G + H`.
    "downsum(G, H)" ["downsum(on, off)"] => |call| side(call, &Game::sum([call.game(0)?, call.game(1)?]), Player::Right);
}

fn constant(name: &str) -> Result<Object> {
    Ok(Object::Game(loopy::constant(name)))
}

fn side(call: &Call, game: &Game, player: Player) -> Result<Object> {
    if let Some(value) = unless_loopy(evaluate::short_value(call.engine, game))? {
        return call.of_value(value);
    }
    Ok(Object::of_game(call.engine, loopy::stopper_side(call.engine, game, player)?))
}

fn variety(call: &Call, favoured: Player) -> Result<Game> {
    call.read(0, |game, engine| loopy::variety(engine, &game.to_game(engine)?, favoured))
}
