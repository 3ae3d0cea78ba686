//! The graph of all the positions that a loopy game can reach.

use super::components::{components, membership};
use super::{Sided, constant};
use crate::base::error::{Result, unless_loopy};
use crate::base::stack::deeper;
use crate::base::table::{OrderedSet, Set};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves};
use crate::value::{ByPlayer, Player, Value};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Node {
    Short(Value),
    Loopy(usize),
}

impl Node {
    pub fn index(self) -> Option<usize> {
        if let Node::Loopy(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone, Default)]
pub(super) struct GameGraph {
    pub options: Vec<ByPlayer<Vec<Node>>>,
}

impl GameGraph {
    pub fn moves(&self, engine: &Engine, node: Node, player: Player) -> Result<Vec<Node>> {
        Ok(match node {
            Node::Short(value) => engine.values.options(value)?[player].map(Node::Short).collect(),
            Node::Loopy(index) => self.options[index][player].clone(),
        })
    }

    pub fn successors(&self, index: usize) -> Vec<usize> {
        self.options[index].both().into_iter().flatten().filter_map(|node| node.index()).collect()
    }

    /// Each after all that it leads to.
    pub fn components(&self, engine: &Engine) -> Result<Vec<Vec<usize>>> {
        Ok(components(self.options.len(), |index| self.successors(index), engine.budget())?)
    }

    pub fn is_cycle(&self, component: &[usize]) -> bool {
        component.len() > 1 || self.successors(component[0]).contains(&component[0])
    }

    pub fn holds_only_stoppers(&self, engine: &Engine) -> Result<bool> {
        let alternates = self.alternation(engine)?;
        let on_cycle = |from: usize| {
            self.options[from].left.iter().filter_map(|node| node.index()).any(|to| alternates(from, Player::Left, to))
        };
        Ok(!(0..self.options.len()).any(on_cycle))
    }

    /// Tells whether a player's move between two nodes lies on a cycle in which the players alternate.
    pub fn alternation(&self, engine: &Engine) -> Result<impl Fn(usize, Player, usize) -> bool + use<>> {
        let state = |index: usize, mover: Player| 2 * index + mover as usize;
        let successors = |from: usize| {
            let mover = Player::BOTH[from % 2];
            self.options[from / 2][mover]
                .iter()
                .filter_map(|node| Some(state(node.index()?, mover.opponent())))
                .collect()
        };
        let membership = membership(&components(2 * self.options.len(), successors, engine.budget())?);
        Ok(move |from, mover: Player, to| membership[state(from, mover)] == membership[state(to, mover.opponent())])
    }
}

/// The body of a position of a `game`, if that is another game and not a list of options.
pub(crate) fn named_game(engine: &Engine, game: &Game) -> Result<Option<Game>> {
    let Some(defined) = game.any_position().and_then(|position| position.state().definition()) else { return Ok(None) };
    Ok(defined.body(engine)?.filter(|body| body.written_options(Player::Left).is_none()).cloned())
}

/// A sum: loopy forms that are no sums, in order, and the value of all the short ones.
type LoopySum = (SmallVec<[u32; 2]>, Value);

/// Explores forms into a [`GameGraph`] for one of their sides.
pub(super) struct GraphBuilder<'a> {
    engine: &'a Engine,
    side: Player,
    pub graph: GameGraph,
    /// Whether the other side would give another graph.
    pub one_sided: bool,
    atoms: OrderedSet<Game>,
    atom_options: Vec<Option<ByPlayer<Vec<LoopySum>>>>,
    sums: OrderedSet<LoopySum>,
    /// The positions whose definitions are being taken apart.
    unfolding: Set<Game>,
    /// Adding a short game to one of these changes nothing.
    absorbers: [Game; 3],
}

impl<'a> GraphBuilder<'a> {
    pub fn new(engine: &'a Engine, side: Player) -> Self {
        GraphBuilder {
            engine,
            side,
            graph: GameGraph::default(),
            one_sided: false,
            atoms: OrderedSet::default(),
            atom_options: Vec::new(),
            sums: OrderedSet::default(),
            unfolding: Set::default(),
            absorbers: ["on", "off", "dud"].map(constant),
        }
    }

    /// Adds a game and all its followers.
    pub fn add(&mut self, game: &Game) -> Result<Node> {
        self.add_until(game, |_, _| false)
    }

