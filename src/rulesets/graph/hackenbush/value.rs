//! The value of a Hackenbush picture.
//!
//! A picture is cut into *blocks*, the parts that no one vertex divides, and these are valued from the top down. Blocks
//! that stand on one vertex add. By the colon principle, all that stands on a vertex may be replaced by any game of the
//! same value. Then each block is one of three kinds:
//!
//! - One edge with `H` on top is the ordinal sum of the edge and `H`. A green edge turns `*n` into `*(n+1)`. A blue
//!   edge turns a number `x` into `(x + n) / 2^(n-1)`, for the least positive integer `n` with `x + n > 1`.
//! - A green block with only nimbers on it falls to the fusion principle. Its cycles are drawn together to a point,
//!   where each edge is a loop and worth `*`.
//! - Any other block is played out, and its value is remembered.
//!
//! Invariant: a block comes after all that stand on it, so their values are known when it is reached.
//!
//! For example, a red edge on a blue one has `x = -1` and `n = 3`, and is worth `1/2`. A green triangle on the ground
//! is worth `* + * + * = *`.

use super::blocks::blocks;
use super::{Colour, ColouredEdge, Hackenbush, may_cut};
use crate::base::error::{Error, Result};
use crate::base::number::{Dyadic, Integer};
use crate::base::signal::Signal;
use crate::base::table::{Map, SharedMap};
use crate::engine::{Engine, Proof};
use crate::form::Solvable;
use crate::value::{ByPlayer, NumberUpStar, OptionList, PackedValue, Player, Value, Values};

/// A part of a picture that no one vertex cuts in two, with the values of what stands on it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Block {
    root: usize,
    edges: Vec<ColouredEdge>,
    /// By the colon principle, a branch may be replaced by any game of its value. Sorted by vertex; none is zero.
    branches: Vec<(usize, Value)>,
}

/// The value of what stands on a vertex. A closed form is not interned: a tall stalk has a long number at every height.
enum Branch {
    Closed(NumberUpStar),
    Tree(Value),
}

impl Default for Branch {
    fn default() -> Branch {
        Branch::Closed(NumberUpStar::default())
    }
}

impl Branch {
    fn of(values: &Values, value: Value) -> Branch {
        values.as_number_up_star(value).cloned().map_or(Branch::Tree(value), Branch::Closed)
    }

    fn value(&self, values: &Values) -> Result<Value, Signal> {
        match self {
            Branch::Closed(closed_form) => values.closed_form(closed_form),
            Branch::Tree(value) => Ok(*value),
        }
    }

    fn plus(&self, values: &Values, other: &Branch) -> Result<Branch, Signal> {
        Ok(match (self, other) {
            (Branch::Closed(a), Branch::Closed(b)) => Branch::Closed(a + b),
            _ => Branch::of(values, values.sum(self.value(values)?, other.value(values)?)?),
        })
    }

    /// The ordinal sum of one edge and this.
    fn on_edge(&self, values: &Values, colour: Colour) -> Result<Branch, Signal> {
        values.budget.spend(8)?;
        Ok(match (colour, self) {
            (None, Branch::Closed(above)) if let Some(size) = above.as_nimber() => {
                Branch::Closed(NumberUpStar { star: size + &Integer::ONE, ..NumberUpStar::default() })
            }
            (Some(owner), Branch::Closed(above)) if let Some(number) = above.as_number() => {
                values.budget.spend(number.exponent() as usize / 64)?;
                // The formula is for a blue edge. For a red one, negate what goes in and what comes out.
                let for_owner = |number: &Dyadic| if owner == Player::Left { number.clone() } else { -number };
                Branch::Closed(for_owner(&on_a_blue_edge(&for_owner(number))).into())
            }
            _ => {
                let edge =
                    ByPlayer::new(|player| OptionList::from_iter(may_cut(player, colour).then_some(Value::ZERO)));
                Branch::of(values, values.ordinal_sum(&edge, self.value(values)?)?)
            }
        })
    }
}

