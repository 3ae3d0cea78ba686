//! Every way to lay the moves of some rules on their surface. The proof's moves and parts come from these, since they
//! must be just those that a checker finds.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::stack::deeper;
use crate::base::table::{Map, OrderedSet};
use crate::rulesets::patterns::{Layout, Neighbours, Stage, Walk};
use crate::rulesets::support::board::Direction;
use crate::value::{ByPlayer, Player};
use smallvec::SmallVec;

/// A checker looks at each of these at every position, so with more a proof would be of no use.
const MOST_CELLS: usize = 1 << 22;

/// For each letter, what a move leaves in its place, or `None` if the letter stops the move.
type Table = Box<[Option<u8>]>;

/// One site of a placement, with sets of letters as bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub site: u32,
    table: u32,
    accepts: u64,
    changes: u64,
}

impl Cell {
    /// Only a spread accepts the void.
    fn is_walked(self) -> bool {
        self.accepts & 1 == 0
    }
}

pub(super) type Placement = Box<[Cell]>;
/// Some sites, in order.
pub(super) type Sites = SmallVec<[u32; 32]>;

pub(super) struct Placements {
    pub of: ByPlayer<Vec<Placement>>,
    pub is_impartial: bool,
    tables: OrderedSet<Table>,
}

/// A site, and what each letter there becomes.
type Change<'a> = (u32, &'a [Option<u16>]);

/// The placements of one move, as they are being found.
struct Laying<'a> {
    steps: &'a Map<Direction, Neighbours>,
    budget: &'a Budget,
    /// Each change so far, in order.
    changes: Vec<Change<'a>>,
    found: &'a mut dyn FnMut(&[Change]) -> Result<()>,
}

impl<'a> Laying<'a> {
    fn stages(&mut self, stages: &'a [Stage], site: u32) -> Result<()> {
        let Some(stage) = stages.first() else { return (self.found)(&self.changes) };
        let first = self.changes.len();
        stage.walks.iter().try_for_each(|walk| self.walk(stages, walk, first, 0, site))
    }

    /// Lays a cell of a walk that began at `first` among the changes.
    fn walk(&mut self, stages: &'a [Stage], walk: &'a Walk, first: usize, index: usize, site: u32) -> Result<()> {
        self.budget.spend(self.changes.len() + 1)?;
        if self.changes[first..].iter().any(|change| change.0 == site) {
            return Ok(());
        }
        self.changes.push((site, &walk.cells[index].becomes));
        let length = self.changes.len();
        for next in walk.successors(index) {
            if let Some(cell) = walk.cells.get(next) {
                for &to in self.steps[&cell.step].of(site as usize) {
                    deeper(|| self.walk(stages, walk, first, next, to))?;
                }
                continue;
            }
            for cell in &stages[0].spread {
                for &to in self.steps[&cell.step].of(self.changes[first].0 as usize) {
                    if self.changes[length..].iter().all(|change| change.0 != to) {
                        self.changes.push((to, &cell.becomes));
                    }
                }
            }
            self.stages(&stages[1..], site)?;
            self.changes.truncate(length);
        }
        self.changes.pop();
        Ok(())
    }
}

impl Placements {
    pub fn new(layout: &Layout, budget: &Budget) -> Result<Placements> {
        let (moves, surface) = (layout.moves(), layout.surface());
        let directions = OrderedSet::from_iter(moves.cells().map(|cell| cell.step));
        let steps = directions.into_iter().map(|step| (step, surface.neighbours(step))).collect();
        let (mut tables, mut cells) = (OrderedSet::default(), 0);
        let of = ByPlayer::try_new(|player| {
            let mut placements = OrderedSet::<Placement>::default();
            let mut found = |changes: &[Change]| {
                cells += changes.len();
                if cells > MOST_CELLS {
                    return Err(Error::new(
                        "these rules can be laid on this board or graph in too many ways for a proof",
                    ));
                }
                placements.extend(placement(changes, &mut tables));
                Ok(())
            };
            let mut laying = Laying { steps: &steps, budget, changes: Vec::new(), found: &mut found };
            for chain in &moves.of[player] {
                (0..surface.sites() as u32).try_for_each(|site| laying.stages(&chain.stages, site))?;
            }
            Ok::<_, Error>(Vec::from_iter(placements))
        })?;
        Ok(Placements { of, is_impartial: moves.is_impartial(), tables })
    }

    /// A player's placements that can be played now.
    pub fn playable<'p>(&'p self, letters: &'p [u8], player: Player) -> impl Iterator<Item = &'p Placement> {
        let accepts = |cell: &Cell| cell.accepts >> letters[cell.site as usize] & 1 == 1;
        self.of[player].iter().filter(move |placement| placement.iter().all(accepts))
    }

