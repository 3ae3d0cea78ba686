//! A grid game's position as the user wrote it.

use super::{Grid, GridGame};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::table::hash_of;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{
    Analysis, Diagram, Division, Domino, Game, Impartiality, Look, Moves, Negation, SearchClass, Solvable, State, Term,
    Theorems, moves,
};
use crate::rulesets::patterns::library;
use crate::rulesets::support::bits::{Bits, with_narrowest};
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::{Fit, MAX_CELLS, too_large};
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::native;
use crate::value::{PackedValue, Player, Sign, Value};
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// Rows and columns of free cells, which need never be spelt out.
    Empty(Integer, Integer),
    Drawn(Board),
}

impl Layout {
    pub fn board(&self, budget: &Budget) -> Result<Cow<'_, Board>> {
        let size = |n: &Integer| n.to_usize().unwrap_or(usize::MAX);
        match self {
            Layout::Empty(rows, columns) if size(rows).saturating_mul(size(columns)) > MAX_CELLS => Err(too_large()),
            Layout::Empty(rows, columns) if rows.is_zero() || columns.is_zero() => {
                Ok(Cow::Owned(Board::filled(0, 0, '.', budget)?))
            }
            Layout::Empty(rows, columns) => Ok(Cow::Owned(Board::filled(size(rows), size(columns), '.', budget)?)),
            Layout::Drawn(board) => Ok(Cow::Borrowed(board)),
        }
    }

    /// Its rows and columns, if they are within the limit.
    fn extent(&self) -> Option<(usize, usize)> {
        let (rows, columns) = match self {
            Layout::Empty(rows, columns) => (rows.to_usize()?, columns.to_usize()?),
            Layout::Drawn(board) => (board.rows, board.columns),
        };
        (rows.checked_mul(columns)? <= MAX_CELLS).then_some((rows, columns))
    }

    pub fn cells(&self) -> Option<usize> {
        self.extent().map(|(rows, columns)| rows * columns)
    }

    pub fn term(&self, name: &str) -> Term {
        match self {
            Layout::Empty(rows, columns) => Term::call(name, [rows, columns].map(|size| Term::number(size.clone()))),
            Layout::Drawn(board) => Term::call(name, [Term::Text(board.text())]),
        }
    }
}

fn fit_of(board: &Board) -> Result<Fit> {
    if board.cells.len() > MAX_CELLS { Err(too_large()) } else { Ok(Fit::new(board.rows, board.columns)) }
}

/// The dominoes that moves have placed, which only a drawing shows. Positions are equal however their cells were covered.
#[derive(Default)]
struct History(Option<Arc<[Domino]>>);

impl PartialEq for History {
    fn eq(&self, _: &History) -> bool {
        true
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl History {
    fn after(&self, before: &Board, after: &Board, player: Option<Player>) -> History {
        let covered = (0..before.cells.len()).filter(|&cell| before.cells[cell] != after.cells[cell]);
        let cells = Vec::from_iter(covered.map(|cell| (cell / before.columns, cell % before.columns)));
        let earlier = self.0.iter().flat_map(|dominoes| dominoes.iter().copied());
        History(Some(earlier.chain(cells.try_into().ok().map(|cells| (cells, player))).collect()))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct GridPosition<G, const N: usize> {
    game: G,
    layout: Layout,
    history: History,
}

pub(crate) fn position<G: GridGame<N>, const N: usize>(game: G, layout: Layout) -> Game {
    Game::position(GridPosition { game, layout, history: History::default() })
}

impl<G: GridGame<N>, const N: usize> GridPosition<G, N> {
    fn rules<B: Bits>(&self, fit: Fit) -> Grid<G, B, N> {
        Grid { game: self.game, frame: Frame::new(fit.rows, fit.stride) }
    }

    fn planes_of(letter: char) -> [bool; N] {
        G::LETTERS.iter().find(|known| known.0 == letter).map_or([false; N], |known| known.1)
    }

    fn letter_for(planes: [bool; N]) -> char {
        G::LETTERS.iter().find(|known| known.1 == planes).map_or('#', |known| known.0)
    }

    fn load<B: Bits>(board: &Board, fit: Fit) -> [B; N] {
        std::array::from_fn(|plane| {
            let cells = (0..board.cells.len()).filter(|&cell| Self::planes_of(board.cells[cell])[plane]);
            B::from_indices(cells.map(|cell| fit.bit(board.columns, cell)))
        })
    }

    /// The sign that a board has once it is in its frame.
    fn sign_in_frame(fit: Fit) -> Sign {
        if fit.transposed { G::TRANSPOSED_SIGN } else { Sign::Plus }
    }

    fn solve(&self, engine: &Engine, board: &Board, proof: Proof) -> Result<PackedValue> {
        let fit = fit_of(board)?;
        let value = with_narrowest!(fit.bits(), B => native::solve(engine, &self.rules::<B>(fit), &Self::load(board, fit), proof))?;
        Ok(engine.values.packed_signed(Self::sign_in_frame(fit), value)?)
    }

    fn regions(board: &Board, budget: &Budget) -> Result<Vec<Board>> {
        let is_wall = |letter| Self::planes_of(letter) == [false; N];
        Ok(board.regions(is_wall, G::REACH, Self::letter_for([false; N]), budget)?)
    }

    fn by_theorem(&self) -> Option<Integer> {
        match &self.layout {
            Layout::Empty(rows, columns) => G::rectangle(rows, columns),
            Layout::Drawn(_) => None,
        }
    }
}

impl<G: GridGame<N>, const N: usize> State for GridPosition<G, N> {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.layout.term(G::NAME))
    }

    fn moves(&self, engine: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        let board = self.layout.board(engine.budget())?;
        let (fit, mut options) = (fit_of(&board)?, Vec::new());
        with_narrowest!(fit.bits(), B => {
            native::each_move(engine, &self.rules::<B>(fit), &Self::load(&board, fit), player.under(Self::sign_in_frame(fit)), |planes: [B; N]| {
                let letter = |cell| Self::letter_for(planes.each_ref().map(|plane| plane.has(fit.bit(board.columns, cell))));
                let after = Board { cells: (0..board.cells.len()).map(letter).collect(), ..*board };
                let owner = Some(player).filter(|_| !G::IMPARTIAL);
                let history = if N == 1 { self.history.after(&board, &after, owner) } else { History::default() };
                options.push(Game::position(GridPosition { game: self.game, layout: Layout::Drawn(after), history }));
                Ok(moves::allow_options(engine, options.len())?)
            })
        })?;
        moves.add_options(options)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(G::IMPARTIAL))
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(self.layout.board(engine.budget())?.diagram()))
    }

