//! The one trait through which the solver sees every game: a built-in ruleset, a `game`, a Rust `Ruleset` or a form.

use super::{
    Context, Estimate, Oracle, Oriented, Part, Parts, PositionTable, ProofNumbers, SearchMemory, Shares, State,
};
use crate::base::error::{Error, Result};
use crate::base::table::Key;
use crate::value::{LowerBound, PackedValue, Player, Sign};
use std::ops::ControlFlow;

/// Which options the solver asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    /// Whatever gives the value. Parts whose values are known may be given as those values.
    Value,
    MovesOf(Player),
    /// The moves that both players have. If they do not have the same, the listing fails as unsuited.
    SharedMoves,
}

/// Who can move to an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mover {
    Only(Player),
    Either,
    /// It is no option, but a sum that has the value of the part. It comes alone, and only for [`Wanted::Value`].
    Nobody,
}

/// Takes each option in turn, as a sum of parts, and may end the listing.
pub(crate) type TakeOption<'a, P> = dyn FnMut(Mover, &mut Parts<P>) -> Result<ControlFlow<()>> + 'a;

/// A move as it is first listed, before any work has gone into the position that it leaves.
pub(crate) struct RawMove<P> {
    pub position: P,
    pub context: Context,
    /// Its place among all the moves from its part.
    pub place: u32,
    /// A quick guess at how much better it is than the best move from its part, in the steps of [`LowerBound::MOVE`].
    pub promise: i32,
}

/// What it takes to tell which raw moves plainly lose.
pub(crate) struct Sieve<'s, 'o, P> {
    /// What the opponent can count on in the rest of the sum.
    pub beside: LowerBound,
    pub oracle: &'s mut Oracle<'o, P>,
}

/// One thread's view of a ruleset in normal play. Only the first three methods are needed. The others offer theorems,
/// which must be true, and hints, which change nothing but the speed.
pub(crate) trait Rules<P: Part> {
    fn table(&self) -> &dyn PositionTable<P>;

    fn search_memory(&self) -> &SearchMemory<P>;

    /// Lists the options of a part. Those that a theorem shows to be dominated may be left out.
    fn options(&self, part: &P, wanted: Wanted, take: &mut TakeOption<P>) -> Result<()>;

    /// Adds the same moves as [`Self::options`] lists, but leaves it to the search to [split](Self::split) those that it
    /// needs. If that would save nothing, it adds none and gives `false`.
    ///
    /// Rules with [close bounds](Self::has_close_bounds) get a sieve, and may leave out the moves that lose beside it.
    fn raw_moves(&self, _: &P, _: Player, _: Option<Sieve<P>>, _moves: &mut Vec<RawMove<P>>) -> Result<bool> {
        Ok(false)
    }

    /// Adds a part in standard form to a key, as the same number of words for every part. If it cannot, it gives `false`.
    fn write_key(&self, _part: &P, _key: &mut Key) -> bool {
        false
    }

    /// A part in standard form with its rules, as text that means the same in every run. Without it, a checkpoint keeps nothing.
    fn spell(&self, _part: &P) -> Result<Option<String>> {
        Ok(None)
    }

    /// Hears that a value has come from a checkpoint, so that some followers will go unseen.
    fn skip_followers(&self) {}

    /// Says whether memory is short, so that tables should forget rather than grow.
    fn save_memory(&self, is_short: bool) {
        self.table().save_memory(is_short);
    }

    /// The parts of a raw move, or of a position that a theorem or an estimate asks about.
    fn split(&self, position: P) -> Parts<P> {
        let mut parts = Parts::new();
        parts.push(position);
        parts
    }

    /// One representative for all the images of a part under the game's symmetries, which may exchange the players.
    fn normalise(&self, part: &P) -> Oriented<P> {
        (part.clone(), Sign::Plus)
    }

    /// Whether play from this part is known to end, without looking at its followers.
    fn always_ends(&self, part: &P) -> bool;

    /// The value of a part in which play always ends, where a theorem gives it.
    fn value_by_theorem(&self, _part: &P, _oracle: &mut Oracle<P>) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    /// Whether Left wins by starting in a sum, where a theorem says so.
    fn wins_by_theorem(&self, _sum: &State<P>) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Whether the search for a Grundy value is the one to try.
    fn looks_impartial(&self, part: &P) -> bool;

    /// How hard a part is to evaluate, on any scale, such as the number of its cells or of its moves.
    fn size(&self, part: &P) -> Result<usize>;

    fn estimate(&self, part: &P, oracle: &mut Oracle<P>) -> Result<Estimate>;

    /// Whether the bounds in its estimates are close to the value. The guess is then one at the value, with no effort.
    fn has_close_bounds(&self) -> bool {
        false
    }

    /// Whether to list the moves of a part, or to estimate it, takes less time than a fetch from memory.
    fn is_cheap(&self) -> bool {
        false
    }

    fn shares(&self, part: &P) -> Shares;

    /// For an impartial game that always ends: positive guesses, which the Grundy search uses in place of the estimates.
    fn proof_numbers(&self, _part: &P) -> Option<ProofNumbers> {
        None
    }

    /// How far a part is from one of its followers. Where many are unknown, the farthest is evaluated first.
    fn distance(&self, _part: &P, _follower: &P) -> Option<usize> {
        None
    }

    /// Adds to an error that arose in `follower` how `part` led there.
    fn trace(&self, _part: &P, _follower: &P, error: Error) -> Error {
        error
    }
}
