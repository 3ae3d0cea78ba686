//! The order in which a search works on the options of one position: depth-first proof-number search (df-pn, by Nagai).
//!
//! Going through the options in a fixed order spends most of the time on bad guesses. So each open question has two
//! numbers: how much work a proof of a win seems to need, and how much a proof of a loss. A win needs the cheapest loss
//! among the options, and a loss needs a win after each. The search works on the cheapest option until that has grown
//! dearer than the next by some factor, or until the question as a whole has grown dearer than its caller allows.
//!
//! The numbers only steer. A question is settled when one of them is 0, and that happens just as in plain play. A first
//! guess grows quickly with the size of a position, so where all goes as guessed, the search runs straight through.
//!
//! Threads share the options as [`claim`](crate::engine::claim) describes.

use crate::base::error::Result;
use crate::engine::claim::OnBusy;
use crate::engine::{Params, ProofNumbers};
use smallvec::SmallVec;

/// An option that is not settled. Its numbers are those of the player who moves next.
#[derive(Clone, Copy)]
pub(super) struct OpenOption {
    pub numbers: ProofNumbers,
    /// Its place among all the options.
    pub place: u32,
    /// Decides between options whose numbers are equal.
    pub rank: u32,
    /// The work to show that the opponent wins after this option and after each before it in the list.
    wins_so_far: f64,
}

impl OpenOption {
    #[inline]
    pub fn new(numbers: ProofNumbers, place: usize, rank: u32) -> Self {
        OpenOption { numbers, place: place as u32, rank, wins_so_far: 0.0 }
    }

    /// The least is tried first. Positive floating-point numbers are in the same order as their bits.
    #[inline]
    pub fn order(&self) -> (u64, u32) {
        (self.numbers.loss.to_bits(), self.rank)
    }
}

/// How far the work on a question has got.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Standing {
    /// The player to move wins, by the option at this place if the search made a move.
    Wins(Option<usize>),
    Loses,
    Open(ProofNumbers),
}

impl Standing {
    pub fn known(wins: bool) -> Standing {
        if wins { Standing::Wins(None) } else { Standing::Loses }
    }

    #[inline]
    pub fn numbers(self) -> ProofNumbers {
        match self {
            Standing::Wins(_) => ProofNumbers::WON,
            Standing::Loses => ProofNumbers::LOST,
            Standing::Open(numbers) => numbers,
        }
    }
}

/// What the solver can say of a sum, to a prover that wants to choose a move.
pub(crate) struct Opinion {
    /// Whether the player to move wins, if that is known.
    pub wins: Option<bool>,
    /// Whether values or bounds show that, with no search.
    pub is_plain: bool,
    /// A guess at the work of showing that they lose, on any scale.
    pub cost: f64,
}

/// Puts the best option last.
#[inline]
fn arrange(open: &mut [OpenOption]) {
    open.sort_unstable_by_key(|option| std::cmp::Reverse(option.order()));
    let mut total = 0.0;
    for option in open {
        total += option.numbers.win;
        option.wins_so_far = total;
    }
}

/// Works on the options of a question until it is settled, or one of its numbers reaches its limit.
///
/// The numbers of the question are those that follow from its options, times `discount`. The less that is, the further
/// the search goes down one line before it turns back.
///
/// `work` does the same for the option at a place. It gives that option's numbers, or `None` if it defers to another thread.
#[inline]
pub(super) fn work_on_options(
    open: &mut Vec<OpenOption>,
    limits: ProofNumbers,
    params: &Params,
    discount: f64,
    mut work: impl FnMut(usize, ProofNumbers, OnBusy) -> Result<Option<ProofNumbers>>,
) -> Result<Standing> {
    let mut deferred = SmallVec::<[OpenOption; 4]>::new();
    // Threads work on the first option together, since that one most often settles the question.
    let (mut is_first, mut has_deferred_all) = (true, false);
    let limits = limits.times(1.0 / discount);
    arrange(open);
    loop {
        if !deferred.is_empty() && open.last().is_none_or(|best| best.numbers.loss >= limits.win) {
            open.extend(deferred.drain(..));
            arrange(open);
            has_deferred_all = true;
        }
        let Some(mut best) = open.pop() else { return Ok(Standing::Loses) };
        if best.numbers == ProofNumbers::LOST {
            return Ok(Standing::Wins(Some(best.place as usize)));
        }
        let (runner_up, others) = open.last().map_or((f64::INFINITY, 0.0), |it| (it.numbers.loss, it.wins_so_far));
        let others = others + deferred.iter().map(|option| option.numbers.win).sum::<f64>();
        let numbers = ProofNumbers { win: best.numbers.loss, loss: others + best.numbers.win };
        if numbers.reaches(limits) {
            return Ok(Standing::Open(numbers.times(discount)));
        }
        let allowed = ProofNumbers { win: limits.loss - others, loss: limits.win.min(runner_up * params.patience) };
        let on_busy = if std::mem::take(&mut is_first) || has_deferred_all { OnBusy::Join } else { OnBusy::Defer };
        match work(best.place as usize, allowed.at_least(best.numbers.times(1.125)), on_busy)? {
            None => deferred.push(best),
            Some(ProofNumbers::LOST) => return Ok(Standing::Wins(Some(best.place as usize))),
            Some(ProofNumbers::WON) => {}
            Some(numbers) => {
                best.numbers = numbers;
                open.push(best);
                arrange(open);
            }
        }
    }
}
