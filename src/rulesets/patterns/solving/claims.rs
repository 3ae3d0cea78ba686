//! Dominated moves in the games where a move claims one vertex of a graph, as in Snort and Col.
//!
//! In such a game a letter says only who may still claim a vertex. A claim closes its own vertex to both players, and
//! the neighbours to one or both. So there is a fixed set of moves, of which some pairs *conflict*: either one rules out
//! the other.
//!
//! Let `a` and `b` be moves of Left. Then `a` is at least as good as `b` if it rules out all the moves of Right that `b`
//! does, and none of Left's that `b` leaves, apart from `a` itself. To see this, let Left go second in `G^a - G^b`, and
//! copy each move into the other game, where it is legal by those two conditions. The one exception is `a`, played in
//! `G^b`. She answers that with `b`, which nothing that was legal after `b` can have ruled out. The games are then the same.
//!
//! For example, in Snort a leaf is never a better move than its neighbour, if Left may claim both.

use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Cell, Code, VOID};
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, Player};
use smallvec::SmallVec;
use std::sync::Arc;

/// With more moves than this, comparing them in pairs costs more than it saves.
const MAX_MOVES: usize = 64;

pub(crate) struct Claims<B> {
    neighbours: Arc<[B]>,
    /// The letters that each player may claim.
    open: ByPlayer<Vec<Code>>,
    /// Whether a player's claim closes the neighbours to that player.
    closes_own: ByPlayer<bool>,
    /// Whether a claim closes the neighbours to the opponent.
    closes_others: bool,
}

/// A claim, and the moves of each side that it rules out.
struct Claim<B> {
    vertex: usize,
    own: B,
    others: B,
}

/// Each cell that a player may claim, with its spread. `None` if they have any other kind of move.
fn claims_of(moves: &Moves, player: Player) -> Option<Vec<(&Cell, &Cell)>> {
    let mut claims = Vec::new();
    for chain in &moves.of[player] {
        let [stage] = &chain.stages[..] else { return None };
        for walk in &stage.walks {
            let ([cell], [spread]) = (&walk.cells[..], &stage.spread[..]) else { return None };
            claims.push(cell.outcomes().all(|(_, new)| new == VOID).then_some((cell, spread))?);
        }
    }
    Some(claims)
}

impl<B: Bits> Claims<B> {
    /// `None` for a game of any other kind.
    pub fn new(moves: &Moves, neighbours: Arc<[B]>) -> Option<Self> {
        let claims = ByPlayer { left: claims_of(moves, Player::Left)?, right: claims_of(moves, Player::Right)? };
        let may_claim = |player: Player, code: Code| {
            claims[player].iter().any(|(cell, _)| cell.becomes[usize::from(code)].is_some())
        };
        // Whether all of `mover`'s spreads close every letter to `player`, or none. If it is some, this is no such game.
        let closes = |mover: Player, player: Player| {
            [false, true].into_iter().find(|&closes| {
                claims[mover].iter().flat_map(|(_, spread)| (0..).zip(&spread.becomes)).all(|(old, new)| {
                    new.is_some_and(|new| may_claim(player, new) == (may_claim(player, old) && !closes))
                })
            })
        };
        let closes_others = closes(Player::Left, Player::Right)?;
        (closes(Player::Right, Player::Left)? == closes_others).then_some(Claims {
            neighbours,
            open: ByPlayer::new(|player| (1..moves.codes as Code).filter(|&code| may_claim(player, code)).collect()),
            closes_own: ByPlayer {
                left: closes(Player::Left, Player::Left)?,
                right: closes(Player::Right, Player::Right)?,
            },
            closes_others,
        })
    }

    /// The vertices whose claims are dominated by claims that are not among them.
    #[inline]
    pub fn dominated<P: Planes<Bits = B>>(&self, part: &P, player: Player) -> B {
        let open_to = |player: Player| {
            self.open[player].iter().fold(B::default(), |open, &code| open | &part.holding(code.into()))
        };
        let (own, others) = (open_to(player), open_to(player.opponent()));
        if own.count() > MAX_MOVES {
            return B::default();
        }
        let claim = |vertex: usize| {
            let closed =
                |spreads: bool| if spreads { B::bit(vertex) | &self.neighbours[vertex] } else { B::bit(vertex) };
            Claim { vertex, own: closed(self.closes_own[player]) & &own, others: closed(self.closes_others) & &others }
        };
        let claims: SmallVec<[Claim<B>; 32]> = own.clone().indices().map(claim).collect();
        let mut dominated = B::default();
        for b in &claims {
            let is_as_good = |a: &Claim<B>| {
                b.others.without(&a.others).is_empty()
                    && a.vertex != b.vertex
                    && a.own.without(&b.own).without(&B::bit(a.vertex)).is_empty()
                    && !dominated.has(a.vertex)
            };
            let is_dominated = claims.iter().any(is_as_good);
            dominated.toggle_if(b.vertex, is_dominated);
        }
        dominated
    }
}
