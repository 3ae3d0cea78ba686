//! Impartial forms. Being impartial is a property of the tree: `{-1|1}` equals 0 and is not impartial.

use super::shape::Forest;
use super::{Compound, Form, Game, Impartiality, evaluate, moves};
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
                let said = position.state().impartiality(engine)?;
                if said >= self.trusted {
                    self.verdict = self.verdict.min(said);
                    return Ok(true);
                }
            }
            _ => {}
        }
        let (left, right) = (moves::options(engine, game, Player::Left)?, moves::options(engine, game, Player::Right)?);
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

/// Whether the players have the same options here and at every follower. It may fail as loopy.
pub(crate) fn is_impartial(engine: &Engine, game: &Game) -> Result<bool> {
    Ok(match impartiality(engine, game)? {
        Impartiality::Promised => walk(engine, game, Impartiality::Proved)?,
        verdict => verdict,
    } == Impartiality::Proved)
}

/// It takes the word of a `splits`, and gives `Unknown` for a game that is not impartial even so.
pub(super) fn impartiality(engine: &Engine, game: &Game) -> Result<Impartiality> {
    walk(engine, game, Impartiality::Promised)
}

fn walk(engine: &Engine, game: &Game, trusted: Impartiality) -> Result<Impartiality> {
    let (seen, forest, verdict) = (Set::default(), Forest::default(), Impartiality::Proved);
    let mut walk = Walk { engine, trusted, verdict, seen, forest, is_undecided: false };
    match walk.passes(game)? {
        true if walk.is_undecided => Err(Signal::Loopy.into()),
        true => Ok(walk.verdict),
        false => Ok(Impartiality::Unknown),
    }
}

pub(crate) fn grundy(engine: &Engine, game: &Game) -> Result<Integer> {
    if impartiality(engine, game)? == Impartiality::Unknown {
        return Err(Error::not_impartial("game").help("if its value is a nimber, `canonical(G)` is impartial"));
    }
    grundy_of_impartial(engine, game)
}

/// By the Sprague–Grundy theorem, only a false promise can make this fail.
pub(super) fn grundy_of_impartial(engine: &Engine, game: &Game) -> Result<Integer> {
    engine.values.as_nimber(evaluate::value(engine, game)?).cloned().ok_or_else(|| {
        Error::new("this game is impartial, but the parts that its `splits` gives do not add up to a nimber")
            .help("the parts after `splits` must add up to the position; check them, or leave `splits` out")
    })
}

/// The options of an impartial game that have a given Grundy value.
pub(crate) fn options_with_nim_value(
    engine: &Engine,
    game: &Game,
    player: Player,
    grundy: &Integer,
) -> Result<Vec<Game>> {
    match game.form() {
        Form::Value(_) if *grundy < grundy_of_impartial(engine, game)? => {
            return Ok(vec![engine.values.nimber(grundy.clone())?.into()]);
        }
        Form::Value(_) => return Ok(Vec::new()),
        Form::Negative(inner) => {
            let options = options_with_nim_value(engine, inner, player.opponent(), grundy)?;
            return options.iter().map(|option| moves::negative(engine, option)).collect();
        }
        Form::Position(position) if let Some(options) = position.options_with_nim_value(engine, grundy)? => {
            return Ok(options);
        }
        _ => {}
    }
    let mut found = Vec::new();
    for option in moves::options(engine, game, player)? {
        if grundy_of_impartial(engine, &option)? == *grundy {
            found.push(option);
        }
    }
    Ok(found)
}
