//! From a board or a graph of letters to bitboards, and on to the solver.

use super::piece::pieces;
use super::rules::{Keep, PatternRules};
use crate::base::error::Result;
use crate::engine::{Engine, Oriented, Parts, Proof, Rules, Solver};
use crate::form::Pieces;
use crate::rulesets::patterns::analysis::derived::Derived;
use crate::rulesets::patterns::bitboards::planes::{Planes, Unbounded, code_at, planes_for, with_planes};
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{Code, VOID};
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::{Fit, MAX_CELLS, too_large};
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::graph::Graph;
use crate::value::{PackedValue, Player, Sign, Value};
use std::sync::Arc;

fn fit_of(board: &Board<Code>) -> Fit {
    Fit::new(board.rows, board.columns)
}

/// The parts of a board, which may each fit a narrower frame. A board that fits a word is left as it is.
pub(crate) fn fitting_parts(engine: &Engine, derived: &Arc<Derived>, board: Board<Code>) -> Result<Vec<Board<Code>>> {
    let is_left_whole = fit_of(&board).bits() <= 64 || derived.moves.topology.wraps().contains(&true);
    // These need no bitboards, so the board may be of any size.
    let regions = if is_left_whole {
        vec![board]
    } else {
        board.regions(|code| code == VOID, &derived.moves.links(), VOID, engine.budget())?
    };
    let mut parts = Vec::new();
    for region in regions {
        let [above, beside] = derived.written.margin;
        if region.rows.saturating_sub(2 * above) * region.columns.saturating_sub(2 * beside) > MAX_CELLS {
            return Err(too_large());
        }
        // A plug-in splits a region more quickly than the rules alone would.
        if is_left_whole || fit_of(&region).bits() <= 64 || derived.theorems.is_some() {
            parts.push(region);
        } else {
            parts.extend(without_dead_cells(engine, derived, region)?);
        }
    }
    Ok(parts)
}

fn without_dead_cells(engine: &Engine, derived: &Arc<Derived>, region: Board<Code>) -> Result<Vec<Board<Code>>> {
    let (fit, sum) = (fit_of(&region), Sum::on_boards(derived, &[(region, Sign::Plus)]));
    let rules = PatternRules::<Unbounded>::new(engine, derived, &sum.surface, Keep::Tree)?;
    let frame = Frame::new(fit.rows, fit.stride);
    let as_board = |(part, _): &Oriented<Unbounded>| {
        let (height, width) = frame.extent(&part.occupied());
        let (rows, columns) = if fit.transposed { (width, height) } else { (height, width) };
        let cells = (0..rows * columns).map(|cell| code_at(part, fit.bit(columns, cell))).collect();
        Board { rows, columns, cells }
    };
    Ok(rules.split(sum.planes(0)).open.iter().map(as_board).collect())
}

/// Positions of one ruleset on one surface.
pub(crate) struct Sum<'a> {
    derived: &'a Arc<Derived>,
    pub(super) surface: Surface,
    /// The sites that are not void, with their merged codes.
    pub(super) positions: Vec<Oriented<Vec<(usize, Code)>>>,
}

impl<'a> Sum<'a> {
    /// Boards with seams must all be of one size.
    pub fn on_boards(derived: &'a Arc<Derived>, boards: &[Oriented<Board<Code>>]) -> Self {
        let most = |length: fn(&Board<Code>) -> usize| boards.iter().map(|(board, _)| length(board)).max().unwrap_or(0);
        let (rows, columns, mut wraps) = (most(|it| it.rows), most(|it| it.columns), derived.moves.topology.wraps());
        let fit = Fit::new(rows, columns);
        let mut extent = [rows, columns];
        if fit.transposed {
            extent.reverse();
            wraps.reverse();
        }
        // A flat board gets all the rows that its bitboards have, so that boards of one stride share their results.
        if wraps == [false; 2] {
            let rows = with_planes!(fit.bits(), derived.moves.codes, P => {
                Frame::<<P as Planes>::Bits>::rows_for(fit.rows, fit.stride)
            });
            extent = [rows, fit.stride];
        }
        let surface = Surface::Grid {
            rows: extent[0],
            columns: extent[1],
            stride: fit.stride,
            wraps,
            is_transposed: fit.transposed,
        };
        let sites = |Board { columns, cells, .. }: &Board<Code>| {
            let filled = cells.iter().enumerate().filter(|(_, code)| **code != VOID);
            filled.map(|(cell, &code)| (fit.bit(*columns, cell), code)).collect()
        };
        let positions = boards.iter().map(|(board, sign)| (sites(board), *sign)).collect();
        Sum { derived, surface, positions }
    }

    /// Each board is one row, with a cell for each vertex.
    pub fn on_graph(derived: &'a Arc<Derived>, graph: &Arc<Graph>, boards: &[Oriented<Board<Code>>]) -> Self {
        let positions =
            boards.iter().map(|(board, sign)| (board.cells.iter().copied().enumerate().collect(), *sign)).collect();
        Sum { derived, surface: Surface::Graph(graph.clone()), positions }
    }

    fn planes<P: Planes>(&self, index: usize) -> P {
        P::from_codes(planes_for(self.derived.moves.codes), &self.positions[index].0)
    }

    /// Asks the solver about the sum with a value.
    fn ask<P: Planes, T>(
        &self,
        engine: &Engine,
        rest: Value,
        question: impl FnOnce(&mut Solver<P>, &Parts<P>) -> Result<T>,
    ) -> Result<T> {
        let (rules, mut sum) =
            (PatternRules::<P>::new(engine, self.derived, &self.surface, Keep::Value)?, Parts::new());
        sum.value = engine.values.pack(rest);
        for (index, (_, sign)) in self.positions.iter().enumerate() {
            sum.add(&engine.values, &rules.split(self.planes(index)), *sign)?;
        }
        question(&mut Solver::new(engine, &rules), &sum)
    }

    /// For a sum of one position.
    pub fn pieces(&self, engine: &Engine) -> Result<Pieces> {
        let setting = Arc::new((self.derived.clone(), self.surface.clone()));
        with_planes!(self.surface.sites(), self.derived.moves.codes, P => {
            let rules = PatternRules::<P>::new(engine, self.derived, &self.surface, Keep::Tree)?;
            Ok(pieces(&rules, &setting, &rules.split(self.planes(0))))
        })
    }

    pub fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        engine.value_in_scratch(&|engine| {
            with_planes!(self.surface.sites(), self.derived.moves.codes, P => {
                self.ask::<P, _>(engine, Value::ZERO, |solver, sum| solver.value(sum, proof))
            })
        })
    }

    pub fn wins_first(&self, engine: &Engine, rest: Value, first: Player) -> Result<bool> {
        engine.decide_in_scratch(rest, &|engine, rest| {
            with_planes!(self.surface.sites(), self.derived.moves.codes, P => {
                self.ask::<P, _>(engine, rest, |solver, sum| solver.wins_first(sum, first))
            })
        })
    }
}
