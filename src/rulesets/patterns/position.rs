//! A position of a ruleset, as a form.

use super::arena::{Arena, Shape};
use super::derived::Derived;
use super::field::{Field, Sum};
use super::mirror;
use super::moves::Topology;
use super::ruleset::PatternRuleset;
use super::walk::{VOID, Walk};
use crate::base::error::{Error, Result};
use crate::base::table::{OrderedSet, hash_of};
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{
    Analysis, Change, Diagram, Game, Impartiality, Look, Moves, Pieces, SearchClass, Site, Solvable, State, Term, moves,
};
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::{Fit, MAX_CELLS, too_large};
use crate::rulesets::support::graph::Graph;
use crate::value::{PackedValue, Player, Sign, Value};
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PatternPosition {
    arena: Arc<Arena>,
    /// One for each cell, row by row, or for each vertex.
    letters: Box<[char]>,
    /// Whether it was written without its letters, which are all `.`.
    is_blank: bool,
}

fn position(arena: Arc<Arena>, letters: Vec<char>) -> Game {
    Game::position(PatternPosition { arena, letters: letters.into(), is_blank: false })
}

fn blank(arena: Arc<Arena>, sites: usize) -> Game {
    Game::position(PatternPosition { arena, letters: vec!['.'; sites].into(), is_blank: true })
}

impl PatternRuleset {
    pub fn on_board(self: &Arc<Self>, engine: &Engine, Board { rows, columns, cells }: Board) -> Result<Game> {
        Ok(position(Arena::new(engine, self, Shape::Board { rows, columns })?, cells))
    }

    pub fn on_empty_board(self: &Arc<Self>, engine: &Engine, rows: usize, columns: usize) -> Result<Game> {
        if rows.max(1).saturating_mul(columns.max(1)) > MAX_CELLS {
            return Err(too_large());
        }
        Ok(blank(Arena::new(engine, self, Shape::Board { rows, columns })?, rows * columns))
    }

    /// A mistake in the letters is blamed on argument 1.
    pub fn on_graph(self: &Arc<Self>, engine: &Engine, graph: Arc<Graph>, letters: Option<&str>) -> Result<Game> {
        let order = graph.vertices().len();
        let arena = Arena::new(engine, self, Shape::Graph(graph))?;
        let Some(text) = letters else { return Ok(blank(arena, order)) };
        let letters: Vec<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
        let error = match text.chars().position(|letter| "|/".contains(letter)) {
            Some(place) => Error::new("a graph has no rows").in_character(place),
            None if letters.len() == order => return Ok(position(arena, letters)),
            None => Error::new(format!("this has letters for {} vertices, but the graph has {order}", letters.len())),
        };
        Err(error.help("give one letter for each vertex, in order").in_argument(1))
    }
}

impl PatternPosition {
    /// There must be a letter for each cell or vertex.
    pub fn new(engine: &Engine, ruleset: &Arc<PatternRuleset>, shape: Shape, letters: Vec<char>) -> Result<Self> {
        Ok(PatternPosition { arena: Arena::new(engine, ruleset, shape)?, letters: letters.into(), is_blank: false })
    }

    /// Whether `first` wins by starting in the sum of `rest` and some positions, if those can be searched together.
    pub fn wins_first(engine: &Engine, parts: &[Oriented<Self>], rest: Value, first: Player) -> Result<Option<bool>> {
        let Some((model, _)) = parts.first() else { return Ok(None) };
        let mut fields = Vec::new();
        for (part, sign) in parts {
            if part.kind() != model.kind() {
                return Ok(None);
            }
            fields.extend(part.fields(engine)?.into_iter().map(|field| (field, *sign)));
        }
        (!fields.is_empty()).then(|| model.sum(&fields).wins_first(engine, rest, first)).transpose()
    }

    /// The sites of the move that leaves the letters `after`: the cells or vertices that its walks cover and change.
    /// What it spreads to is left out. If it changes nothing else, then all that it covers are its sites.
    fn sites(&self, after: &[char], covered: &mut dyn Iterator<Item = usize>) -> Vec<Site> {
        let site = |index: usize| match &self.arena.shape {
            Shape::Board { columns, .. } => Site::Cell(index / columns, index % columns),
            Shape::Graph(graph) => Site::Vertex(graph.vertices()[index]),
        };
        let change = |index| Change { site: site(index), old: self.letters[index], new: after[index] };
        let mut changes = Vec::from_iter(OrderedSet::from_iter(covered).into_iter().map(change));
        if changes.iter().any(|change| change.old != change.new) {
            changes.retain(|change| change.old != change.new);
        }
        Change::sites(changes)
    }

    /// A graph's letters are one row.
    pub fn board(&self) -> Board {
        let (rows, columns) = if let Shape::Board { rows, columns } = self.arena.shape {
            (rows, columns)
        } else {
            (1, self.letters.len())
        };
        Board { rows, columns, cells: self.letters.to_vec() }
    }

    /// Positions can be searched together if this is the same for them. Flat boards need only lie alike in a frame.
    fn kind(&self) -> (&Arc<Derived>, Option<&Shape>, (bool, usize)) {
        let Arena { derived, shape, .. } = &*self.arena;
        match *shape {
            Shape::Board { rows, columns } if derived.moves.topology == Topology::Plane => {
                let Fit { transposed, stride, .. } = Fit::new(rows, columns);
                (derived, None, (transposed, stride))
            }
            _ => (derived, Some(shape), (false, 0)),
        }
    }

