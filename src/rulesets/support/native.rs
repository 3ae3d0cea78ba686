//! Rulesets that are written in Rust, with a type of their own for positions, and how the solver sees them.

use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::{WordTable, hash_of};
use crate::engine::{
    Engine, Estimate, Mover, Oracle, Oriented, Part, Parts, PositionTable, Proof, ProofNumbers, RawMove, Rules,
    SearchMemory, Shares, Sieve, Solver, TakeOption, Wanted,
};
use crate::form::{Game, SearchClass, Solvable, State};
use crate::value::{LowerBound, PackedValue, Player, Sign, Value};
use smallvec::SmallVec;
use std::any::TypeId;
use std::hash::Hash;
use std::sync::Arc;

/// Takes each move in turn. An error ends the listing.
pub(crate) trait Visit<P>: FnMut(P) -> Result<()> {}
impl<P, F: FnMut(P) -> Result<()>> Visit<P> for F {}

/// Rules in which a move leads to one position. Only `moves` is needed, and everything else may assume normal play.
/// The methods that have namesakes in [`Rules`] are explained there. Rules that are equal share their tables.
pub(crate) trait NativeRules: Clone + Eq + Hash + Send + Sync + 'static {
    type Position: Part;

    /// Every legal move. Impartial rules are only asked for Left's.
    fn moves(&self, position: &Self::Position, player: Player, visit: impl Visit<Self::Position>) -> Result<()>;

    fn is_impartial(&self) -> bool {
        false
    }

    fn always_ends(&self) -> bool {
        true
    }

    /// The moves that matter: those that a theorem shows to be dominated may be left out.
    #[inline]
    fn sensible_moves(&self, part: &Self::Position, player: Player, visit: impl Visit<Self::Position>) -> Result<()> {
        self.moves(part, player, visit)
    }

    /// A position that users see, in the shape in which moves leave one.
    fn before_split(&self, position: &Self::Position) -> Self::Position {
        position.clone()
    }

    /// Drops what can no longer matter, and separates what can no longer interact.
    #[inline]
    fn split(&self, position: Self::Position, parts: &mut Parts<Self::Position>) {
        parts.push(position);
    }

    #[inline]
    fn normalise(&self, part: &Self::Position) -> Oriented<Self::Position> {
        (part.clone(), Sign::Plus)
    }

    #[inline]
    fn value_by_theorem(&self, _: &Self::Position, _: &mut Oracle<Self::Position>) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    /// By default, the number of moves.
    fn size(&self, part: &Self::Position) -> Result<usize> {
        Ok(self.mobility(part, Player::Left)? + self.mobility(part, Player::Right)?)
    }

    /// By default, the player with more moves is ahead.
    #[inline]
    fn estimate(&self, part: &Self::Position, _: &mut Oracle<Self::Position>) -> Result<Estimate> {
        let size = self.size(part)? as i64;
        if self.is_impartial() {
            return Ok(Estimate::guess(0, 16 * size));
        }
        let lead = self.mobility(part, Player::Left)? as i64 - self.mobility(part, Player::Right)? as i64;
        Ok(Estimate::guess(lead * LowerBound::MOVE / 2, Estimate::effort_for(size)))
    }

    fn shares(&self, _part: &Self::Position) -> Shares {
        Shares::EVEN
    }

    fn proof_numbers(&self, _part: &Self::Position) -> Option<ProofNumbers> {
        None
    }

    /// The ruleset and a part, in words that no later version may give another meaning.
    fn spell(&self, _part: &Self::Position) -> Option<String> {
        None
    }

    /// What to charge the budget for splitting one option of this part.
    #[inline]
    fn steps_per_move(&self, _part: &Self::Position) -> usize {
        8
    }

    #[inline]
    fn mobility(&self, part: &Self::Position, player: Player) -> Result<usize> {
        let mut count = 0;
        self.moves(part, if self.is_impartial() { Player::Left } else { player }, |_| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }
}

struct Tables<P> {
    positions: WordTable<P>,
    searches: SearchMemory<P>,
}

impl<P> Default for Tables<P> {
    fn default() -> Self {
        Tables { positions: WordTable::default(), searches: SearchMemory::default() }
    }
}

/// Native rules on one thread.
struct Native<'a, R: NativeRules> {
    engine: &'a Engine,
    rules: &'a R,
    tables: Arc<Tables<R::Position>>,
}

