//! The onside and the offside of a loopy game, by sidling.
//!
//! Take the onside; for the offside, exchange the players and reverse the order. A graph is a system of equations, one
//! `G = {G^L | G^R}` for each node. By the sidling theorem the onsides are its greatest solution: they satisfy it, and
//! any games `X` with `X <= {X^L | X^R}` at every node lie below them. So start with `on` for each node, and put the
//! approximations into the equations again and again. If a round makes no node smaller, the approximations lie below
//! the onsides. They have always lain above, so they are the onsides.
//!
//! The strongly connected components are solved one at a time, each after all that it leads to. Within one, only some
//! moves are *cut*, that is, sent to the previous round's approximation: those of one player that lie on an alternating
//! cycle. Every such cycle has moves of both players, so what remains is a stopper. Its other loops stay, and are
//! exact: `over = {0|over}` needs one round, where plain sidling gives `on`, 1, `1/2`, `1/4`, … for ever.
//!
//! If the rounds do not settle, a *leap* guesses their limit. A guess is taken only if the order of loopy games proves
//! it to lie above the onside. If that fails too, the other player's moves are cut instead. After that the search gives
//! up. Some sides equal no stopper, but giving up does not prove this of one.
//!
//! Invariants:
//!
//! 1. Every approximation is a stopper, so `Stoppers` may compare and simplify it.
//! 2. Every approximation is at least as good for the favoured player as the side of its node.
//! 3. `images` holds the exact sides of the components that are done, and nothing else.
//!
//! For example, let `A = {0|B}` and `B = {A|0}`. For the onside, cut Left's move from `B` to `A`. The first round has
//! `B = {on|0}` and `A = {0|B} = 1`. The second has `B = {1|0}` and `A = 1`, and the third changes nothing. So the
//! onside of `A` is 1. Its offside is `{0|-1}`.

use super::components::components;
use super::graph::{GameGraph, GraphBuilder, Node};
use super::pruning::pruned;
use super::stopper::Stoppers;
use super::summands::Summands;
use super::translation::without_large_number;
use super::{Sided, Smith, Vertex, constant, smith};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::table::{Map, SharedMap};
use crate::engine::Engine;
use crate::form::Game;
use crate::value::{ByPlayer, Player, Value};

/// Rounds of sidling beyond two for each node of a component. After those, the limit is guessed, up to so many times.
const SPARE_ROUNDS: usize = 12;
const LEAPS: usize = 3;
const SMALL_GRAPH: u64 = 64;

/// Among the stoppers, `on` and `off` for the onside, and the other way round for the offside.
const TOP: Node = Node::Loopy(0);
const BOTTOM: Node = Node::Loopy(1);

type Images = Map<usize, Node>;

struct Sidling<'a> {
    engine: &'a Engine,
    side: Player,
    graph: &'a GameGraph,
    stoppers: Stoppers<'a>,
    /// For each node of `graph` that is done, its side among the stoppers.
    images: Images,
}

