//! From a board or a graph of letters to bitboards, and on to the solver.

use super::compiled::{Keep, PatternRules, Setting};
use super::derived::Derived;
use super::piece::pieces;
use super::planes::{Planes, Unbounded, code_at, planes_for, with_planes};
use super::surface::Surface;
use super::walk::{Code, VOID};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::engine::{Engine, Oriented, Parts, Proof, Rules, Solver};
use crate::form::Pieces;
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::{Fit, MAX_CELLS, too_large};
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::graph::Graph;
use crate::value::{PackedValue, Player, Sign, Value};
use std::rc::Rc;
use std::sync::Arc;

/// The code of each cell of a board, with the margin round it.
pub(super) type Field = Board<Code>;

impl Field {
    pub(super) fn fit(&self) -> Fit {
        Fit::new(self.rows, self.columns)
    }

    /// Its parts, which may each fit a narrower frame. One that fits a word is left as it is.
    pub(super) fn parts(self, engine: &Engine, derived: &Arc<Derived>) -> Result<Vec<Field>> {
        let is_whole = self.fit().bits() <= 64 || derived.moves.topology.wraps().contains(&true);
        let mut parts = Vec::new();
        for region in if is_whole { vec![self] } else { self.connected(derived, engine.budget())? } {
            let [above, beside] = derived.written.margin;
            if region.rows.saturating_sub(2 * above) * region.columns.saturating_sub(2 * beside) > MAX_CELLS {
                return Err(too_large());
            }
            // A plug-in splits a region more quickly than the rules alone would.
            if is_whole || region.fit().bits() <= 64 || derived.theorems.is_some() {
                parts.push(region)
            } else {
                parts.extend(region.split(engine, derived)?)
            }
        }
        Ok(parts)
    }

    /// What the steps of the moves connect. It needs no bitboards, so the board may be of any size.
    fn connected(&self, derived: &Derived, budget: &Budget) -> Result<Vec<Field>> {
        Ok(self.regions(|code| code == VOID, &derived.moves.links(), VOID, budget)?)
    }

    fn split(self, engine: &Engine, derived: &Arc<Derived>) -> Result<Vec<Field>> {
        let (fit, sum) = (self.fit(), Sum::on_boards(derived, &[(self, Sign::Plus)]));
        let rules = PatternRules::<Unbounded>::new(engine, derived, &sum.setting, Keep::Tree)?;
        let (parts, frame) = (rules.split(sum.planes(0)), Frame::new(fit.rows, fit.stride));
        let field = |(part, _): &Oriented<Unbounded>| {
            let (height, width) = frame.extent(&part.occupied());
            let (rows, columns) = if fit.transposed { (width, height) } else { (height, width) };
            Field {
                rows,
                columns,
                cells: (0..rows * columns).map(|cell| code_at(part, fit.bit(columns, cell))).collect(),
            }
        };
        Ok(parts.open.iter().map(field).collect())
    }
}

/// Positions of one ruleset on one surface.
pub(super) struct Sum<'a> {
    derived: &'a Arc<Derived>,
    setting: Setting,
    /// The sites that are not void, with their merged codes.
    positions: Vec<Oriented<Vec<(usize, Code)>>>,
}

impl<'a> Sum<'a> {
    /// Boards with seams must all be of one size.
    pub fn on_boards(derived: &'a Arc<Derived>, fields: &[Oriented<Field>]) -> Self {
        let most = |length: fn(&Field) -> usize| fields.iter().map(|(field, _)| length(field)).max().unwrap_or(0);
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
        let surface = Surface::Grid { rows: extent[0], columns: extent[1], stride: fit.stride, wraps };
        let sites = |Field { columns, cells, .. }: &Field| {
            let filled = cells.iter().enumerate().filter(|(_, code)| **code != VOID);
            filled.map(|(cell, &code)| (fit.bit(*columns, cell), code)).collect()
        };
        let positions = fields.iter().map(|(field, sign)| (sites(field), *sign)).collect();
        Sum { derived, setting: Setting { surface, is_transposed: fit.transposed }, positions }
    }

    /// Each field is one row, with a cell for each vertex.
    pub fn on_graph(derived: &'a Arc<Derived>, graph: &Arc<Graph>, fields: &[Oriented<Field>]) -> Self {
        let positions =
            fields.iter().map(|(field, sign)| (field.cells.iter().copied().enumerate().collect(), *sign)).collect();
        Sum { derived, setting: Setting { surface: Surface::Graph(graph.clone()), is_transposed: false }, positions }
    }

    fn planes<P: Planes>(&self, index: usize) -> P {
        P::from_codes(planes_for(self.derived.moves.codes), &self.positions[index].0)
    }

    /// Asks the solver about the sum with a value, on all threads if that proves long.
    fn ask<P: Planes, T>(&self, engine: &Engine, rest: Value, question: &Question<P, T>) -> Result<T> {
        engine.in_parallel(&|engine| {
            let (rules, mut sum) =
                (PatternRules::<P>::new(engine, self.derived, &self.setting, Keep::Value)?, Parts::new());
            sum.value = engine.values.pack(rest);
            for (index, (_, sign)) in self.positions.iter().enumerate() {
                sum.add(&engine.values, &rules.split(self.planes(index)), *sign)?;
            }
            question(&mut Solver::new(engine, &rules), &sum)
        })
    }

    /// For a sum of one position.
    pub fn pieces(&self, engine: &Engine) -> Result<Pieces> {
        let origin = Rc::new((self.derived.clone(), self.setting.clone()));
        with_planes!(self.setting.surface.sites(), self.derived.moves.codes, P => {
            let rules = PatternRules::<P>::new(engine, self.derived, &self.setting, Keep::Tree)?;
            Ok(pieces(&rules, &origin, &rules.split(self.planes(0))))
        })
    }

    pub fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        with_planes!(self.setting.surface.sites(), self.derived.moves.codes, P => {
            self.ask::<P, _>(engine, Value::ZERO, &move |solver, sum| solver.value(sum, proof))
        })
    }

    pub fn wins_first(&self, engine: &Engine, rest: Value, first: Player) -> Result<bool> {
        with_planes!(self.setting.surface.sites(), self.derived.moves.codes, P => {
            self.ask::<P, _>(engine, rest, &move |solver, sum| solver.wins_first(sum, first))
        })
    }
}

type Question<P, T> = dyn Fn(&mut Solver<P>, &Parts<P>) -> Result<T> + Sync;
