//! Values by plain play, which takes no definition's word for how a position falls apart.

use super::{Form, Game, Moves, Solvable, State, Term, evaluate, moves};
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::{Set, SharedMap};
use crate::engine::{Engine, Proof};
use crate::value::{ByPlayer, OptionList, PackedValue, Player, Value};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// What it costs to build the form of an option and to look it up.
const STEPS_PER_OPTION: usize = 48;

/// A value, and the most moves that lead from the form to one that needs no play.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub value: Value,
    height: usize,
}

/// What plain play has found. `None` is for a form in which play can go on for ever.
pub(crate) type PlayedForms = SharedMap<Game, Option<Played>>;

pub(crate) struct PlainPlay<'a> {
    engine: &'a Engine,
    played: &'a Arc<PlayedForms>,
    /// The forms whose followers are being played.
    open: Set<Game>,
    /// Without it, moves are tried in the order written.
    shuffler: Option<fastrand::Rng>,
    /// The forms that have been played out, each after its followers.
    pub finished: Vec<Game>,
}

impl<'a> PlainPlay<'a> {
    pub fn new(engine: &'a Engine, played: &'a Arc<PlayedForms>) -> Self {
        PlainPlay { engine, played, open: Set::default(), shuffler: None, finished: Vec::new() }
    }

    /// Play that is cut short then reaches other endgames each time, and not only those of Left's first moves.
    pub fn shuffled(self, seed: u64) -> Self {
        PlainPlay { shuffler: Some(fastrand::Rng::with_seed(seed)), ..self }
    }

    /// It fails as loopy if play can go on for ever.
    pub fn play(&mut self, game: &Game) -> Result<Played> {
        let (values, mut total) = (&self.engine.values, Played { value: Value::ZERO, height: 0 });
        moves::each_summand(self.engine, game, &mut |sign, part, count| {
            let Played { value, height } = self.engine.descend(|| self.play_part(part))?;
            total.value = values.sum(total.value, values.signed(sign, values.multiple(count, value)?)?)?;
            total.height = total.height.max(height);
            Ok(())
        })?;
        Ok(total)
    }

    fn play_part(&mut self, part: &Game) -> Result<Played> {
        if needs_no_play(part) {
            return Ok(Played { value: evaluate::short_value(self.engine, part)?, height: 0 });
        }
        if let Some(known) = self.played.get(part) {
            return known.ok_or_else(|| Signal::Loopy.into());
        }
        if !self.open.insert(part.clone()) {
            return Err(Signal::Loopy.into());
        }
        let result = self.play_options(part);
        self.open.remove(part);
        match &result {
            Ok(played) => {
                self.played.insert(part, Some(*played));
                self.finished.push(part.clone());
            }
            Err(error) if error.is(Signal::Loopy) => self.played.insert(part, None),
            Err(_) => {}
        }
        result
    }

    fn play_options(&mut self, part: &Game) -> Result<Played> {
        let mut moves = Vec::new();
        for player in Player::BOTH {
            moves.extend(moves::options(self.engine, part, player)?.into_iter().map(|option| (player, option)));
        }
        self.engine.budget().spend(STEPS_PER_OPTION * moves.len())?;
        if let Some(shuffler) = &mut self.shuffler {
            shuffler.shuffle(&mut moves);
        }
        let (mut options, mut height) = (ByPlayer::<OptionList>::default(), 0);
        for (player, option) in moves {
            let played = self.play(&option)?;
            options[player].push(played.value);
            height = height.max(played.height + 1);
        }
        Ok(Played { value: self.engine.values.value_from_options(options)?, height })
    }

    /// The same game tree, in which every theory has to play plainly. This serves for loopy games too.
    pub fn without_promises(&self, game: &Game) -> Result<Game> {
        let mut parts = Vec::new();
        moves::each_summand(self.engine, game, &mut |sign, part, count| {
            let plain = match needs_no_play(part) {
                true => part.clone(),
                false => Game::position(Plain { game: part.clone(), played: self.played.clone() }),
            };
            parts.push(moves::signed(self.engine, sign, &plain.copies(count.clone()))?);
            Ok(())
        })?;
        Ok(Game::sum(parts))
    }
}

/// Only a definition makes promises.
fn needs_no_play(part: &Game) -> bool {
    match part.form() {
        Form::Value(_) => true,
        Form::Position(position) => !position.is_defined(),
        _ => false,
    }
}

/// A form that gives away nothing but its options.
struct Plain {
    game: Game,
    played: Arc<PlayedForms>,
}

impl PartialEq for Plain {
    fn eq(&self, other: &Plain) -> bool {
        self.game == other.game
    }
}

impl Eq for Plain {}

impl Hash for Plain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

impl State for Plain {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::Form(self.game.clone()))
    }

    fn moves(&self, engine: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        let play = PlainPlay::new(engine, &self.played);
        let options = moves::options(engine, &self.game, player)?;
        moves.add_options(options.iter().map(|option| play.without_promises(option)).collect::<Result<_>>()?)
    }

    fn always_ends(&self) -> bool {
        false
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for Plain {
    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        Ok(PlainPlay::new(engine, &self.played).play(&self.game)?.value.into())
    }
}

/// Of the followers that do not equal the parts promised for them, the first with the shortest play. It may fail as loopy.
pub(crate) fn first_wrong_split(engine: &Engine, game: &Game) -> Result<Option<Game>> {
    let played = Arc::default();
    let mut play = PlainPlay::new(engine, &played);
    play.play(game)?;
    let mut culprit: Option<(usize, Game)> = None;
    for follower in std::mem::take(&mut play.finished) {
        engine.budget().visit()?;
        let Played { value, height } = play.play(&follower)?;
        if culprit.as_ref().is_none_or(|(lowest, _)| height < *lowest)
            && let Some(defined) = follower.any_position().and_then(|position| position.state().definition())
            && let Some(parts) = defined.promised_sum(engine)?
            && play.play(&parts)?.value != value
        {
            culprit = Some((height, follower));
        }
    }
    Ok(culprit.map(|(_, position)| position))
}