impl<R: NativeRules> Rules<R::Position> for Native<'_, R> {
    fn table(&self) -> &dyn PositionTable<R::Position> {
        &self.tables.positions
    }

    fn search_memory(&self) -> &SearchMemory<R::Position> {
        &self.tables.searches
    }

    fn options(&self, part: &R::Position, wanted: Wanted, take: &mut TakeOption<R::Position>) -> Result<()> {
        let (rules, budget) = (self.rules, self.engine.budget());
        let players = match wanted {
            _ if rules.is_impartial() => &[Player::Left][..],
            Wanted::Value => &Player::BOTH,
            Wanted::MovesOf(ref player) => std::slice::from_ref(player),
            Wanted::SharedMoves => return Err(Signal::Unsuited.into()),
        };
        let (steps, mut options) = (rules.steps_per_move(part), SmallVec::<[R::Position; 48]>::new());
        for &player in players {
            rules.sensible_moves(part, player, |option| {
                options.push(option);
                Ok(budget.spend(steps)?)
            })?;
            let mover = if rules.is_impartial() { Mover::Either } else { Mover::Only(player) };
            for option in options.drain(..) {
                let mut parts = Parts::new();
                rules.split(option, &mut parts);
                if take(mover, &mut parts)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The rules give no contexts, so the moves are made in the order of their listing.
    fn raw_moves(
        &self,
        part: &R::Position,
        player: Player,
        _: Option<Sieve<R::Position>>,
        moves: &mut Vec<RawMove<R::Position>>,
    ) -> Result<bool> {
        let (steps, player) =
            (self.rules.steps_per_move(part), if self.rules.is_impartial() { Player::Left } else { player });
        let first = moves.len();
        self.rules.sensible_moves(part, player, |position| {
            moves.push(RawMove { position, context: [0; 2], place: (moves.len() - first) as u32, promise: 0 });
            Ok(self.engine.budget().spend(steps)?)
        })?;
        Ok(true)
    }

    fn split(&self, position: R::Position) -> Parts<R::Position> {
        let mut parts = Parts::new();
        self.rules.split(position, &mut parts);
        parts
    }

    fn normalise(&self, part: &R::Position) -> Oriented<R::Position> {
        self.rules.normalise(part)
    }

    fn spell(&self, part: &R::Position) -> Result<Option<String>> {
        Ok(self.rules.spell(part))
    }

    fn always_ends(&self, _: &R::Position) -> bool {
        self.rules.always_ends()
    }

    fn value_by_theorem(&self, part: &R::Position, oracle: &mut Oracle<R::Position>) -> Result<Option<PackedValue>> {
        self.rules.value_by_theorem(part, oracle)
    }

    fn looks_impartial(&self, _: &R::Position) -> bool {
        self.rules.is_impartial()
    }

    fn size(&self, part: &R::Position) -> Result<usize> {
        self.rules.size(part)
    }

    fn estimate(&self, part: &R::Position, oracle: &mut Oracle<R::Position>) -> Result<Estimate> {
        self.rules.estimate(part, oracle)
    }

    fn shares(&self, part: &R::Position) -> Shares {
        self.rules.shares(part)
    }

    fn proof_numbers(&self, part: &R::Position) -> Option<ProofNumbers> {
        self.rules.proof_numbers(part)
    }
}

/// The value of a position, on all threads if it proves large.
pub(crate) fn solve<R: NativeRules>(
    engine: &Engine,
    rules: &R,
    position: &R::Position,
    proof: Proof,
) -> Result<PackedValue> {
    engine.value_in_scratch(&|engine| {
        let native = Native { engine, rules, tables: engine.memory(rules) };
        Solver::new(engine, &native).value(&native.split(position.clone()), proof)
    })
}

/// Whether `first` wins by starting in the sum of some positions and a value.
pub(crate) fn search<R: NativeRules>(
    engine: &Engine,
    rules: &R,
    positions: &[Oriented<R::Position>],
    rest: Value,
    first: Player,
) -> Result<bool> {
    engine.decide_in_scratch(rest, &|engine, rest| {
        let (native, mut sum) = (Native { engine, rules, tables: engine.memory(rules) }, Parts::new());
        sum.value = engine.values.pack(rest);
        for (position, sign) in positions {
            sum.add(&engine.values, &native.split(position.clone()), *sign)?;
        }
        Solver::new(engine, &native).wins_first(&sum, first)
    })
}

/// Visits every legal move, at the price of making a form of each.
pub(crate) fn each_move<R: NativeRules>(
    engine: &Engine,
    rules: &R,
    position: &R::Position,
    player: Player,
    mut visit: impl Visit<R::Position>,
) -> Result<()> {
    let steps = 32 * rules.steps_per_move(position);
    rules.moves(position, if rules.is_impartial() { Player::Left } else { player }, |option| {
        engine.budget().spend(steps)?;
        visit(option)
    })
}

/// A position that users see just as the rules hold it. A ruleset that implements `State` for this type has its solver.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct NativePosition<R: NativeRules> {
    pub rules: R,
    pub position: R::Position,
}

impl<R: NativeRules> Solvable for NativePosition<R>
where
    Self: State,
{
    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        solve(engine, &self.rules, &self.rules.before_split(&self.position), proof)
    }

    fn search_class(&self) -> Option<SearchClass> {
        let size = self.rules.size(&self.position).ok()?;
        Some(SearchClass { size, key: hash_of(&(TypeId::of::<R>(), &self.rules)) })
    }

    fn proof_numbers(&self) -> Option<ProofNumbers> {
        self.rules.proof_numbers(&self.position)
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        let own = |(part, sign): &Oriented<Game>| {
            let part = part.as_position::<Self>().filter(|part| part.rules == self.rules)?;
            Some((self.rules.before_split(&part.position), *sign))
        };
        let positions: Option<Vec<_>> = parts.iter().map(own).collect();
        positions.map(|positions| search(engine, &self.rules, &positions, rest, first)).transpose()
    }
}
