//! The onside and the offside of a loopy game, by sidling.

use super::stopper::Stoppers;
use super::web::{Node, Spinner, Web};
use super::{Sided, constant};
use crate::error::Result;
use crate::game::{Engine, Game};
use crate::memo::Map;
use crate::value::{ByPlayer, Player};

/// Rounds of sidling beyond two for each node of a component. A limit that is not reached by then is taken never to be.
const SPARE_ROUNDS: usize = 12;

struct Sidler<'a> {
    engine: &'a Engine,
    side: Player,
    web: &'a Web,
    stoppers: Stoppers<'a>,
    /// For each node of `web` that is done, its side among the stoppers.
    images: Map<usize, Node>,
    /// `on` for the onside, and `off` for the offside.
    top: Node,
}

impl Sidler<'_> {
    /// Copies a component among the stoppers, except that the moves which are `cut` lead to the `previous` copy.
    fn copy(
        &mut self,
        members: &[usize],
        previous: &Map<usize, Node>,
        cut: &dyn Fn(usize, Player, usize) -> bool,
    ) -> Result<Map<usize, Node>> {
        let first = self.stoppers.web.options.len();
        let copies: Map<usize, Node> = members.iter().copied().zip((first..).map(Node::Loopy)).collect();
        for &from in members {
            let image = |player, node: Node| match node.index() {
                None => node,
                Some(to) if !copies.contains_key(&to) => self.images[&to],
                Some(to) if cut(from, player, to) => previous.get(&to).copied().unwrap_or(self.top),
                Some(to) => copies[&to],
            };
            let options = ByPlayer::new(|player| {
                self.web.options[from][player].iter().map(|&node| image(player, node)).collect()
            });
            self.stoppers.web.options.push(options);
        }
        (first..first + members.len()).try_for_each(|index| self.stoppers.simplify(index))?;
        Ok(copies)
    }

    /// The sidling theorem: a side is the extreme solution of its own equations, so start at the top and iterate.
    /// Only one player's moves on alternating cycles are iterated, which leaves loops such as that of `over` exact.
    fn sidle(
        &mut self,
        members: &[usize],
        cut: &dyn Fn(usize, Player, usize) -> bool,
    ) -> Result<Option<Map<usize, Node>>> {
        let mut previous = self.copy(members, &Map::default(), cut)?;
        let is_cut = |&from: &usize| {
            Player::BOTH.iter().any(|&player| {
                self.web.options[from][player].iter().any(|node| node.index().is_some_and(|to| cut(from, player, to)))
            })
        };
        if !members.iter().any(is_cut) {
            return Ok(Some(previous));
        }
        for _ in 0..2 * members.len() + SPARE_ROUNDS {
            let next = self.copy(members, &previous, cut)?;
            if members.iter().try_fold(true, |same, member| {
                if same { self.stoppers.as_good(self.side, next[member], previous[member]) } else { Ok(false) }
            })? {
                return Ok(Some(previous));
            }
            previous = next;
        }
        Ok(None)
    }

    fn finish(mut self, root: Node) -> Result<Option<Game>> {
        let alternates = self.web.alternation(self.engine)?;
        'components: for members in self.web.components(self.engine)? {
            for mover in [self.side, self.side.opponent()] {
                if let Some(images) =
                    self.sidle(&members, &|from, player, to| player == mover && alternates(from, player, to))?
                {
                    self.images.extend(images);
                    continue 'components;
                }
            }
            return Ok(None);
        }
        self.stoppers.web.form(self.engine, root.index().map_or(root, |index| self.images[&index])).map(Some)
    }
}

/// One side of a game as a canonical stopper, or `None` if sidling finds none.
pub(crate) fn side(engine: &Engine, game: &Game, side: Player) -> Result<Option<Game>> {
    let mut spinner = Spinner::new(engine, side);
    let root = spinner.add(game)?;
    let mut stoppers = Stoppers::new(engine);
    let top = Node::Loopy(0);
    stoppers.web.options.push(ByPlayer::new(|player| Vec::from_iter((player == side).then_some(top))));
    Sidler { engine, side, web: &spinner.web, stoppers, images: Map::default(), top }.finish(root)
}

/// A form for the value of a game, and whether it is canonical. If a side is no stopper, it is the game's own graph.
pub(crate) fn canonical(engine: &Engine, game: &Game) -> Result<(Game, bool)> {
    let mut is_canonical = true;
    let mut stoppers = ByPlayer::try_new(|favoured| side(engine, game, favoured))?;
    if stoppers.left.is_none() || stoppers.right.is_none() {
        (is_canonical, stoppers) = (false, ByPlayer::default());
    }
    let sides = ByPlayer::try_new(|favoured| match stoppers[favoured].take() {
        Some(stopper) => Ok(stopper),
        None => {
            let mut spinner = Spinner::new(engine, favoured);
            let root = spinner.add(game)?;
            spinner.web.form(engine, root)
        }
    })?;
    let form = match sides.both() {
        [onside, offside] if onside == offside => onside.clone(),
        [onside, offside] if *onside == constant("on") && *offside == constant("off") => constant("dud"),
        _ => Game::position(Sided(sides)),
    };
    Ok((form, is_canonical))
}