    /// The different positions that a player can move to, in the checker's order.
    pub fn options(&self, letters: &[u8], player: Player) -> Vec<Box<[u8]>> {
        let play = |placement: &Placement| {
            let mut option = Box::<[u8]>::from(letters);
            for cell in placement {
                let letter = &mut option[cell.site as usize];
                *letter = self.tables[cell.table as usize][usize::from(*letter)].expect("it is playable");
            }
            option
        };
        let mut options =
            Vec::from_iter(self.playable(letters, player).map(play).filter(|option| **option != *letters));
        options.sort_unstable();
        options.dedup();
        options
    }

    /// The placements that could ever be played, and the letters that each site may ever hold.
    fn possible(&self, letters: &[u8]) -> (SmallVec<[&Placement; 128]>, SmallVec<[u64; 128]>) {
        let mut may: SmallVec<[u64; 128]> = letters.iter().map(|&letter| (1 << letter) & !1).collect();
        let (mut possible, mut has_grown) = (SmallVec::new(), true);
        let sides = if self.is_impartial { 1 } else { 2 };
        while std::mem::take(&mut has_grown) {
            possible.clear();
            let may = &mut may[..];
            for placement in self.of.both().into_iter().take(sides).flatten() {
                if !placement.iter().all(|cell| may[cell.site as usize] & cell.accepts != 0 || !cell.is_walked()) {
                    continue;
                }
                possible.push(placement);
                for cell in placement {
                    let (here, mut olds) = (may[cell.site as usize], may[cell.site as usize] & cell.changes);
                    while olds != 0 {
                        let new = self.tables[cell.table as usize][olds.trailing_zeros() as usize];
                        may[cell.site as usize] |= (1 << new.unwrap_or(0)) & !1;
                        olds &= olds - 1;
                    }
                    has_grown |= may[cell.site as usize] != here;
                }
            }
        }
        (possible, may)
    }

    /// The sites of each part: those that placements which could ever be played join together.
    pub fn parts(&self, letters: &[u8]) -> Vec<Sites> {
        const ALONE: u32 = u32::MAX;
        let (possible, may) = self.possible(letters);
        // A forest in which each part is a tree, with its least site as the root.
        let mut parents = SmallVec::<[u32; 128]>::from_elem(ALONE, letters.len());
        let parents = &mut parents[..];
        let root = |parents: &[u32], mut site: u32| {
            while parents[site as usize] < site {
                site = parents[site as usize];
            }
            site
        };
        for placement in possible {
            if placement.iter().all(|cell| may[cell.site as usize] & cell.changes == 0) {
                continue;
            }
            let matters =
                |cell: &&Cell| cell.is_walked() || may[cell.site as usize] & (cell.changes | !cell.accepts) != 0;
            let least = placement.iter().filter(matters).map(|cell| root(parents, cell.site)).min().unwrap_or(ALONE);
            for cell in placement.iter().filter(matters) {
                parents[root(parents, cell.site) as usize] = least;
                parents[cell.site as usize] = least;
            }
        }
        let mut parts: Vec<Sites> = Vec::new();
        for site in (0..letters.len() as u32).filter(|&site| parents[site as usize] != ALONE) {
            let root = root(parents, site);
            match parts.iter_mut().find(|part| part[0] == root) {
                Some(part) => part.push(site),
                None => parts.push(Sites::from_elem(site, 1)),
            }
        }
        parts
    }
}

/// What some changes come to, site by site. `None` if no position allows them all.
fn placement(changes: &[Change], tables: &mut OrderedSet<Table>) -> Option<Placement> {
    let mut cells = Vec::new();
    for site in std::collections::BTreeSet::from_iter(changes.iter().map(|change| change.0)) {
        let here = || changes.iter().filter(|change| change.0 == site);
        let fate = |old: u16| here().try_fold(old, |letter, change| change.1[usize::from(letter)]).map(|new| new as u8);
        let table: Table = (0..changes[0].1.len() as u16).map(fate).collect();
        let letters = |test: fn(u8, u8) -> bool| {
            (0..).zip(&table).fold(0, |set, (old, new)| set | u64::from(new.is_some_and(|new| test(old, new))) << old)
        };
        let (accepts, changes) = (letters(|_, _| true), letters(|old, new| old != new));
        cells.push((accepts != 0).then(|| Cell {
            site,
            table: tables.insert_full(table).0 as u32,
            accepts,
            changes,
        })?);
    }
    Some(cells.into())
}
