//! Who wins, and how.

use super::mover::mover;
use crate::base::error::Result;
use crate::form::Game;
use crate::lang::builtins::games::play::play;
use crate::lang::object::{Object, ProofValue, RelationValue};
use crate::lang::runtime::Call;
use crate::proof::Theorem;
use crate::theory::choice;
use crate::theory::convention::Convention;
use crate::value::Player;

topic! { "Who wins";
    /// The player who is positive, blue, vertical in Domineering, `x` on a board, and the toads.
    "Left" ["winner(1, Left)"] => |_| Ok(Object::Player(Some(Player::Left)));
    /// The player who is negative, red, horizontal in Domineering, `o` on a board, and the frogs.
    "Right" ["winner(*, Right)"] => |_| Ok(Object::Player(Some(Player::Right)));
    /// What `winner` gives when best play goes on for ever.
    "Draw" ["winner(dud, Left) == Draw"] => |_| Ok(Object::Player(None));
    /// The outcome class: `"L"` or `"R"` if that player wins whoever starts, `"N"` if the first player wins, `"P"` if
    /// the second does. A loopy game may be `"D"`, drawn, or `"N+"`, `"N-"`, `"P+"`, `"P-"` where one start is drawn:
    /// `+` says that Left wins the other, and `N` that the winner does so by moving first. Outcomes are ordered as
    /// Left likes them: `"L"` is greatest, `"R"` is least, and `"N"` is confused with `"P"`.
    "outcome(G)" ["outcome({1|-1})", "outcome(domineering(5, 5))"]
        => |call| Ok(choice::any_outcome(call.engine, &call.game(0)?)?.into());
    /// Who wins `G` when `first` starts: `Left`, `Right` or `Draw`.
    "winner(G, first)" ["winner(↑, Right)"]
        => |call| Ok(Object::Player(choice::any_winner(call.engine, &call.game(0)?, call.player(1)?)?));
    /// The moves with which `player` wins, each as the whole position that it leaves. An impartial game needs no player.
    "winning_moves(G, player?)" ["winning_moves(nim(3, 4, 5))", "winning_moves(domineering(3, 3), Left)"] .by_form()
        => |call| call.of_forms(choice::any_winning_moves(call.engine, &call.game(0)?, mover(call)?)?);
    /// The moves of the form `G` that are at least as good for `player` as some option of its canonical form.
    "sensible_moves(G, player?)" ["sensible_moves(domineering(2, 3), Left)"] .by_form()
        => |call| call.of_forms(choice::sensible_moves(call.engine, &call.game(0)?, mover(call)?)?);
    /// Which relation holds between two games: `"<"`, `">"`, `"="`, or `"‖"` for confused. The same as `G ? H`.
    "compare(G, H)" ["compare(↑, *)"]
        => |call| Ok(RelationValue::between(call.engine, &call.arguments[0], &call.arguments[1])?.into());
    /// A proof of the relation `G ? H`, whichever it is, that `cgt verify` can check without the engine. `H` is 0 if it is left out.
    /// With a player in place of `H`, it proves who wins if that player starts. `save` writes it to a file that ends in `.proof`.
    "proof(G, H?)" ["proof({1|-1})", "proof(nim(1, 2), *3)", "proof(domineering(2, 2), Left)"] .by_form() => proof;
    /// Plays `G` at the terminal against perfect play. `first` starts, and you are Left unless `you` says otherwise.
    /// Answer with the number of a move or the position that it leaves, or `hint`, `undo` or `quit`. A scoring game is played for points.
    "play(G, first?, you?)" ["play(nim(1, 2), Left)"] .by_form() => |call| play(call, Convention::Normal);
}

fn proof(call: &mut Call) -> Result<Object> {
    let (h, first) = match call.arguments.get(1) {
        None => (Game::zero(), None),
        Some(Object::Player(_)) => (Game::zero(), Some(call.player(1)?)),
        Some(_) => {
            let advice = "give a game to compare with, or `Left` or `Right`, with no quotes, for who starts";
            (call.game(1).map_err(|error| error.help(advice))?, None)
        }
    };
    Ok(Object::of_theory(ProofValue::new(Theorem::find(call.engine, call.game(0)?, h, first)?)))
}
