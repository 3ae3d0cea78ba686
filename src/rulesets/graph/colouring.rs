//! Col, Snort and Node Kayles: the games in which taking a vertex closes its neighbours to one player or both.

use crate::base::error::{Error, Result};
use crate::base::table::{SharedMap, hash_of};
use crate::engine::{Engine, Oriented, Parts, Proof, Shares};
use crate::form::{Diagram, Game, Impartiality, Position, SearchClass, Term};
use crate::rulesets::grid::planes_of;
use crate::rulesets::support::bits::{Bits, with_narrowest};
use crate::rulesets::support::frame::union;
use crate::rulesets::support::graph::Graph;
use crate::rulesets::support::native::{NativeRules, Visit};
use crate::value::{PackedValue, Player, Value};
use smallvec::{SmallVec, smallvec};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Rows of bits for more vertices than this would not fit in memory.
const MAX_VERTICES: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ColouringGame {
    /// Neighbours may not have the same colour.
    Col,
    /// Neighbours may not have different colours.
    Snort,
    /// Neighbours may not both be taken.
    NodeKayles,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    pub kind: ColouringGame,
    pub graph: Arc<Graph>,
    /// For each vertex in order, who has taken it.
    pub owners: Vec<Option<Player>>,
}

impl Colouring {
    /// Refuses colours that no play could have made.
    pub fn check(&self) -> Result<()> {
        let owner = |vertex| self.owners[self.graph.rank(vertex)?];
        let (same, rule) = match self.kind {
            ColouringGame::Col => (true, "the same colour, which Col forbids"),
            _ => (false, "different colours, which Snort forbids"),
        };
        let clashes = |&[a, b]: &[usize; 2]| a != b && owner(a).zip(owner(b)).is_some_and(|(a, b)| (a == b) == same);
        self.graph.edges().iter().map(|edge| edge.ends).find(clashes).map_or(Ok(()), |[a, b]| {
            Err(Error::new(format!("vertices {a} and {b} are neighbours and have {rule}"))
                .help("write `.` for one of them"))
        })
    }
}

/// A part written out under a numbering of its own.
type Certificate = SmallVec<[u8; 48]>;

/// The rules on one graph. A position is the vertices open to Left and those open to Right.
#[derive(Clone)]
struct OnGraph<B> {
    kind: ColouringGame,
    neighbours: Arc<[B]>,
    /// For each shape, the first part that was seen to have it.
    classes: Arc<SharedMap<Certificate, [B; 2]>>,
}

impl<B: Bits> PartialEq for OnGraph<B> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.neighbours) == (other.kind, &other.neighbours)
    }
}

impl<B: Bits> Eq for OnGraph<B> {}

impl<B: Bits> Hash for OnGraph<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, &self.neighbours).hash(state);
    }
}

impl<B: Bits> OnGraph<B> {
    #[inline]
    fn take(&self, [left, right]: &[B; 2], player: Player, vertex: usize) -> [B; 2] {
        let (own, others) = player.pick((left, right), (right, left));
        let (itself, closed) = (B::bit(vertex), B::bit(vertex) | &self.neighbours[vertex]);
        let own = own.without(if self.kind == ColouringGame::Snort { &itself } else { &closed });
        planes_of(player, own, others.without(if self.kind == ColouringGame::Col { &itself } else { &closed }))
    }

    /// The neighbours that a move at `vertex` can still affect, or be affected by.
    #[inline]
    fn links(&self, open: &[B; 2], vertex: usize) -> B {
        let crossed = usize::from(self.kind == ColouringGame::Snort);
        let affected =
            |plane: usize| if open[plane].has(vertex) { open[plane ^ crossed].clone() } else { B::default() };
        (affected(0) | &affected(1)) & &self.neighbours[vertex]
    }