    /// Like [`Self::add`], but a node gets no options if it has a [key](Self::key) and `is_known` accepts that.
    pub fn add_until(&mut self, game: &Game, mut is_known: impl FnMut(usize, &Game) -> bool) -> Result<Node> {
        let mut sum = (SmallVec::new(), Value::ZERO);
        self.take_apart(game, &mut sum)?;
        let node = self.node(sum)?;
        while let Some(sum) = self.sums.get_index(self.graph.options.len()).cloned() {
            self.engine.budget().visit()?;
            let index = self.graph.options.len();
            let options = match self.key(index) {
                Some(key) if is_known(index, &key) => ByPlayer::default(),
                _ => ByPlayer::try_new(|player| self.options_of(&sum, player))?,
            };
            self.graph.options.push(options);
        }
        Ok(node)
    }

    /// The form under which a result about a node is remembered. Sums of several loopy parts are too many for that.
    pub fn key(&self, index: usize) -> Option<Game> {
        (self.sums[index].0.len() == 1).then(|| self.game(index))
    }

    /// A form for a node.
    pub fn game(&self, index: usize) -> Game {
        let (atoms, short) = &self.sums[index];
        Game::sum(
            atoms
                .iter()
                .map(|&atom| self.atoms[atom as usize].clone())
                .chain((*short != Value::ZERO).then(|| short.to_game(self.engine))),
        )
    }

    fn node(&mut self, mut sum: LoopySum) -> Result<Node> {
        self.engine.budget().spend(sum.0.len() + 1)?;
        sum.0.sort_unstable();
        if sum.1 != Value::ZERO && sum.0.iter().any(|&atom| self.absorbers.contains(&self.atoms[atom as usize])) {
            sum.1 = Value::ZERO;
        }
        Ok(if sum.0.is_empty() { Node::Short(sum.1) } else { Node::Loopy(self.sums.insert_full(sum).0) })
    }

    fn take_apart(&mut self, game: &Game, sum: &mut LoopySum) -> Result<()> {
        let engine = self.engine;
        moves::each_summand(engine, game, &mut |sign, part, count| {
            if let Some(value) = self.short_value(part)? {
                sum.1 = engine.values.sum(sum.1, engine.values.multiple(count, engine.values.signed(sign, value)?)?)?;
                return Ok(());
            }
            let copies = count.to_usize().unwrap_or(usize::MAX);
            engine.budget().reserve_list::<u32>(copies)?;
            if let Some(Sided(sides)) = part.as_position() {
                self.one_sided = true;
                let side = moves::signed(engine, sign, &sides[self.side.under(sign)])?;
                return deeper(|| self.take_apart(&side.copies(count.clone()), sum));
            }
            // A position that only names another game must not be a node of its own, from which every move is progress.
            if let Some(body) = &named_game(engine, part)? {
                if !self.unfolding.insert(part.clone()) {
                    // Asking for the options reports that it is defined by itself.
                    moves::options(engine, part, Player::Left)?;
                }
                engine.descend(|| self.take_apart(&moves::signed(engine, sign, body)?.copies(count.clone()), sum))?;
                self.unfolding.remove(part);
                return Ok(());
            }
            sum.0.extend(std::iter::repeat_n(
                self.atoms.insert_full(moves::signed(engine, sign, part)?).0 as u32,
                copies,
            ));
            Ok(())
        })
    }

    fn short_value(&mut self, game: &Game) -> Result<Option<Value>> {
        if self.atoms.contains(game) { Ok(None) } else { unless_loopy(evaluate::short_value(self.engine, game)) }
    }

    fn options_of(&mut self, (atoms, short): &LoopySum, player: Player) -> Result<Vec<Node>> {
        let values = &self.engine.values;
        let mut nodes = OrderedSet::default();
        for (place, &atom) in atoms.iter().enumerate().filter(|&(place, atom)| place == 0 || atoms[place - 1] != *atom)
        {
            for (mut after, gain) in self.atom_options(atom as usize)?[player].clone() {
                after.extend(atoms[..place].iter().chain(&atoms[place + 1..]).copied());
                nodes.insert(self.node((after, values.sum(*short, gain)?))?);
            }
        }
        for &option in &values.sorted_options(*short)?[player] {
            nodes.insert(self.node((atoms.clone(), option))?);
        }
        Ok(nodes.into_iter().collect())
    }

    fn atom_options(&mut self, atom: usize) -> Result<&ByPlayer<Vec<LoopySum>>> {
        self.atom_options.resize(self.atoms.len(), None);
        let options = match self.atom_options[atom].take() {
            Some(known) => known,
            None => ByPlayer::try_new(|player| {
                let options = moves::options(self.engine, &self.atoms[atom], player)?;
                let as_sum = |option: &Game| {
                    let mut sum = (SmallVec::new(), Value::ZERO);
                    self.take_apart(option, &mut sum).map(|()| sum)
                };
                options.iter().map(as_sum).collect()
            })?,
        };
        Ok(self.atom_options[atom].insert(options))
    }
}
