//! Hackenbush: cut an edge of your colour, or a green one. Whatever loses touch with the ground goes too.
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

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::number::{Dyadic, Integer, Rational};
use crate::base::signal::Signal;
use crate::base::table::{Map, SharedMap};
use crate::engine::{Engine, Proof};
use crate::form::{Diagram, Impartiality, Look, Moves, Negation, Site, Solvable, State, Term};
use crate::value::{ByPlayer, NumberUpStar, OptionList, PackedValue, Player, Value, Values};
use std::borrow::Cow;
use std::sync::Arc;

/// The player who may cut an edge, or `None` if both may.
pub(crate) type Colour = Option<Player>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ColouredEdge {
    pub ends: [usize; 2],
    pub colour: Colour,
}

/// Where to draw each vertex, if the user has said. The ground may be `None`, so that each edge drops straight to it.
pub(crate) type Points = Arc<[Option<[Rational; 2]>]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Hackenbush {
    /// Each from the ground up.
    Stalks(Vec<Vec<Colour>>),
    /// Vertex 0 is the ground.
    Picture(Vec<ColouredEdge>, Points),
}

fn may_cut(player: Player, colour: Colour) -> bool {
    colour != Some(player.opponent())
}

fn letter(colour: Colour) -> char {
    colour.map_or('G', |owner| owner.pick('B', 'R'))
}

/// A part of a picture that no one vertex cuts in two, with the values of what stands on it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Block {
    root: usize,
    edges: Vec<ColouredEdge>,
    /// By the colon principle, a branch may be replaced by any game of its value. Sorted by vertex; none is zero.
    branches: Vec<(usize, Value)>,
}

/// The blocks connected to `root`, as a root and edge indices, each before the one that it stands on.
pub(super) fn blocks(root: usize, edges: &[ColouredEdge], budget: &Budget) -> Result<Vec<(usize, Vec<usize>)>, Signal> {
    budget.reserve_list::<[usize; 24]>(edges.len())?;
    let mut unexplored = Map::<usize, Vec<usize>>::default();
    for (index, edge) in edges.iter().enumerate() {
        budget.spend(8)?;
        edge.ends.iter().for_each(|&end| unexplored.entry(end).or_default().push(index));
    }
    // Hopcroft and Tarjan's walk. A step of the path is a vertex, the least depth reached from it, and its first edge.
    let (mut path, mut depths) = (vec![(root, 0, 0)], Map::from_iter([(root, 0)]));
    let (mut walked, mut open, mut found) = (vec![false; edges.len()], Vec::new(), Vec::new());
    while let Some(&(vertex, lowest, first_edge)) = path.last() {
        budget.spend(4)?;
        let depth = path.len() - 1;
        let Some(index) = unexplored.get_mut(&vertex).and_then(Vec::pop) else {
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.1 = parent.1.min(lowest);
                found.extend((lowest + 1 >= depth).then(|| (parent.0, open.split_off(first_edge))));
            }
            continue;
        };
        if std::mem::replace(&mut walked[index], true) {
            continue;
        }
        let other = edges[index].ends[0] ^ edges[index].ends[1] ^ vertex;
        if other == vertex {
            found.push((vertex, vec![index]));
            continue;
        }
        match depths.get(&other) {
            Some(&seen) => path[depth].1 = lowest.min(seen),
            None => {
                depths.insert(other, depth + 1);
                path.push((other, depth + 1, open.len()));
            }
        }
        open.push(index);
    }
    Ok(found)
}

/// The edges that are connected to the ground.
pub(crate) fn standing(edges: &[ColouredEdge], budget: &Budget) -> Result<Vec<ColouredEdge>, Signal> {
    let mut indices: Vec<usize> = blocks(0, edges, budget)?.into_iter().flat_map(|block| block.1).collect();
    indices.sort_unstable();
    Ok(indices.into_iter().map(|index| edges[index]).collect())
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
                // x becomes (x + n) / 2^(n - 1), for the least positive n with x + n > 1.
                let own = |number: &Dyadic| if owner == Player::Left { number.clone() } else { -number };
                let x = own(number);
                let halvings = (&(-&x).floor() + &Integer::ONE).to_usize().unwrap_or(0);
                let raised = &x + &Dyadic::from(halvings + 1);
                Branch::Closed(
                    own(&Dyadic::new(raised.numerator().clone(), raised.exponent() + halvings as u64)).into(),
                )
            }
            _ => {
                let edge =
                    ByPlayer::new(|player| OptionList::from_iter(may_cut(player, colour).then_some(Value::ZERO)));
                Branch::of(values, values.ordinal_sum(&edge, self.value(values)?)?)
            }
        })
    }
}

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
            side.push(
                engine
                    .descend(|| picture_value(engine, *root, &[&edges[..cut], &edges[cut + 1..]].concat(), branches))?,
            );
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