    /// In merged codes. A large board comes in parts.
    fn fields(&self, engine: &Engine) -> Result<Vec<Field>> {
        let field = self.arena.derived.codes(&self.board());
        match self.arena.shape {
            _ if self.letters.is_empty() => Ok(Vec::new()),
            Shape::Board { .. } => field.parts(engine, &self.arena.derived),
            Shape::Graph(_) => Ok(vec![field]),
        }
    }

    fn sum(&self, fields: &[Oriented<Field>]) -> Sum<'_> {
        match &self.arena.shape {
            Shape::Board { .. } => Sum::on_boards(&self.arena.derived, fields),
            Shape::Graph(graph) => Sum::on_graph(&self.arena.derived, graph, fields),
        }
    }
}

impl State for PatternPosition {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.arena.ruleset.term().applied_to(match &self.arena.shape {
            &Shape::Board { rows, columns } if self.is_blank => vec![Term::number(rows), Term::number(columns)],
            Shape::Board { .. } => vec![Term::Text(self.board().text())],
            Shape::Graph(graph) if self.is_blank => vec![graph.term()],
            Shape::Graph(graph) => vec![graph.term(), Term::Text(self.letters.iter().collect())],
        }))
    }

    fn moves(&self, engine: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        // Many walks may make the same move.
        let mut distinct = OrderedSet::default();
        self.arena.each_move(&self.board(), player, engine.budget(), &mut |after, covered| {
            let sites = if moves.wants_sites() { self.sites(&after.cells, covered) } else { Vec::new() };
            distinct.insert((after.cells.clone(), sites));
            engine.budget().spend(32)?;
            Ok(moves::allow_options(engine, distinct.len())?)
        })?;
        distinct.into_iter().try_for_each(|(letters, sites)| {
            moves.add(PatternPosition { arena: self.arena.clone(), letters: letters.into(), is_blank: false }, sites)
        })
    }

    fn always_ends(&self) -> bool {
        self.arena.derived.always_ends
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(self.arena.derived.moves.is_impartial()))
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(match &self.arena.shape {
            Shape::Board { .. } => self.board().diagram(),
            Shape::Graph(graph) => graph.diagram(|rank| Some(self.letters[rank]).filter(|&letter| letter != '.')),
        }))
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }

    fn look(&self) -> Look {
        let letters = self.arena.ruleset.sides.all().flat_map(|rule| rule.letters()).collect();
        Look { letters: Some(letters), ..Look::default() }
    }

    fn analysis(&self, _: &Engine) -> Result<Option<Box<dyn Analysis>>> {
        Ok(Some(Box::new(self.clone())))
    }
}

impl Solvable for PatternPosition {
    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        self.fields(engine)?.into_iter().try_fold(PackedValue::ZERO, |total, field| {
            Ok(engine.values.add_packed(total, self.sum(&[(field, Sign::Plus)]).value(engine, proof)?)?)
        })
    }

    fn search_class(&self) -> Option<SearchClass> {
        let size = self.letters.iter().filter(|&&letter| self.arena.derived.reads(letter)).count();
        Some(SearchClass { size, key: hash_of(&self.kind()) })
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        let own = |(part, sign): &Oriented<Game>| Some((part.as_position::<Self>()?.clone(), *sign));
        let positions: Option<Vec<_>> = parts.iter().map(own).collect();
        positions.map_or(Ok(None), |positions| PatternPosition::wins_first(engine, &positions, rest, first))
    }
}

impl Analysis for PatternPosition {
    fn pieces(&self, engine: &Engine) -> Result<Pieces> {
        let mut pieces = Pieces::new();
        for field in self.fields(engine)? {
            pieces.extend(self.sum(&[(field, Sign::Plus)]).pieces(engine)?);
        }
        Ok(pieces)
    }

    /// If every move puts a cell out of play, there are no more moves than cells.
    fn most_moves(&self) -> Option<usize> {
        let voids =
            |walk: &Walk| walk.unrepeated().any(|cell| cell.outcomes().all(|(old, new)| old != VOID && new == VOID));
        let derived = &self.arena.derived;
        let is_bounded =
            derived.moves.all().all(|whole| whole.stages.iter().any(|stage| stage.walks.iter().all(voids)));
        let in_play = || derived.codes(&self.board()).cells.iter().filter(|&&code| code != VOID).count();
        is_bounded.then(in_play)
    }

    fn has_mirror_strategy(&self, engine: &Engine, player: Player) -> Result<bool> {
        let Arena { derived, surface, .. } = &*self.arena;
        let field = derived.codes(&self.board());
        Ok(mirror::has_strategy(derived, surface, &field, player, engine.budget())?)
    }

    fn impartial_variant(&self, engine: &Engine) -> Result<Game> {
        let ruleset = Arc::new(self.arena.ruleset.impartial_variant());
        PatternPosition::new(engine, &ruleset, self.arena.shape.clone(), self.letters.to_vec()).map(Game::position)
    }
}