    /// Numbers a connected part breadth first, breaking ties by what lies within three steps, and writes it out.
    /// Equal shapes are always isomorphic. The converse can fail for very regular graphs, which costs only time.
    fn shape(&self, open: &[B; 2]) -> Certificate {
        let vertices: SmallVec<[usize; 32]> = union(open).indices().collect();
        let mut ranks: SmallVec<[u16; 64]> = smallvec![0; self.neighbours.len()];
        vertices.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank as u16);
        let (mut links, mut starts) = (SmallVec::<[u16; 128]>::new(), SmallVec::<[usize; 33]>::from_slice(&[0]));
        for &vertex in &vertices {
            links.extend(self.links(open, vertex).indices().map(|near| ranks[near]));
            starts.push(links.len());
        }
        let tint = |rank: usize| u8::from(open[0].has(vertices[rank])) + 2 * u8::from(open[1].has(vertices[rank]));
        let stir = |word: u32| (word ^ word >> 15).wrapping_mul(0x2C1B_3C6D).rotate_left(13);
        let mut colours: SmallVec<[u32; 32]> = (0..vertices.len()).map(|rank| stir(u32::from(tint(rank)))).collect();
        for _ in 0..3 {
            let around = |rank: usize| {
                links[starts[rank]..starts[rank + 1]]
                    .iter()
                    .fold(0_u32, |total, &near| total.wrapping_add(colours[near as usize]))
            };
            colours = (0..vertices.len()).map(|rank| stir(stir(colours[rank]) ^ around(rank))).collect();
        }
        let seed =
            (0..vertices.len()).min_by_key(|&rank| (starts[rank + 1] - starts[rank], colours[rank])).unwrap_or(0);
        let (mut order, mut numbers): (SmallVec<[u16; 32]>, SmallVec<[u16; 32]>) =
            (smallvec![seed as u16], smallvec![u16::MAX; vertices.len()]);
        numbers[seed] = 0;
        let mut shape = Certificate::new();
        for number in 0..vertices.len() {
            let rank = order[number] as usize;
            let near = &mut links[starts[rank]..starts[rank + 1]];
            near.sort_unstable_by_key(|&near| (numbers[near as usize], colours[near as usize]));
            // A byte from 252 up starts a vertex, and the others list its later neighbours, in base 126.
            shape.push(252 + tint(rank));
            for &near in near.iter() {
                if numbers[near as usize] == u16::MAX {
                    numbers[near as usize] = order.len() as u16;
                    order.push(near);
                }
                let mut gap = (numbers[near as usize] as usize).saturating_sub(number);
                while gap > 0 {
                    shape.push((gap % 126) as u8 + if gap >= 126 { 126 } else { 0 });
                    gap /= 126;
                }
            }
        }
        shape
    }
}

impl<B: Bits> NativeRules for OnGraph<B> {
    type Position = [B; 2];

    fn is_impartial(&self) -> bool {
        self.kind == ColouringGame::NodeKayles
    }

    #[inline]
    fn moves(&self, open: &[B; 2], player: Player, mut visit: impl Visit<[B; 2]>) -> Result<()> {
        open[player as usize].clone().indices().try_for_each(|vertex| visit(self.take(open, player, vertex)))
    }

    #[inline]
    fn split(&self, open: [B; 2], parts: &mut Parts<[B; 2]>) {
        let mut rest = union(&open);
        while !rest.is_empty() {
            let seed = rest.first();
            let (mut part, mut frontier) = (B::bit(seed), B::bit(seed));
            while !frontier.is_empty() {
                let found = self.links(&open, frontier.first()).without(&part);
                frontier.drop_first();
                (part, frontier) = (part | &found, frontier | &found);
            }
            rest = rest ^ &part;
            match (part == B::bit(seed), open[0].has(seed), open[1].has(seed)) {
                (false, ..) => parts.push(open.each_ref().map(|plane| plane.and(&part))),
                (true, true, true) => parts.add_nimber(1),
                (true, left, _) => parts.integer += if left { 1 } else { -1 },
            }
        }
    }

    fn normalise(&self, part: &[B; 2]) -> Oriented<[B; 2]> {
        let recoloured = [part[1].clone(), part[0].clone()];
        let seen_by = |left: Player| (self.shape(left.pick(part, &recoloured)), left);
        let (shape, left) = match Player::favoured_by(part[0].count().cmp(&part[1].count())) {
            None if part[0] != part[1] => seen_by(Player::Left).min(seen_by(Player::Right)),
            ahead => seen_by(ahead.unwrap_or(Player::Left)),
        };
        (
            self.classes
                .update(&shape, |first| first.get_or_insert_with(|| left.pick(part, &recoloured).clone()).clone()),
            left,
        )
    }

    fn size(&self, part: &[B; 2]) -> Result<usize> {
        Ok(union(part).count())
    }

    #[inline]
    fn mobility(&self, part: &[B; 2], player: Player) -> Result<usize> {
        Ok(part[player as usize].count())
    }

