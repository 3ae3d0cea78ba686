//! Impartial rules that only take runs of cells away, played on a strip or a path.
//!
//! A move that takes `k` cells in a row leaves no strip, one or two, as the digit 7 at place `k` of an octal code does.
//! A move that takes a vertex with its neighbours has the code 0.137. So Cram, Arc Kayles, Node Kayles and any ruleset
//! like them are octal games there, and a nim-sequence gives their values. A first move in a cycle leaves a path.

use super::meaning::moves::{Moves, Topology};
use super::meaning::walk::{ANY_WAY, Cell, Code, Stage, VOID};
use crate::base::error::Result;
use crate::engine::{Engine, Proof};
use crate::form::evaluate;
use crate::rulesets::heap::take_and_break::{TakeAndBreak, Title};
use crate::rulesets::support::board::{Board, Direction};
use crate::rulesets::support::graph::Graph;
use crate::theory::impartial::OctalCode;
use crate::value::{Mex, PackedValue};
use std::sync::Arc;

/// Parts that fit a word are left to the solver, which is quick on them.
const MOST_CELLS_SEARCHED: usize = 64;

/// The only letter that such rules read.
const FREE: Code = 1;

/// The bit of an octal digit that lets a move leave two heaps.
const MAY_SPLIT: u8 = 4;

/// The digits after the point, for play along a line with this step. On a graph the step is [`ANY_WAY`].
fn digits(moves: &Moves, along: Direction) -> Option<Vec<u8>> {
    let is_flat = matches!(moves.topology, Topology::Plane | Topology::Graph);
    if moves.codes != 2 || moves.needs_liberties || !is_flat || !moves.is_impartial() {
        return None;
    }
    let is_taken = |cell: &Cell| cell.becomes[usize::from(FREE)] == Some(VOID);
    let leaves_the_line = |cell: &Cell| cell.step.0 * along.1 != cell.step.1 * along.0;
    let mut digits = Vec::new();
    let mut allow = |take: usize, digit: u8| {
        digits.resize(take.max(digits.len()), 0);
        digits[take - 1] |= digit;
    };
    for chain in &moves.of.left {
        let [Stage { walks, spread }] = &chain.stages[..] else { return None };
        for walk in walks {
            if walk.repeat.is_some() || !walk.cells.iter().all(is_taken) {
                return None;
            }
            let later = &walk.cells[1..];
            let goes_straight = |step| later.iter().all(|cell| cell.step == step);
            match &spread[..] {
                _ if later.iter().any(leaves_the_line) => {}
                [] if goes_straight(along) || goes_straight((-along.0, -along.1)) => allow(walk.cells.len(), 7),
                [neighbours] if along == ANY_WAY && later.is_empty() && is_taken(neighbours) => {
                    [(1, 1), (2, 3), (3, 7)].into_iter().for_each(|(take, digit)| allow(take, digit));
                }
                _ => return None,
            }
        }
    }
    (!digits.is_empty()).then_some(digits)
}

/// A connected part.
#[derive(Clone, Copy)]
struct Strip {
    length: usize,
    is_cycle: bool,
}

/// The parts of a graph whose vertices have these letters, if all are paths and cycles.
fn strips_of(engine: &Engine, graph: &Graph, letters: &[Code]) -> Result<Option<Vec<Strip>>> {
    engine.budget().spend(letters.len() + graph.edges().len())?;
    let graph = graph.induced(|vertex| graph.rank(vertex).is_some_and(|rank| letters[rank] == FREE));
    let degrees = Vec::from_iter(graph.vertices().iter().map(|&vertex| graph.far_ends(vertex).len()));
    if !graph.is_simple() || degrees.iter().any(|&degree| degree > 2) {
        return Ok(None);
    }
    let (places, count) = graph.component_numbers(engine.budget())?;
    let mut strips = vec![Strip { length: 0, is_cycle: true }; count];
    for ((part, _), degree) in places.into_iter().zip(degrees) {
        strips[part].length += 1;
        strips[part].is_cycle &= degree == 2;
    }
    Ok(Some(strips))
}

/// The value of a long strip, or of paths and cycles if there is a graph. `None` if this is no octal game.
pub(super) fn value(
    engine: &Engine,
    moves: &Moves,
    graph: Option<&Graph>,
    part: &Board<Code>,
) -> Result<Option<PackedValue>> {
    let free = part.cells.iter().filter(|&&code| code == FREE).count();
    let along = match graph {
        _ if free <= MOST_CELLS_SEARCHED => return Ok(None),
        Some(_) => ANY_WAY,
        None if (part.rows, part.columns) == (1, free) => (0, 1),
        None if (part.rows, part.columns) == (free, 1) => (1, 0),
        None => return Ok(None),
    };
    let Some(digits) = digits(moves, along) else { return Ok(None) };
    let strips = match graph {
        Some(graph) => strips_of(engine, graph, &part.cells)?,
        None => Some(vec![Strip { length: free, is_cycle: false }]),
    };
    strips.map(|strips| total(engine, &digits, &strips)).transpose()
}

fn total(engine: &Engine, digits: &[u8], strips: &[Strip]) -> Result<PackedValue> {
    let text = String::from_iter("0.".chars().chain(digits.iter().map(|digit| char::from(b'0' + digit))));
    let game = Arc::new(TakeAndBreak { code: OctalCode::parse(&text)?, title: Title::Octal(text) });
    let grundy = |length: usize| -> Result<u32> {
        let value = evaluate::packed_value(engine, &game.heap(length), Proof::ValueOnly)?;
        Ok(value.nim_value().expect("a heap is worth a nimber"))
    };
    let mut total = 0;
    for &Strip { length, is_cycle } in strips {
        total ^= if is_cycle {
            let takes = (1..=length).zip(digits).filter(|&(_, digit)| digit & MAY_SPLIT != 0);
            takes.map(|(take, _)| grundy(length - take)).collect::<Result<Mex>>()?.least_missing()
        } else {
            grundy(length)?
        };
    }
    Ok(PackedValue::nimber(total))
}