impl Hackenbush {
    fn points(&self) -> &[Option<[Rational; 2]>] {
        if let Hackenbush::Picture(_, points) = self { points } else { &[] }
    }

    pub(super) fn edges(&self, budget: &Budget) -> Result<Cow<'_, [ColouredEdge]>, Signal> {
        let stalks = match self {
            Hackenbush::Picture(edges, _) => return Ok(edges.into()),
            Hackenbush::Stalks(stalks) => stalks,
        };
        budget.reserve_list::<ColouredEdge>(stalks.iter().map(Vec::len).sum())?;
        let colours = stalks.iter().flat_map(|stalk| stalk.iter().enumerate());
        Ok(colours
            .enumerate()
            .map(|(index, (height, &colour))| ColouredEdge {
                ends: [if height == 0 { 0 } else { index }, index + 1],
                colour,
            })
            .collect())
    }

    fn cut(&self, mut edge: usize, budget: &Budget) -> Result<Hackenbush, Signal> {
        Ok(match self {
            Hackenbush::Picture(edges, points) => {
                Hackenbush::Picture(standing(&[&edges[..edge], &edges[edge + 1..]].concat(), budget)?, points.clone())
            }
            Hackenbush::Stalks(stalks) => {
                let pruned = stalks.iter().map(|stalk| {
                    let kept = stalk[..edge.min(stalk.len())].to_vec();
                    edge = edge.checked_sub(stalk.len()).unwrap_or(usize::MAX);
                    kept
                });
                Hackenbush::Stalks(pruned.filter(|stalk| !stalk.is_empty()).collect())
            }
        })
    }
}

impl State for Hackenbush {
    fn term(&self, _: &Engine) -> Result<Term> {
        let edge_term = |edge: &ColouredEdge| {
            Term::List(vec![
                Term::number(edge.ends[0]),
                Term::number(edge.ends[1]),
                Term::Text(letter(edge.colour).into()),
            ])
        };
        let spelt = |stalk: &Vec<Colour>| stalk.iter().copied().map(letter).collect::<String>();
        let picture = match self {
            Hackenbush::Stalks(stalks) => Term::Text(stalks.iter().map(spelt).collect::<Vec<_>>().join(" ")),
            Hackenbush::Picture(edges, _) => Term::List(edges.iter().map(edge_term).collect()),
        };
        let point = |point: &Option<[Rational; 2]>| {
            point.clone().map_or(Term::Word("none".into()), |point| Term::List(point.map(Term::Number).into()))
        };
        let points = Some(self.points())
            .filter(|points| !points.is_empty())
            .map(|points| Term::List(points.iter().map(point).collect()));
        Ok(Term::call("hackenbush", [picture].into_iter().chain(points)))
    }

    fn moves(&self, engine: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        let (edges, budget) = (self.edges(engine.budget())?, engine.budget());
        for edge in (0..edges.len()).filter(|&edge| may_cut(player, edges[edge].colour)) {
            budget.reserve_list::<ColouredEdge>(edges.len())?;
            moves.add(self.cut(edge, budget)?, [Site::Edge(edge)])?;
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(match self {
            Hackenbush::Picture(edges, _) => edges.iter().all(|edge| edge.colour.is_none()),
            Hackenbush::Stalks(stalks) => stalks.iter().flatten().all(Option::is_none),
        }))
    }

    fn look(&self) -> Look {
        let points = self.points().iter().map(|point| point.as_ref().map(|[x, y]| (x.to_f64(), y.to_f64())));
        Look { negation: Some(Negation::SwapColours), points: points.collect(), ..Look::default() }
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        let edges = self.edges(engine.budget())?;
        engine.budget().reserve_list::<[usize; 16]>(edges.len())?;
        let vertices = std::collections::BTreeSet::from_iter(edges.iter().flat_map(|edge| edge.ends).chain([0]));
        Ok(Some(Diagram::Graph {
            vertices: vertices.into_iter().map(|vertex| (vertex, None)).collect(),
            edges: edges.iter().map(|edge| (edge.ends[0], edge.ends[1], letter(edge.colour).into())).collect(),
            grounded: true,
        }))
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for Hackenbush {
    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        let (values, stalks) = match self {
            Hackenbush::Picture(edges, _) => return Ok(picture_value(engine, 0, edges, &[])?.into()),
            Hackenbush::Stalks(stalks) => (&engine.values, stalks),
        };
        let mut total = Branch::default();
        for stalk in stalks {
            total = total.plus(
                values,
                &stalk.iter().try_rfold(Branch::default(), |above, &colour| above.on_edge(values, colour))?,
            )?;
        }
        Ok(total.value(values)?.into())
    }
}