    fn shares(&self, _: &[B; 2]) -> Shares {
        Shares { outcome: 1.0, ..Shares::FEW_POSITIONS }
    }

    fn steps_per_move(&self, part: &[B; 2]) -> usize {
        union(part).count().pow(2) / 1024 + 16
    }
}

impl Colouring {
    fn on_graph<B: Bits>(&self, engine: &Engine) -> Result<(OnGraph<B>, [B; 2])> {
        if self.owners.len() > MAX_VERTICES {
            return Err(Error::new("this graph is too large to play on: the limit is 16,384 vertices"));
        }
        let mut neighbours = vec![B::default(); self.owners.len()];
        for ([a, b], _) in self.graph.ranked_edges().filter(|([a, b], _)| a != b) {
            engine.budget().spend(self.owners.len() / 64 + 1)?;
            (neighbours[a], neighbours[b]) = (B::bit(b) | &neighbours[a], B::bit(a) | &neighbours[b]);
        }
        let neighbours: Arc<[B]> = neighbours.into();
        let rules = OnGraph { kind: self.kind, classes: engine.memory(&(self.kind, neighbours.clone())), neighbours };
        let taken = self.owners.iter().enumerate().filter_map(|(vertex, owner)| Some((vertex, (*owner)?)));
        let open = taken.fold([(); 2].map(|()| B::from_indices(0..self.owners.len())), |open, (vertex, owner)| {
            rules.take(&open, owner, vertex)
        });
        Ok((rules, open))
    }

    fn after(&self, player: Player, rank: usize) -> Colouring {
        if self.kind != ColouringGame::NodeKayles {
            let mut after = self.clone();
            after.owners[rank] = Some(player);
            return after;
        }
        let taken = self.graph.vertices()[rank];
        let neighbours = self.graph.neighbours(taken);
        let graph = self.graph.induced(|vertex| vertex != taken && neighbours.binary_search(&vertex).is_err());
        Colouring { kind: self.kind, owners: vec![None; graph.vertices().len()], graph: Arc::new(graph) }
    }
}

impl Position for Colouring {
    fn term(&self, _: &Engine) -> Result<Term> {
        let name = match self.kind {
            ColouringGame::Col => "col",
            ColouringGame::Snort => "snort",
            ColouringGame::NodeKayles => "node_kayles",
        };
        let letters = self.owners.iter().map(|owner| owner.map_or('.', |owner| owner.pick('L', 'R')));
        let colours = self.owners.iter().any(Option::is_some).then(|| Term::Text(letters.collect()));
        Ok(Term::call(name, [self.graph.term()].into_iter().chain(colours)))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        let mut open: Vec<bool> = self.owners.iter().map(Option::is_none).collect();
        let hostile = Some(if self.kind == ColouringGame::Col { player } else { player.opponent() });
        for ([a, b], _) in self.graph.ranked_edges() {
            open[a] &= self.owners[b] != hostile;
            open[b] &= self.owners[a] != hostile;
        }
        let take = |rank| {
            engine
                .budget()
                .spend(open.len() + self.graph.edges().len())
                .map(|()| Game::position(self.after(player, rank)))
        };
        Ok((0..open.len()).filter(|&rank| open[rank]).map(take).collect::<Result<_, _>>()?)
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        with_narrowest!(self.owners.len(), B => {
            let (rules, open) = self.on_graph::<B>(engine)?;
            engine.solve(&rules, &open, proof)
        })
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(self.kind == ColouringGame::NodeKayles))
    }

    fn search_class(&self) -> Option<SearchClass> {
        Some(SearchClass { size: self.owners.len(), key: hash_of(&(self.kind, &self.graph)) })
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        with_narrowest!(self.owners.len(), B => {
            let mut positions = Vec::new();
            for (part, left) in parts {
                let is_alike = |part: &&Colouring| (part.kind, &part.graph) == (self.kind, &self.graph);
                let Some(part) = part.as_position().filter(is_alike) else { return Ok(None) };
                positions.push((part.on_graph::<B>(engine)?.1, *left));
            }
            engine.search(&self.on_graph::<B>(engine)?.0, &positions, rest, first).map(Some)
        })
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(self.graph.diagram(|rank| self.owners[rank].map(|owner| owner.pick('L', 'R')))))
    }
}
