//! Impartial forms. Being impartial is a property of the tree: `{-1|1}` equals 0 and is not impartial.

use super::shape::Forest;
use super::{Compound, Form, Game, Impartiality};
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::Integer;
use crate::base::signal::Signal;
use crate::base::table::Set;
use crate::engine::Engine;
use crate::value::Player;

/// A walk that looks for a follower in which the players' options differ.
struct Walk<'a> {
    engine: &'a Engine,
    /// What a position must say of itself, to be let off the walk.
    trusted: Impartiality,
    /// The least that any such position has said.
    verdict: Impartiality,
    /// The forms that have passed, or are being checked further up.
    seen: Set<Game>,
    forest: Forest,
    /// Two sides are written differently and have cycles, so that only the loopy theory can compare them.
    is_undecided: bool,
}

impl Walk<'_> {
    fn passes(&mut self, game: &Game) -> Result<bool> {
        let engine = self.engine;
        match game.form() {
            Form::Value(value) => return Ok(engine.values.as_nimber(*value).is_some()),
            _ if !self.seen.insert(game.clone()) => return Ok(true),
            // The tree of `G : H` is that of `H` with the options of `G` at every node, so it too is impartial if they are.
            form @ (Form::Sum(_)
            | Form::Impartial(_)
            | Form::Negative(_)
            | Form::Multiple(..)
            | Form::Compound(Compound::Ordinal, _)) => {
                return self.all_pass(form.inner());
            }
            Form::Position(position) => {
                let said = position.impartiality(engine)?;
                if said >= self.trusted {
                    self.verdict = self.verdict.min(said);
                    return Ok(true);
                }
            }
            _ => {}
        }
        let (left, right) = (engine.options(game, Player::Left)?, engine.options(game, Player::Right)?);
        if left.is_empty() != right.is_empty() || !self.all_pass(left.iter().chain(&right))? {
            return Ok(false);
        }
        if Set::from_iter(&left) == Set::from_iter(&right) {
            return Ok(true);
        }
        let left = self.forest.plant_all(engine, &left);
        let same_trees = unless_loopy(left.and_then(|left| Ok(left == self.forest.plant_all(engine, &right)?)))?;
        self.is_undecided |= same_trees.is_none();
        Ok(same_trees != Some(false))
    }

    fn all_pass<'g>(&mut self, games: impl Iterator<Item = &'g Game>) -> Result<bool> {
        for game in games {
            if !self.engine.descend(|| self.passes(game))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Engine {
    /// Whether the players have the same options here and at every follower. It may fail as loopy.
    pub fn is_impartial(&self, game: &Game) -> Result<bool> {
        Ok(match self.impartiality(game)? {
            Impartiality::Promised => self.walk(game, Impartiality::Proved)?,
            verdict => verdict,
        } == Impartiality::Proved)
    }

    /// Whether this is a short position of a built-in ruleset or of rules, which is impartial at a glance.
    pub(super) fn is_own_negative(&self, game: &Game) -> Result<bool> {
        let position = game.any_position().filter(|position| position.always_ends() && !position.is_defined());
        position.map_or(Ok(false), |position| Ok(position.impartiality(self)? == Impartiality::Proved))
    }

    /// It takes the word of a `splits`, and gives `Unknown` for a game that is not impartial even so.
    pub(super) fn impartiality(&self, game: &Game) -> Result<Impartiality> {
        self.walk(game, Impartiality::Promised)
    }

    fn walk(&self, game: &Game, trusted: Impartiality) -> Result<Impartiality> {
        let (seen, forest, verdict) = (Set::default(), Forest::default(), Impartiality::Proved);
        let mut walk = Walk { engine: self, trusted, verdict, seen, forest, is_undecided: false };
        match walk.passes(game)? {
            true if walk.is_undecided => Err(Signal::Loopy.into()),
            true => Ok(walk.verdict),
            false => Ok(Impartiality::Unknown),
        }
    }

    pub fn grundy(&self, game: &Game) -> Result<Integer> {
        if self.impartiality(game)? == Impartiality::Unknown {
            return Err(Error::not_impartial("game").help("if its value is a nimber, `canonical(G)` is impartial"));
        }
        self.grundy_of_impartial(game)
    }

    /// By the Sprague–Grundy theorem, only a false promise can make this fail.
    pub(super) fn grundy_of_impartial(&self, game: &Game) -> Result<Integer> {
        self.values.as_nimber(self.value(game)?).cloned().ok_or_else(|| {
            Error::new("this game is impartial, but the parts that its `splits` gives do not add up to a nimber")
                .help("the parts after `splits` must add up to the position; check them, or leave `splits` out")
        })
    }

    /// The options of an impartial game that have a given Grundy value.
    pub fn options_with_nim_value(&self, game: &Game, player: Player, grundy: &Integer) -> Result<Vec<Game>> {
        match game.form() {
            Form::Value(_) if *grundy < self.grundy_of_impartial(game)? => {
                return Ok(vec![self.values.nimber(grundy.clone())?.into()]);
            }
            Form::Value(_) => return Ok(Vec::new()),
            Form::Negative(inner) => {
                let options = self.options_with_nim_value(inner, player.opponent(), grundy)?;
                return options.iter().map(|option| self.negative(option)).collect();
            }
            Form::Position(position) if let Some(options) = position.options_with_nim_value(self, grundy)? => {
                return Ok(options);
            }
            _ => {}
        }
        let mut found = Vec::new();
        for option in self.options(game, player)? {
            if self.grundy_of_impartial(&option)? == *grundy {
                found.push(option);
            }
        }
        Ok(found)
    }
}