    fn look(&self) -> Look {
        let negation = if G::TRANSPOSED_SIGN == Sign::Minus { Negation::Transpose } else { G::NEGATION };
        Look { negation: Some(negation), dominoes: self.history.0.clone().unwrap_or_default(), ..Look::default() }
    }

    fn theorems(&self) -> Option<&dyn Theorems> {
        Some(self)
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }

    fn analysis(&self, engine: &Engine) -> Result<Option<Box<dyn Analysis>>> {
        let Some(rules) = library::built_in_rules(engine, G::NAME)? else { return Ok(None) };
        let game = rules.on_board(engine, self.layout.board(engine.budget())?.into_owned())?;
        game.analysis(engine)
    }
}

impl<G: GridGame<N>, const N: usize> Theorems for GridPosition<G, N> {
    fn division(&self, engine: &Engine) -> Result<Option<(Division, Vec<Game>)>> {
        let Layout::Drawn(board) = &self.layout else { return Ok(None) };
        let regions = Self::regions(board, engine.budget())?.into_iter();
        Ok(Some((Division::Regions, regions.map(|region| position(self.game, Layout::Drawn(region))).collect())))
    }
}

impl<G: GridGame<N>, const N: usize> Solvable for GridPosition<G, N> {
    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        if let Some(integer) = self.by_theorem() {
            return Ok(engine.values.number(integer)?.into());
        }
        let board = self.layout.board(engine.budget())?;
        if board.cells.len() <= 64 {
            return self.solve(engine, &board, proof);
        }
        // The regions of a large board may each fit a narrower frame.
        Self::regions(&board, engine.budget())?.iter().try_fold(PackedValue::ZERO, |total, region| {
            Ok(engine.values.add_packed(total, self.solve(engine, region, proof)?)?)
        })
    }

    fn search_class(&self) -> Option<SearchClass> {
        let (rows, columns) = self.layout.extent().filter(|_| self.by_theorem().is_none())?;
        let size = match &self.layout {
            Layout::Empty(..) => rows * columns,
            Layout::Drawn(board) => board.cells.iter().filter(|&&letter| Self::planes_of(letter) != [false; N]).count(),
        };
        Some(SearchClass { size, key: hash_of(&(G::NAME, Fit::new(rows, columns).stride)) })
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        let mut boards = Vec::new();
        for (part, sign) in parts {
            let Some(part) = part.as_position::<Self>() else { return Ok(None) };
            let board = part.layout.board(engine.budget())?;
            let fit = fit_of(&board)?;
            boards.push((fit, board, Self::sign_in_frame(fit) * *sign));
        }
        let Some(largest) = boards.iter().map(|board| board.0).max_by_key(|fit| fit.rows) else { return Ok(None) };
        if boards.iter().any(|board| board.0.stride != largest.stride) {
            return Ok(None);
        }
        with_narrowest!(largest.bits(), B => {
            let parts: Vec<_> = boards.iter().map(|(fit, board, sign)| (Self::load::<B>(board, *fit), *sign)).collect();
            native::search(engine, &self.rules::<B>(largest), &parts, rest, first).map(Some)
        })
    }
}
