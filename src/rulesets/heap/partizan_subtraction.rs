//! Subtraction games in which each player has a set of their own.
//!
//! If `t` is the greatest amount in either set, the value of a heap depends only on the `t` values before it. So once a
//! run of `t` values comes again, the sequence repeats for ever, and a heap of any size is answered from it. Brent's
//! method looks for the repeat: the latest run is compared with one at an anchor, which moves up each time the length
//! doubles. Only the outcomes are sure to be periodic. Where the values are not, each heap is computed in turn.

use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::signal::Stop;
use crate::engine::{Engine, Proof};
use crate::form::{Diagram, Game, Moves, Site, Solvable, State, Term};
use crate::value::{ByPlayer, PackedValue, Player, Value};
use parking_lot::Mutex;
use std::sync::Arc;

/// Each set is sorted, and holds no zero.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct PartizanSubtraction(pub ByPlayer<Vec<usize>>);

impl PartizanSubtraction {
    pub fn term(&self) -> Term {
        Term::call("subtraction", self.0.both().map(|set| Term::List(set.iter().copied().map(Term::number).collect())))
    }

    /// How many of the values before it a heap's value depends on.
    pub fn reach(&self) -> usize {
        self.0.left.iter().chain(&self.0.right).max().map_or(1, |&take| take)
    }

    pub fn heap(self: &Arc<Self>, size: Integer) -> Game {
        Game::position(PartizanHeap { ruleset: self.clone(), size })
    }
}

/// The values of the heaps from 0, up to where they repeat.
#[derive(Default)]
struct PeriodicValues {
    values: Vec<Value>,
    /// The heap with which later ones are compared, as in Brent's search for a cycle.
    anchor: usize,
    period: Option<usize>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct PartizanHeap {
    pub ruleset: Arc<PartizanSubtraction>,
    pub size: Integer,
}

impl State for PartizanHeap {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.ruleset.term().applied_to([Term::number(self.size.clone())]))
    }

    fn moves(&self, _: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        let rests = self.ruleset.0[player].iter().map(|&take| &self.size - &take.into());
        for rest in rests.filter(|rest| !rest.is_negative()) {
            let first_taken = rest.to_usize().map(|kept| Site::Counter(0, kept));
            moves.add(PartizanHeap { ruleset: self.ruleset.clone(), size: rest }, first_taken)?;
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(Diagram::Heaps(vec![self.size.clone()])))
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for PartizanHeap {
    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        let (sets, memory) = (&self.ruleset.0, engine.memory::<_, Mutex<PeriodicValues>>(&self.ruleset));
        // A player with no opponent takes as little as possible, and the values never repeat.
        for player in Player::BOTH {
            if let (Some(&least), None) = (sets[player].first(), sets[player.opponent()].first()) {
                let moves = engine.values.number(self.size.div_mod_floor(&least.into()).0)?;
                return Ok(engine.values.in_favour_of(player, moves)?.into());
            }
        }
        let PeriodicValues { values, anchor, period } = &mut *engine.budget().lock(&memory)?;
        let reach = self.ruleset.reach();
        while period.is_none() && self.size >= values.len().into() {
            engine.budget().visit()?;
            let heap = values.len();
            if heap >= crate::base::budget::MAX_LIST {
                return Err(Stop::ListTooLong.into());
            }
            let options = ByPlayer::new(|player| {
                sets[player].iter().filter_map(|&take| Some(values[heap.checked_sub(take)?])).collect()
            });
            values.push(engine.values.simplify(options)?);
            // A value depends only on the `reach` before it, so a repeat of that many goes on for ever.
            if *anchor >= reach && values[*anchor + 1 - reach..=*anchor] == values[heap + 1 - reach..] {
                *period = Some(heap - *anchor);
            } else if heap >= 2 * *anchor {
                *anchor = heap;
            }
        }
        let heap = self.size.to_usize().filter(|&heap| heap < values.len()).unwrap_or_else(|| {
            let past_anchor = &self.size - &(*anchor).into();
            let (_, phase) = past_anchor.div_mod_floor(&period.unwrap_or(1).into());
            *anchor + phase.to_usize().unwrap_or(0)
        });
        Ok(values[heap].into())
    }
}
