//! Loopy forms: graphs written with `pass` and labels, and games given by their two sides.

use crate::base::error::{Error, Result};
use crate::base::number::Dyadic;
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::hash_of;
use crate::engine::{Engine, Proof};
use crate::form::{Game, Moves, NO_SITES, Solvable, State, Term};
use crate::value::{ByPlayer, PackedValue, Player};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const BRIEF_OPTIONS: usize = 300;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Vertex(usize),
    /// A game that never leads back into the graph.
    Exit(Game),
}

#[derive(PartialEq, Eq)]
struct WrittenGraph {
    hash: u64,
    options: Vec<ByPlayer<Vec<Link>>>,
}

/// A vertex of a graph in which every vertex leads to a cycle.
#[derive(PartialEq, Eq)]
pub(crate) struct Vertex {
    graph: Arc<WrittenGraph>,
    index: usize,
}

impl Hash for Vertex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.graph.hash, self.index).hash(state);
    }
}

/// The one-vertex game with at most one way out for each player, in which the given players may pass.
fn single(exits: ByPlayer<Option<Game>>, passers: &[Player]) -> Game {
    let side = |player| {
        exits[player]
            .clone()
            .map(Link::Exit)
            .into_iter()
            .chain(passers.contains(&player).then_some(Link::Vertex(0)))
            .collect()
    };
    Vertex::first_of(vec![ByPlayer::new(side)])
}

/// `on`, `off`, `over`, `under`, `upon` or `dud`.
pub(crate) fn constant(name: &str) -> Game {
    let exits = |left, right| ByPlayer { left, right };
    match name {
        "on" => single(exits(None, None), &[Player::Left]),
        "off" => single(exits(None, None), &[Player::Right]),
        "over" => single(exits(Some(Game::zero()), None), &[Player::Right]),
        "under" => single(exits(None, Some(Game::zero())), &[Player::Left]),
        "upon" => single(exits(None, Some(Game::star())), &[Player::Left]),
        _ => single(exits(None, None), &Player::BOTH),
    }
}

impl Vertex {
    pub fn first_of(options: Vec<ByPlayer<Vec<Link>>>) -> Game {
        Vertex::of(options, 0)
    }

    pub fn of(options: Vec<ByPlayer<Vec<Link>>>, index: usize) -> Game {
        Game::position(Vertex { graph: Arc::new(WrittenGraph { hash: hash_of(&options), options }), index })
    }

    /// The options of every vertex, and which one this is.
    pub fn in_graph(&self) -> (&[ByPlayer<Vec<Link>>], usize) {
        (&self.graph.options, self.index)
    }

    /// Whether its brackets would fit in a few lines. A vertex is written out once for each path to it.
    pub(super) fn is_brief(&self) -> bool {
        self.room_after(self.index, &mut Vec::new(), BRIEF_OPTIONS).is_some()
    }

    fn room_after(&self, vertex: usize, open: &mut Vec<usize>, mut room: usize) -> Option<usize> {
        open.push(vertex);
        for link in self.graph.options[vertex].both().into_iter().flatten() {
            room = room.checked_sub(1)?;
            if let &Link::Vertex(next) = link
                && !open.contains(&next)
            {
                room = self.room_after(next, open, room)?;
            }
        }
        open.pop();
        Some(room)
    }
}

/// Writes a graph as nested brackets.
struct Unfolding<'a> {
    engine: &'a Engine,
    graph: &'a WrittenGraph,
    /// The vertices whose brackets are open, each with its label once something refers to it.
    open: Vec<(usize, Option<String>)>,
    labels: usize,
}