/// The number `x` becomes `(x + n) / 2^(n - 1)`, for the least positive integer `n` with `x + n > 1`.
fn on_a_blue_edge(x: &Dyadic) -> Dyadic {
    let halvings = (&(-x).floor() + &Integer::ONE).to_usize().unwrap_or(0);
    let raised = x + &Dyadic::from(halvings + 1);
    Dyadic::new(raised.numerator().clone(), raised.exponent() + halvings as u64)
}

/// The value of the edges that stand on `root`, where each of some vertices also carries a branch of a known value.
fn picture_value(engine: &Engine, root: usize, edges: &[ColouredEdge], branches: &[(usize, Value)]) -> Result<Value> {
    let values = &engine.values;
    let mut above: Map<usize, Branch> =
        branches.iter().map(|&(vertex, value)| (vertex, Branch::of(values, value))).collect();
    for (base, mut indices) in blocks(root, edges, engine.budget())? {
        indices.sort_unstable();
        let edges: Vec<ColouredEdge> = indices.into_iter().map(|index| edges[index]).collect();
        let upper_ends = edges.iter().flat_map(|edge| edge.ends).filter(|&end| end != base);
        let mut standing = upper_ends.filter_map(|end| above.remove_entry(&end));
        let block = if let [edge] = edges[..] {
            standing.next().unwrap_or_default().1.on_edge(values, edge.colour)?
        } else {
            let mut branches =
                standing.map(|(end, branch)| Ok((end, branch.value(values)?))).collect::<Result<Vec<_>>>()?;
            branches.retain(|branch| branch.1 != Value::ZERO);
            branches.sort_unstable();
            Branch::of(values, block_value(engine, &Block { root: base, edges, branches })?)
        };
        let total = above.entry(base).or_default();
        *total = total.plus(values, &block)?;
    }
    Ok(above.remove(&root).unwrap_or_default().value(values)?)
}

/// For a block of several edges.
fn block_value(engine: &Engine, block: &Block) -> Result<Value> {
    let (values, Block { root, edges, branches }) = (&engine.values, block);
    // The fusion principle: a green cycle may be drawn together to a point, and each edge is then a star.
    let fused = branches
        .iter()
        .try_fold(Integer::from(edges.len() % 2), |total, branch| Some(&total ^ values.as_nimber(branch.1)?));
    if let Some(size) = fused.filter(|_| edges.iter().all(|edge| edge.colour.is_none())) {
        return Ok(values.nimber(size)?);
    }
    let known = engine.memory::<(), SharedMap<Block, Value>>(&());
    if let Some(value) = known.get(block) {
        return Ok(value);
    }
    engine.budget().visit()?;
    let options = ByPlayer::try_new(|player| {
        let mut side = OptionList::new();
        for cut in (0..edges.len()).filter(|&index| may_cut(player, edges[index].colour)) {
            let uncut = [&edges[..cut], &edges[cut + 1..]].concat();
            side.push(engine.descend(|| picture_value(engine, *root, &uncut, branches))?);
        }
        for (index, branch) in branches.iter().enumerate() {
            for option in values.options(branch.1)?[player] {
                let mut after = block.clone();
                after.branches[index].1 = option;
                after.branches.retain(|branch| branch.1 != Value::ZERO);
                side.push(engine.descend(|| block_value(engine, &after))?);
            }
        }
        Ok::<_, Error>(side)
    })?;
    let value = values.simplify(options)?;
    known.insert(block, value);
    Ok(value)
}

impl Solvable for Hackenbush {
    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        let (values, stalks) = match self {
            Hackenbush::Picture(edges, _) => return Ok(picture_value(engine, 0, edges, &[])?.into()),
            Hackenbush::Stalks(stalks) => (&engine.values, stalks),
        };
        let mut total = Branch::default();
        for stalk in stalks {
            let value = stalk.iter().try_rfold(Branch::default(), |above, &colour| above.on_edge(values, colour))?;
            total = total.plus(values, &value)?;
        }
        Ok(total.value(values)?.into())
    }
}