impl Sidling<'_> {
    /// Copies a component among the stoppers, except that the moves which are `cut` lead to the `previous` copy.
    fn copy(
        &mut self,
        members: &[usize],
        previous: &Images,
        cut: &dyn Fn(usize, Player, usize) -> bool,
    ) -> Result<Images> {
        let first = self.stoppers.graph.options.len();
        let copies: Images = members.iter().copied().zip((first..).map(Node::Loopy)).collect();
        for &from in members {
            let image = |player, node: Node| match node.index() {
                None => node,
                Some(to) if !copies.contains_key(&to) => self.images[&to],
                Some(to) if cut(from, player, to) => previous.get(&to).copied().unwrap_or(TOP),
                Some(to) => copies[&to],
            };
            let options = ByPlayer::new(|player| {
                self.graph.options[from][player].iter().map(|&node| image(player, node)).collect()
            });
            self.stoppers.graph.options.push(options);
        }
        debug_assert!(!has_alternating_cycle(&self.stoppers.graph, first), "an approximation is a stopper");
        (first..first + members.len()).try_for_each(|index| self.stoppers.simplify(index))?;
        Ok(copies)
    }

    /// The sides of one component's members, or `None` if the rounds and leaps do not settle with these moves cut.
    fn sidle(&mut self, members: &[usize], cut: &dyn Fn(usize, Player, usize) -> bool) -> Result<Option<Images>> {
        debug_assert!(members.iter().all(|member| !self.images.contains_key(member)));
        let mut previous = self.copy(members, &Map::default(), cut)?;
        let is_cut = |&from: &usize| {
            Player::BOTH.iter().any(|&player| {
                self.graph.options[from][player].iter().any(|node| node.index().is_some_and(|to| cut(from, player, to)))
            })
        };
        if !members.iter().any(is_cut) {
            return Ok(Some(previous));
        }
        for _ in 0..LEAPS {
            let mut rounds = Vec::new();
            for _ in 0..2 * members.len() + SPARE_ROUNDS {
                let next = self.copy(members, &previous, cut)?;
                if self.unsettled(members, &previous, &next)?.is_empty() {
                    return Ok(Some(previous));
                }
                rounds.push(std::mem::replace(&mut previous, next));
            }
            rounds.drain(..rounds.len() / 2);
            if !self.leap(members, &rounds, &mut previous)? {
                break;
            }
        }
        Ok(None)
    }

    /// The members that a round has made worse for the favoured player.
    fn unsettled(&mut self, members: &[usize], before: &Images, after: &Images) -> Result<Vec<usize>> {
        let mut unsettled = Vec::new();
        for member in members {
            if !self.stoppers.as_good(self.side, after[member], before[member])? {
                unsettled.push(*member);
            }
        }
        Ok(unsettled)
    }

    /// Guesses where endless rounds are heading: to the far extreme, or to the latest round with its own past folded
    /// into it, as `{0|1/2}` and `{0|1/4}` head for `{0|pass}`. A guess is only taken if it is proved to bound the side.
    fn leap(&mut self, members: &[usize], rounds: &[Images], latest: &mut Images) -> Result<bool> {
        let moving = self.unsettled(members, &rounds[0], latest)?;
        let stoppers = &mut self.stoppers.graph;
        let (first, mut folded) = (stoppers.options.len(), Map::default());
        for round in rounds.iter().chain([&*latest]) {
            folded.extend(moving.iter().zip(first..).map(|(member, index)| (round[member], Node::Loopy(index))));
        }
        for index in moving.iter().filter_map(|member| latest[member].index()) {
            let fold = |side: Vec<Node>| side.iter().map(|node| *folded.get(node).unwrap_or(node)).collect();
            stoppers.options.push(stoppers.options[index].clone().map(fold));
        }
        if !stoppers.holds_only_stoppers(self.engine)? || stoppers.options.len() != first + moving.len() {
            stoppers.options.truncate(first);
        }
        let (mut both, offset) = (self.graph.clone(), self.graph.options.len());
        let moved = |node: Node| node.index().map_or(node, |index| Node::Loopy(offset + index));
        both.options.extend(
            stoppers.options.iter().map(|options| options.clone().map(|side| side.into_iter().map(moved).collect())),
        );
        let (count, mut has_leapt) = (stoppers.options.len(), false);
        for (&member, index) in moving.iter().zip(first..) {
            for guess in [BOTTOM].into_iter().chain((index < count).then_some(Node::Loopy(index))) {
                let (greater, lesser) =
                    self.side.pick((moved(guess), Node::Loopy(member)), (Node::Loopy(member), moved(guess)));
                if both.side_at_least(self.engine, self.side, greater, lesser)? {
                    latest.insert(member, guess);
                    has_leapt = true;
                    break;
                }
            }
        }
        (first..count).try_for_each(|index| self.stoppers.simplify(index)).map(|()| has_leapt)
    }

    fn finish(mut self, root: Node) -> Result<Option<Game>> {
        let alternates = self.graph.alternation(self.engine)?;
        'components: for members in self.graph.components(self.engine)? {
            for mover in [self.side, self.side.opponent()] {
                if let Some(images) =
                    self.sidle(&members, &|from, player, to| player == mover && alternates(from, player, to))?
                {
                    for member in members {
                        let image = self.stoppers.representative(images[&member])?;
                        self.images.insert(member, image);
                    }
                    continue 'components;
                }
            }
            return Ok(None);
        }
        self.stoppers.graph.form(self.engine, root.index().map_or(root, |index| self.images[&index])).map(Some)
    }
}

/// Whether the players can alternate for ever among the nodes from `first` on. It spends none of the user's budget.
fn has_alternating_cycle(graph: &GameGraph, first: usize) -> bool {
    let nodes = &graph.options[first..];
    let successors = |state: usize| {
        let options = nodes[state / 2][Player::BOTH[state % 2]].iter();
        options.filter_map(|node| Some(2 * node.index()?.checked_sub(first)? + 1 - state % 2)).collect()
    };
    components(2 * nodes.len(), successors, &Budget::default()).is_ok_and(|found| found.len() < 2 * nodes.len())
}

