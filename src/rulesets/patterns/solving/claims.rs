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
//!
//! Where a player's moves never conflict with each other, as in Snort, `a` may even spare some moves that `b` rules out. Each
//! needs its own *stand-in*: a move that only `a` rules out, and that conflicts with just the same moves of Left, apart from
//! `a` and `b`. Left then answers the spared move with its stand-in, and the conflicts in the two games still match.

use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Cell, Code, VOID};
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, Player};
use std::hint::select_unpredictable;
use std::sync::Arc;

/// With more vertices than this, comparing the moves in pairs would hold up the search for too long.
const MAX_VERTICES: usize = 512;

pub(crate) struct Claims<B> {
    neighbours: Arc<[B]>,
    /// The letters that each player may claim.
    open: ByPlayer<Vec<Code>>,
    /// Whether a player's claim closes the neighbours to that player.
    closes_own: ByPlayer<bool>,
    /// Whether a claim closes the neighbours to the opponent.
    closes_others: bool,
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
        let turn = Turn { claims: self, player, own: open_to(player), others: open_to(player.opponent()) };
        let mut dominated = B::default();
        if turn.own.or(&turn.others).count() <= MAX_VERTICES {
            for b in turn.own.clone().indices() {
                let rivals = turn.rivals(b).without(&dominated);
                dominated.toggle_if(b, rivals.indices().any(|a| turn.is_as_good(a, b)));
            }
        }
        dominated
    }

    #[inline(always)]
    fn closed_by(&self, vertex: usize, spreads: bool) -> B {
        if spreads { B::bit(vertex) | &self.neighbours[vertex] } else { B::bit(vertex) }
    }

    #[inline(always)]
    fn has_stand_ins(&self) -> bool {
        self.closes_others && !self.closes_own.left && !self.closes_own.right
    }
}

/// The vertices that the player to move may claim, and those that the opponent may.
struct Turn<'c, B> {
    claims: &'c Claims<B>,
    player: Player,
    own: B,
    others: B,
}

impl<B: Bits> Turn<'_, B> {
    /// The opponent's moves that a move of the player's rules out.
    #[inline(always)]
    fn ruled_out(&self, vertex: usize) -> B {
        self.claims.closed_by(vertex, self.claims.closes_others) & &self.others
    }

    /// The player's moves that conflict with a move of the opponent's.
    #[inline(always)]
    fn conflicts(&self, vertex: usize) -> B {
        self.claims.closed_by(vertex, self.claims.closes_others) & &self.own
    }

    /// The other moves that might be as good as `b`. For each move that `b` rules out, they rule out that or a stand-in.
    #[inline(always)]
    fn rivals(&self, b: usize) -> B {
        let mut rivals = self.own.without(&B::bit(b));
        for vertex in self.ruled_out(b).indices() {
            let mut enough = self.conflicts(vertex);
            if self.claims.has_stand_ins() && !rivals.without(&enough).is_empty() {
                let shared = enough.without(&B::bit(b));
                let near = if shared.is_empty() { self.others.clone() } else { self.ruled_out(shared.first()) };
                for conflicts in near.indices().map(|other| self.conflicts(other)) {
                    let is_alike = (conflicts.clone() ^ &shared).count() == 1;
                    enough = select_unpredictable(is_alike, conflicts, B::default()) | &enough;
                }
            }
            rivals = rivals & &enough;
            if rivals.is_empty() {
                break;
            }
        }
        rivals
    }

    #[inline]
    fn is_as_good(&self, a: usize, b: usize) -> bool {
        let spared = self.ruled_out(b).without(&self.ruled_out(a));
        if !self.claims.has_stand_ins() {
            let lost = |vertex| self.claims.closed_by(vertex, self.claims.closes_own[self.player]) & &self.own;
            return spared.is_empty() && lost(a).without(&lost(b)).without(&B::bit(a)).is_empty();
        }
        let (mut stand_ins, both) = (self.ruled_out(a).without(&self.ruled_out(b)), B::bit(a) | &B::bit(b));
        spared.indices().all(|vertex| {
            let is_stand_in = |&other: &usize| self.conflicts(other) ^ &self.conflicts(vertex) == both;
            stand_ins.clone().indices().find(is_stand_in).inspect(|&other| stand_ins.toggle_if(other, true)).is_some()
        })
    }
}
