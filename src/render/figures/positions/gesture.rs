//! Which sites to point at, to make a move.

use crate::base::error::Result;
use crate::base::table::{OrderedMap, Set};
use crate::engine::Engine;
use crate::form::{Game, Move, Site, moves};
use crate::value::Player;

/// Sites in the order in which a hand would go over them.
pub(crate) type Gesture = Vec<Site>;

/// For each option, by its summand and the whole game that it leaves: the ways to make it, of which there may be none.
/// They are in the order of the options.
pub(crate) type Gestures = OrderedMap<(usize, Game), Vec<Gesture>>;

pub(crate) fn gestures(engine: &Engine, game: &Game, player: Player) -> Result<Gestures> {
    let mut moves = moves::legal_moves(engine, game, player)?;
    for in_summand in moves.chunk_by_mut(|a, b| a.summand == b.summand) {
        if first_cell_says_all(in_summand) {
            in_summand.iter_mut().for_each(|each| each.sites.truncate(1));
        }
    }
    let mut gestures = Gestures::default();
    for Move { summand, sites, to } in moves {
        let ways = gestures.entry((summand, to)).or_default();
        if !sites.is_empty() && !ways.contains(&sites) {
            ways.push(sites);
        }
    }
    Ok(gestures)
}

/// Whether some moves on a board lie inside another, as in Ruler, while each starts at a cell of its own.
fn first_cell_says_all(moves: &[Move]) -> bool {
    let all_sites = moves.iter().map(|each| &each.sites);
    let on_cells = Vec::from_iter(all_sites.filter(|sites| matches!(sites.first(), Some(Site::Cell(..)))));
    let Some(largest) = on_cells.iter().copied().max_by_key(|cells| cells.len()).map(Set::from_iter) else {
        return false;
    };
    let is_inside = |cells: &[Site]| cells.len() < largest.len() && cells.iter().all(|cell| largest.contains(cell));
    let starts = Set::from_iter(on_cells.iter().map(|cells| cells[0]));
    on_cells.iter().any(|cells| is_inside(cells)) && starts.len() == on_cells.len()
}
