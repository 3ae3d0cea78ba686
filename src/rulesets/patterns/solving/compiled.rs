//! A ruleset compiled for one surface: what all threads share.

use super::captures::Captures;
use super::claims::Claims;
use super::packing::Packing;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::WordTable;
use crate::engine::{SearchMemory, Shares};
use crate::rulesets::patterns::analysis::derived::Derived;
use crate::rulesets::patterns::bitboards::finder::Finder;
use crate::rulesets::patterns::bitboards::masks::{Masks, Step};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{ANY_WAY, Chain, Code};
use crate::rulesets::patterns::parts::geometry::Geometry;
use crate::rulesets::patterns::parts::on_board::OnBoard;
use crate::rulesets::patterns::parts::on_graph::OnGraph;
use crate::rulesets::patterns::parts::reach::Reach;
use crate::rulesets::patterns::parts::tiles::Tiles;
use crate::rulesets::patterns::theorems::{PlugIn, plug_in};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::Isometry;
use crate::rulesets::support::frame::Frame;
use crate::value::{ByPlayer, Player, Sign};
use std::collections::BTreeSet;
use std::sync::OnceLock;

pub(super) struct Compiled<P: Planes> {
    pub masks: Masks<P::Bits>,
    pub finder: Finder<P>,
    pub reach: Reach<P::Bits>,
    pub tiles: Option<Tiles<P::Bits>>,
    pub geometry: Geometry<P>,
    pub packing: Option<Packing<P::Bits>>,
    pub captures: Option<Captures<P::Bits>>,
    pub claims: Option<Claims<P::Bits>>,
    pub theorems: Option<Box<dyn PlugIn<P>>>,
    pub shares: Shares,
    pub surface: Surface,
    /// The moves as they lie on the surface, and what a checkpoint knows them by.
    pub moves: Moves,
    pub name: OnceLock<String>,
    pub is_impartial: bool,
    /// Whether each move of one player is one walk, which the other may play too. Both then have the same activity.
    pub has_shared_activity: bool,
    /// Whether the letters of some part may show that only one player can move in it.
    pub has_territories: bool,
    /// Whether a cell on its own may have a move.
    pub has_lone_moves: bool,
    pub positions: WordTable<P>,
    pub searches: SearchMemory<P>,
}

/// Whether both players can move wherever one can.
fn is_all_small(moves: &Moves) -> bool {
    let reads = |chain: &Chain| Vec::from_iter(chain.cells().map(|cell| (cell.step, Vec::from_iter(cell.reads()))));
    let patterns = ByPlayer::new(|player| BTreeSet::from_iter(moves.of[player].iter().map(reads)));
    patterns.left == patterns.right
}

/// A guess at which methods pay, from the kind of game.
fn shares(moves: &Moves, surface: &Surface) -> Shares {
    match surface {
        // A path or a cycle has few parts, and a tree not many more.
        Surface::Graph(graph) if graph.edges().len() <= graph.vertices().len() => {
            Shares { outcome: 1.0, ..Shares::FEW_POSITIONS }
        }
        Surface::Graph(_) if moves.is_impartial() => Shares::all(16.0),
        Surface::Graph(_) => Shares { value: 1.0 / 32.0, ..Shares::INTRICATE_VALUES },
        Surface::Grid { columns: 1, .. } if moves.is_impartial() => Shares::FEW_POSITIONS,
        _ if moves.is_impartial() => Shares::all(32.0),
        // All-small values are intricate.
        _ if is_all_small(moves) => Shares::INTRICATE_VALUES,
        _ if moves.all().all(|chain| chain.as_walk().is_some()) => Shares::SIMPLE_VALUES,
        // Chains and spreads give many moves and hot positions, whose canonical forms are large.
        _ => Shares::INTRICATE_VALUES,
    }
}

impl<P: Planes> Compiled<P> {
    pub fn new(derived: &Derived, surface: &Surface, budget: &Budget) -> Result<Self, Signal> {
        let (isometry, codes) =
            (Isometry { transposes: surface.is_transposed(), ..Isometry::NONE }, derived.moves.codes);
        let mut moves = derived.moves.image(isometry, &Vec::from_iter(0..codes as Code), Sign::Plus);
        let mut symmetries = derived.symmetries.clone();
        if surface.is_transposed() {
            symmetries.iter_mut().for_each(|symmetry| symmetry.isometry = symmetry.isometry.transposed());
        }
        let mut masks = Masks::new(surface, codes);
        for player in Player::BOTH {
            for stage in moves.of[player].iter_mut().flat_map(|chain| &mut chain.stages) {
                budget.spend(stage.walks.len() * surface.sites())?;
                stage.walks.retain(|walk| masks.has_room_for(walk));
            }
            moves.of[player].retain(|chain| chain.stages.iter().all(|stage| !stage.walks.is_empty()));
        }
        let finder = Finder::new(&moves, surface, &mut masks, budget)?;
        let geometry = match *surface {
            Surface::Grid { rows, stride, .. } => {
                Geometry::Board(OnBoard::new(Frame::new(rows, stride), surface, &moves, &symmetries, &mut masks))
            }
            Surface::Graph(_) => Geometry::Graph(OnGraph::new(&moves, &symmetries, &mut masks, budget)?),
        };
        let is_impartial = moves.is_impartial();
        let (packing, captures) = match &geometry {
            Geometry::Board(OnBoard { frame, .. }) => {
                let captures = Captures::new(&moves, &finder, frame).filter(|_| is_all_small(&moves));
                (Packing::new(&moves, &finder, frame), captures)
            }
            Geometry::Graph(_) => (None, None),
        };
        let theorems = derived.theorems.and_then(|game| plug_in(game, surface));
        let mut shares =
            theorems.as_ref().and_then(|theorems| theorems.shares()).unwrap_or_else(|| shares(&moves, surface));
        // A game that is within reach at such a size mostly has few positions, which favours evaluation.
        if surface.sites() > 128 {
            shares = shares.at_most(1.0);
        }
        let claims = match surface {
            // An arc rules a move out in one direction only, and the argument for claims needs both.
            Surface::Graph(graph) if graph.is_directed() => None,
            Surface::Graph(_) if let Step::Edges([rows, _]) = masks.step(ANY_WAY) => Claims::new(&moves, rows),
            _ => None,
        };
        let has_lone_moves =
            moves.all().any(|chain| chain.stages[0].walks.iter().any(|walk| walk.unrepeated().count() == 1));
        // On bitboards of any length, plain steps cross a long region sooner than links do.
        let tiles = P::Bits::WIDTH.and_then(|_| Tiles::new(&moves, &mut masks));
        let reach = Reach::new(&moves, &mut masks);
        Ok(Compiled {
            tiles,
            has_shared_activity: moves.all().all(|chain| chain.as_walk().is_some_and(|walk| walk.repeat.is_none()))
                && is_all_small(&moves),
            reach,
            has_lone_moves,
            has_territories: derived.movers.iter().any(|movers| movers.left != movers.right),
            surface: surface.clone(),
            name: OnceLock::new(),
            positions: WordTable::default(),
            searches: SearchMemory::default(),
            moves,
            masks,
            finder,
            geometry,
            packing,
            captures,
            claims,
            theorems,
            shares,
            is_impartial,
        })
    }
}