impl Unfolding<'_> {
    fn number(&self, link: &Link) -> Option<&Dyadic> {
        let Link::Exit(game) = link else { return None };
        self.engine.values.as_number(game.as_value()?)
    }

    fn name(&self, vertex: usize) -> Option<Term> {
        let (options, pass) = (&self.graph.options[vertex], Link::Vertex(vertex));
        let (zero, star) = (Link::Exit(Game::zero()), Link::Exit(Game::star()));
        Player::BOTH.into_iter().find_map(|player| {
            let word = |for_left: &str, for_right| Some(Term::Word(player.pick(for_left, for_right).into()));
            match (&options[player][..], &options[player.opponent()][..]) {
                ([own], []) if *own == pass => word("on", "off"),
                ([own], [others]) if *own == pass && *others == pass => word("dud", "dud"),
                ([own], [others]) if *own == pass && *others == star => word("upon", "-upon"),
                ([own], [others]) if *others == pass => {
                    Some(Term::Suffixed(self.number(own)?.into(), player.pick("over", "under")))
                }
                ([own], [Link::Vertex(threat)]) if *own == zero => {
                    let threat = &self.graph.options[*threat];
                    let ([reply], [Link::Vertex(loss)]) = (&threat[player][..], &threat[player.opponent()][..]) else {
                        return None;
                    };
                    let endless = self.graph.options[*loss][player].is_empty()
                        && self.graph.options[*loss][player.opponent()] == [Link::Vertex(*loss)];
                    (*reply == zero && endless)
                        .then(|| Term::call(player.pick("tiny", "miny"), [Term::Word("on".into())]))
                }
                _ => None,
            }
        })
    }

    fn term(&mut self, link: &Link) -> Result<Term> {
        let vertex = match link {
            Link::Exit(game) => return Ok(Term::Form(game.clone())),
            Link::Vertex(vertex) => *vertex,
        };
        self.engine.budget().spend(self.open.len() + 8)?;
        match self.open.iter().rposition(|open| open.0 == vertex) {
            Some(depth) if depth + 1 == self.open.len() => return Ok(Term::Word("pass".into())),
            Some(depth) => {
                let label = self.open[depth].1.get_or_insert_with(|| {
                    self.labels += 1;
                    let (round, letter) = ((self.labels - 1) / 20, char::from(b'a' + ((self.labels - 1) % 20) as u8));
                    if round == 0 { letter.into() } else { format!("{letter}{round}") }
                });
                return Ok(Term::Word(label.clone()));
            }
            None => {}
        }
        if let Some(name) = self.name(vertex) {
            return Ok(name);
        }
        self.open.push((vertex, None));
        let graph = self.graph;
        let options = ByPlayer::try_new(|player| {
            graph.options[vertex][player].iter().map(|link| deeper(|| self.term(link))).collect()
        })?;
        Ok(Term::Brackets(self.open.pop().and_then(|open| open.1), options))
    }
}

impl State for Vertex {
    fn is_of_a_ruleset(&self) -> bool {
        false
    }

    fn term(&self, engine: &Engine) -> Result<Term> {
        Unfolding { engine, graph: &self.graph, open: Vec::new(), labels: 0 }.term(&Link::Vertex(self.index))
    }

    fn moves(&self, _: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        self.graph.options[self.index][player].iter().try_for_each(|link| match link {
            Link::Vertex(index) => moves.add(Vertex { graph: self.graph.clone(), index: *index }, NO_SITES),
            Link::Exit(game) => moves.add_game(game.clone(), NO_SITES),
        })
    }

    fn always_ends(&self) -> bool {
        false
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for Vertex {
    fn value(&self, _: &Engine, _: Proof) -> Result<PackedValue> {
        Err(Signal::Loopy.into())
    }
}

/// `onside & offside`
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Sided(pub ByPlayer<Game>);

impl State for Sided {
    fn is_of_a_ruleset(&self) -> bool {
        false
    }

    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::Sides(Box::new(self.0.both().map(|side| Term::Form(side.clone())))))
    }

    fn moves(&self, _: &Engine, _: Player, _: &mut Moves) -> Result<()> {
        Err(Error::new("a game given by its two sides has no moves of its own")
            .help("take `onside(G)` or `offside(G)` first"))
    }

    fn always_ends(&self) -> bool {
        false
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for Sided {
    fn value(&self, _: &Engine, _: Proof) -> Result<PackedValue> {
        Err(Signal::Loopy.into())
    }
}