/// One side of a game from the graph of the whole, or `None` if sidling finds no stopper.
pub(super) fn sidled(engine: &Engine, game: &Game, side: Player) -> Result<Option<Game>> {
    let known_stoppers = engine.memory::<(), SharedMap<Game, Game>>(&());
    if let Some(stopper) = known_stoppers.get(game) {
        return Ok(Some(stopper));
    }
    let (given, mut builder) = (game, GraphBuilder::new(engine, side));
    let game = without_large_number(engine, given)?.unwrap_or(given.clone());
    let mut root = builder.add(&game)?;
    // A stopper is both its own sides.
    let is_stopper = !builder.one_sided && builder.graph.holds_only_stoppers(engine)?;
    let size = builder.graph.options.len() as u64;
    // Sidling takes far more than linear time, so two short cuts are tried that do not.
    if size > SMALL_GRAPH {
        if let Some(Smith::Finite(size)) = smith::plain_grundy(engine, &game)? {
            return Ok(Some(engine.values.nimber(size)?.to_game(engine)));
        }
        if let Some(fused) =
            engine.budget().run_slice(engine.params.fusing_steps * size, || builder.graph.form(engine, root))?
        {
            builder = GraphBuilder::new(engine, side);
            root = builder.add(&fused)?;
        }
    }
    let mut stoppers = Stoppers::new(engine);
    for (extreme, owner) in [(TOP, side), (BOTTOM, side.opponent())] {
        stoppers.graph.options.push(ByPlayer::new(|player| Vec::from_iter((player == owner).then_some(extreme))));
    }
    let found = Sidling { engine, side, graph: &builder.graph, stoppers, images: Map::default() }.finish(root)?;
    found.iter().filter(|_| is_stopper).for_each(|stopper| known_stoppers.insert(given, stopper.clone()));
    Ok(found)
}

/// One side of a game as a canonical stopper, or `None` if sidling finds none.
pub(crate) fn side(engine: &Engine, game: &Game, side: Player) -> Result<Option<Game>> {
    let summands = Summands::of(engine, game)?;
    if !summands.has_several_loopy_parts() && summands.short == Value::ZERO {
        return sidled(engine, game, side);
    }
    match summands.loopy_side(engine, side)? {
        (stopper, true) => sidled(engine, &summands.beside(engine, stopper, side)?, side),
        // A short summand cannot make a stopper of a side that is none.
        (_, false) => Ok(None),
    }
}

/// The game whose onside and offside are those of these two.
pub(super) fn with_sides(sides: ByPlayer<Game>) -> Game {
    match sides.both() {
        [onside, offside] if onside == offside => sides.left,
        [onside, offside] if *onside == constant("on") && *offside == constant("off") => constant("dud"),
        _ => Game::position(Sided(sides)),
    }
}

/// A small game with one side of this one: a stopper if there is one, and else its own graph, pruned.
fn small_side(engine: &Engine, game: &Game, favoured: Player) -> Result<Game> {
    if let Some(stopper) = side(engine, game, favoured)? {
        return Ok(stopper);
    }
    let mut builder = GraphBuilder::new(engine, favoured);
    let root = builder.add(game)?;
    pruned(engine, &builder.graph.form(engine, root)?, favoured)
}

/// A form for the value of a game, and whether it is canonical. If a side is no stopper, it has two small sides,
/// or for a sum that would be long to write so, the sum of such forms.
pub(crate) fn canonical(engine: &Engine, game: &Game) -> Result<(Game, bool)> {
    if let Some(left) = side(engine, game, Player::Left)?
        && let Some(right) = side(engine, game, Player::Right)?
    {
        return Ok((with_sides(ByPlayer { left, right }), true));
    }
    let summands = Summands::of(engine, game)?;
    if !summands.has_old_short_part(engine)? {
        let graphs = ByPlayer::try_new(|favoured| small_side(engine, game, favoured))?;
        let is_brief = |graph: &Game| graph.as_position().is_none_or(Vertex::is_brief);
        if graphs.both().into_iter().all(is_brief)
            || !summands.has_several_loopy_parts() && summands.short == Value::ZERO
        {
            return Ok((with_sides(graphs), false));
        }
    }
    let mut parts = Vec::new();
    for (part, count) in summands.loopy {
        parts.push(canonical(engine, &part)?.0.copies(count));
    }
    parts.extend((summands.short != Value::ZERO).then(|| summands.short.to_game(engine)));
    Ok((Game::sum(parts), false))
}
