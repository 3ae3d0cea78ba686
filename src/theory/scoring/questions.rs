//! The questions that a scoring game answers.

use super::milnor::{Evaluation, Finding};
use super::parts::Count;
use super::sums::{Digests, Sums, standard};
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::{Integer, Rational};
use crate::base::table::Set;
use crate::engine::{ANY_SCORE, Engine, MethodName, Pace, Race, ScoreSearch, method};
use crate::form::{Game, moves};
use crate::value::{Player, Sign};

#[derive(Clone, Copy)]
pub(crate) struct Scorer<'e> {
    pub engine: &'e Engine,
    /// For a checkpoint.
    pub digests: Digests,
}

fn endless() -> Error {
    Error::new("play in this game can go on for ever, so it has no score")
        .help("every move of a scoring game must bring the end nearer")
}

impl<'e> Scorer<'e> {
    /// One whose searches keep nothing of forms in a checkpoint.
    pub fn new(engine: &'e Engine) -> Self {
        Scorer { engine, digests: |_, _| Ok(None) }
    }

    /// Runs a question in finer and finer units, until all the points that it meets are whole.
    fn counted<T>(self, question: impl Fn(&Count) -> Result<T>) -> Result<T> {
        let mut units = Integer::ONE;
        loop {
            let count = Count::new(self.engine, units);
            let answer = question(&count);
            match count.finer.into_inner() {
                Some(finer) if answer.as_ref().is_err_and(|error| error.is_about_the_program()) => units = finer,
                _ => return answer,
            }
        }
    }

    /// The points that stand in a position as it is.
    pub fn points(self, game: &Game) -> Result<Rational> {
        self.counted(|count| count.in_points(self.engine, Integer::from(count.open(self.engine, game)?.points).into()))
    }

    /// The points that stand at the end of best play.
    pub fn score(self, game: &Game, first: Player) -> Result<Rational> {
        self.counted(|count| {
            count.in_points(self.engine, Integer::from(self.units(count, game, first, ANY_SCORE)?).into())
        })
    }

    /// The score in units, or if that is outside the window, the nearer end of the window.
    fn units(self, count: &Count, game: &Game, first: Player, window: [i64; 2]) -> Result<i64> {
        let (opened, sign) = (count.open(self.engine, game)?, Sign::favouring(first));
        let (sum, factor) = (standard(opened.parts.clone(), sign), i64::from(sign.factor()));
        let [a, b] = window.map(|end| (factor * (end - opened.points)).clamp(ANY_SCORE[0], ANY_SCORE[1]));
        let gains = [a.min(b), a.max(b)];
        let score = |gain: i64| opened.points + factor * gain;
        let native = Sums { engine: self.engine, count, digests: self.digests }.native_gain(&sum, gains)?;
        let digests = self.digests;
        let race = |engine: &Engine| {
            let rules = Sums { engine, count, digests };
            let by_values = &mut method(MethodName::MilnorValues, Pace::EVEN, |_| {
                Evaluation { engine, count, line: Set::default() }.score(&opened, first)
            });
            // Values cost the sum of the parts' costs, and a search more like their product.
            let share = Pace::Share(engine.params.score_share / sum.len().clamp(1, 8).pow(2) as f32);
            let by_search = &mut method(MethodName::ScoreSearch, share, |_| {
                let gain = unless_loopy(ScoreSearch::new(engine, &rules).gain(&sum, gains))?;
                Ok(Some(score(gain.ok_or_else(endless)?)))
            });
            Race::new(engine).run(&mut (), &mut [by_values, by_search])
        };
        Ok(native.map_or_else(|| self.engine.in_parallel(&race), |gain| Ok(score(gain)))?.clamp(window[0], window[1]))
    }

    /// Who moves after `mover` has moved to this option.
    fn next_player(self, option: &Game, mover: Player) -> Result<Player> {
        Ok(if moves::without_again(self.engine, option)?.is_some() { mover } else { mover.opponent() })
    }

    /// Whether `mover` still gets the score `goal` after moving to this option, if `next` then moves.
    pub fn keeps(self, option: &Game, [mover, next]: [Player; 2], goal: &Rational) -> Result<bool> {
        self.counted(|count| {
            let goal = count.in_units(self.engine, goal)?;
            Ok(self.units(count, option, next, mover.pick([goal - 1, goal], [goal, goal + 1]))? == goal)
        })
    }

    pub fn best_moves(self, game: &Game, player: Player) -> Result<Vec<Game>> {
        let (goal, mut best) = (self.score(game, player)?, Vec::new());
        for option in moves::any_options(self.engine, game, player)? {
            if self.keeps(&option, [player, self.next_player(&option, player)?], &goal)? {
                best.push(option);
            }
        }
        Ok(best)
    }

    /// The first of the best moves, which is quicker to find than all of them.
    pub fn best_move(self, game: &Game, player: Player) -> Result<Option<Game>> {
        let goal = self.score(game, player)?;
        for option in moves::any_options(self.engine, game, player)? {
            if self.keeps(&option, [player, self.next_player(&option, player)?], &goal)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// For one of Milnor's games: a sum of values with its thermograph, and how many of their units make a point.
    /// For any other, the position at fault.
    pub fn milnor_sum(self, game: &Game) -> Result<Finding<(Game, Integer)>> {
        self.counted(|count| {
            let (engine, line) = (self.engine, Set::default());
            let terms = Evaluation { engine, count, line }.terms(&count.open(engine, game)?)?;
            Ok(terms
                .map(|terms| (Game::sum(terms.into_iter().map(|value| value.to_game(engine))), count.units.clone())))
        })
    }
}
