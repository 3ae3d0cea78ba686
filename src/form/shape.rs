//! Questions about the bare game tree, whatever sums and rulesets it was written with.

use super::{Game, moves};
use crate::base::error::{Result, unless_loopy};
use crate::base::recursion::Memo;
use crate::base::table::{Map, OrderedSet, Set};
use crate::engine::Engine;
use crate::value::{ByPlayer, NumberUpStar, OptionList, Player, Value};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Bare trees, each made once, so that identical trees have one number.
#[derive(Default)]
pub(super) struct Forest {
    trees: Vec<Game>,
    by_options: Map<ByPlayer<Vec<usize>>, usize>,
    named: Map<Value, usize>,
    by_form: Rc<Memo<Game, usize>>,
}

impl Forest {
    fn plant(&mut self, engine: &Engine, game: &Game) -> Result<usize> {
        let has_name =
            |value: &Value| engine.values.as_number(*value).is_some() || engine.values.as_nimber(*value).is_some();
        if let Some(value) = game.as_value().filter(has_name) {
            return Ok(self.name(engine, value));
        }
        Rc::clone(&self.by_form).explore(engine.budget(), game, |game| {
            let options: ByPlayer<OrderedSet<usize>> = ByPlayer::try_new(|player| {
                moves::options(engine, game, player)?.iter().map(|option| self.plant(engine, option)).collect()
            })?;
            Ok(match self.closed_form_with(engine, &options)?.filter(has_name) {
                Some(value) => self.name(engine, value),
                None => self.branch(&options),
            })
        })
    }

    fn name(&mut self, engine: &Engine, value: Value) -> usize {
        *self.named.entry(value).or_insert_with(|| {
            self.trees.push(value.to_game(engine));
            self.trees.len() - 1
        })
    }

    fn branch(&mut self, options: &ByPlayer<OrderedSet<usize>>) -> usize {
        let key = ByPlayer::new(|player| Vec::from_iter(BTreeSet::from_iter(options[player].iter().copied())));
        let impartial = key.left == key.right;
        *self.by_options.entry(key).or_insert_with(|| {
            let sides = ByPlayer::new(|player| options[player].iter().map(|&tree| self.trees[tree].clone()).collect());
            self.trees.push(if impartial { Game::impartial(sides.left) } else { Game::with_options(sides) });
            self.trees.len() - 1
        })
    }

    /// The closed form whose canonical options are exactly these trees.
    fn closed_form_with(&self, engine: &Engine, options: &ByPlayer<OrderedSet<usize>>) -> Result<Option<Value>> {
        let side =
            |player| options[player].iter().map(|&tree| self.trees[tree].as_value()).collect::<Option<OptionList>>();
        let Some((left, right)) = side(Player::Left).zip(side(Player::Right)) else { return Ok(None) };
        let closed_forms = |side: &OptionList| {
            side.iter().filter_map(|&option| engine.values.as_number_up_star(option)).collect::<Vec<_>>()
        };
        let given = ByPlayer { left: closed_forms(&left), right: closed_forms(&right) };
        let Some(closed_form) = NumberUpStar::recognise(ByPlayer { left: &given.left, right: &given.right }) else {
            return Ok(None);
        };
        let canonical = |player| {
            closed_form.as_number().is_none() || closed_form.options(player).eq(given[player].iter().copied().cloned())
        };
        Ok(Player::BOTH.into_iter().all(canonical).then(|| engine.values.closed_form(&closed_form)).transpose()?)
    }

    /// Whether two loopy forms unfold to one tree. Their followers are split into classes by the classes of their options,
    /// until none splits.
    fn unfold_alike(&mut self, engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        enum Follower {
            Tree(usize),
            Loopy(usize),
        }
        let (mut loopy, mut options) = (OrderedSet::from_iter([g.clone(), h.clone()]), Vec::new());
        while let Some(game) = loopy.get_index(options.len()).cloned() {
            let mut follower = |option: Game| -> Result<Follower> {
                let tree = unless_loopy(self.plant(engine, &option))?;
                Ok(tree.map_or_else(|| Follower::Loopy(loopy.insert_full(option).0), Follower::Tree))
            };
            let side = |player| {
                moves::options(engine, &game, player)?.into_iter().map(&mut follower).collect::<Result<Vec<_>>>()
            };
            options.push(ByPlayer::try_new(side)?);
        }
        let (mut classes, mut count) = (vec![0; options.len()], 1);
        while classes[0] == classes[1] {
            engine.budget().spend(16 * options.len())?;
            let class = |&option: &Follower| {
                if let Follower::Loopy(index) = option { Follower::Loopy(classes[index]) } else { option }
            };
            let mut signatures = OrderedSet::default();
            let signature =
                |sides: &ByPlayer<Vec<_>>| sides.both().map(|side| BTreeSet::from_iter(side.iter().map(class)));
            classes = options.iter().map(|sides| signatures.insert_full(signature(sides)).0).collect();
            if std::mem::replace(&mut count, signatures.len()) == signatures.len() {
                break;
            }
        }
        Ok(classes[0] == classes[1])
    }

    pub fn plant_all(&mut self, engine: &Engine, games: &[Game]) -> Result<Set<usize>> {
        games.iter().map(|game| self.plant(engine, game)).collect()
    }
}

/// The bare tree, in which only numbers and nimbers keep their names.
pub(crate) fn expand(engine: &Engine, game: &Game) -> Result<Game> {
    let mut forest = Forest::default();
    let tree = forest.plant(engine, game)?;
    Ok(forest.trees.swap_remove(tree))
}

pub(crate) fn identical(engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
    if g == h || g.as_value().is_some() && h.as_value().is_some() {
        return Ok(g == h);
    }
    let mut forest = Forest::default();
    match (unless_loopy(forest.plant(engine, g))?, unless_loopy(forest.plant(engine, h))?) {
        (None, None) => forest.unfold_alike(engine, g, h),
        (first, second) => Ok(first == second),
    }
}
