//! The order of loopy games.
//!
//! `G >= H` when that holds for the onsides and for the offsides. By the swivel chair argument, it holds for a side
//! exactly when Left, going second, has a strategy in `G - H` that she could carry into any sum. She must never be left
//! without a move, and endless play must not go on only in the part where it counts against her. For onsides that means
//! endlessly many moves in `G`, and for offsides endlessly many in `H`. Marking those moves makes a Büchi game, which
//! `retrograde` solves.
//!
//! Two kinds of state need no play. A difference of short games is decided by their values. In `G - G`, Left copies
//! each of Right's moves, so endless play goes on in both parts.
//!
//! For example, the onside of `dud` is at least `on`, since Left can pass in `dud` for ever. The offside is not: Right
//! can do the same, and nobody need move in `-on`.

use super::graph::{GameGraph, Node};
use super::retrograde::{Turn, TurnGraph};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::value::Player;

/// The game `first - second`, and the player to move.
pub(super) type Difference = (Node, Node, Player);

impl GameGraph {
    /// The moves in a difference. Those in its first part are marked if `side` is Left, and else those in its second.
    pub fn turn_in(&self, engine: &Engine, &(g, h, mover): &Difference, side: Player) -> Result<Turn<Difference>> {
        if let (Node::Short(g), Node::Short(h)) = (g, h) {
            let loses = engine.values.as_good(mover, h, g)?;
            return Ok(Turn::WonBy(if loses { mover.opponent() } else { mover }));
        }
        let next = mover.opponent();
        if g == h && mover == Player::Right {
            return Ok(Turn::WonBy(next));
        }
        let in_first =
            self.moves(engine, g, mover)?.into_iter().map(|option| ((option, h, next), side == Player::Left));
        let in_second =
            self.moves(engine, h, next)?.into_iter().map(|option| ((g, option, next), side == Player::Right));
        Ok(Turn::Moves(mover, in_first.chain(in_second).collect()))
    }

    /// Whether one side of `g` is at least that side of `h`.
    ///
    /// By the swivel-chair argument, Left going second must survive in `g - h`, and may not let play go on for ever
    /// only in the part where endless play counts against her.
    pub fn side_at_least(&self, engine: &Engine, side: Player, g: Node, h: Node) -> Result<bool> {
        let turns =
            TurnGraph::explore([(g, h, Player::Right)], engine.budget(), |state| self.turn_in(engine, state, side))?;
        Ok(turns.left_endures(engine.budget())?[0])
    }
}
