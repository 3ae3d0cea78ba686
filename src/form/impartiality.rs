//! Impartial forms. Being impartial is a property of the tree: `{-1|1}` equals 0 and is not impartial.

use super::shape::Forest;
use super::{Compound, Form, Game, Impartiality, evaluate, moves, product};
use crate::base::budget::MAX_DEPTH;
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::Integer;
use crate::base::signal::{Signal, Stop};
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
    /// What is still to be checked, the next last.
    pending: Vec<Check>,
}

enum Check {
    /// A form that lies so deep below the first.
    Form(Game, usize),
    /// That two sides, which are written differently, have the same trees. Their own checks have passed by then.
    SameTrees(Vec<Game>, Vec<Game>),
}

impl Walk<'_> {
    fn passes(&mut self, game: &Game) -> Result<bool> {
        let mut holds = self.visit(game, 0)?;
        while holds && let Some(check) = self.pending.pop() {
            holds = match check {
                Check::Form(_, MAX_DEPTH..) => return Err(Stop::TooDeep.into()),
                Check::Form(game, depth) => self.visit(&game, depth)?,
                Check::SameTrees(left, right) => self.may_have_same_trees(&left, &right)?,
            };
        }
        Ok(holds)
    }

    /// Checks what can be seen of one form at once, and leaves the rest pending.
    fn visit(&mut self, game: &Game, depth: usize) -> Result<bool> {
        let (engine, below) = (self.engine, |inner: &Game| Check::Form(inner.clone(), depth + 1));
        engine.budget().poll()?;
        match game.form() {
            Form::Value(value) => return Ok(engine.values.as_nimber(*value).is_some()),
            _ if !self.seen.insert(game.clone()) => return Ok(true),
            // The tree of `G : H` is that of `H` with the options of `G` at every node, so it too is impartial if they are.
            form @ (Form::Sum(_)
            | Form::Impartial(_)
            | Form::Negative(_)
            | Form::Multiple(..)
            | Form::Compound(Compound::Ordinal, _)) => {
                let start = self.pending.len();
                self.pending.extend(form.inner().map(below));
                self.pending[start..].reverse();
                return Ok(true);
            }
            Form::Compound(Compound::Product, _) if product::is_plainly_impartial(engine, game)? => return Ok(true),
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
        if left.is_empty() != right.is_empty() {
            return Ok(false);
        }
        if Set::from_iter(&left) != Set::from_iter(&right) {
            self.pending.push(Check::SameTrees(left.clone(), right.clone()));
        }
        self.pending.extend(left.iter().chain(&right).rev().map(below));
        Ok(true)
    }

    fn may_have_same_trees(&mut self, left: &[Game], right: &[Game]) -> Result<bool> {
        let left = self.forest.plant_all(self.engine, left);
        let same_trees = unless_loopy(left.and_then(|left| Ok(left == self.forest.plant_all(self.engine, right)?)))?;
        self.is_undecided |= same_trees.is_none();
        Ok(same_trees != Some(false))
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
    let mut walk = Walk { engine, trusted, verdict, seen, forest, is_undecided: false, pending: Vec::new() };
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
            return Ok(vec![engine.values.nimber(grundy.clone())?.to_game(engine)]);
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
