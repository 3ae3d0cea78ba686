//! Asking the solver who wins a sum, and choosing the terms that are played rather than replaced by their values.

use super::games::{Games, Source};
use super::sum::{Sum, Term};
use crate::base::error::Result;
use crate::engine::Opinion;
use crate::form::{Game, moves, winner};
use crate::value::{LowerBound, PackedValue, Player, Sign, Value};
use smallvec::SmallVec;

/// A position that has not been split: the place of its ground, its letters and its sign.
pub(super) type Unsplit<'l> = (usize, &'l [u8], Sign);

impl Games<'_, '_> {
    /// For each term, whether it is played out. Those are the largest position, and the others on its ground if that is partizan.
    pub fn played(&mut self, sum: &Sum) -> Result<SmallVec<[bool; 8]>> {
        let mut played =
            sum.terms.iter().map(|&term| Ok(!self.has_value_at_hand(term)?)).collect::<Result<SmallVec<_>>>()?;
        if played.iter().filter(|&&is_played| is_played).count() < 2 {
            return Ok(played);
        }
        let measure = |place: usize| match self.source(sum.terms[place]) {
            Source::Position(ground, letters) => (letters.iter().filter(|&&letter| letter != 0).count(), Some(*ground)),
            _ => (usize::MAX, None),
        };
        let largest = (0..played.len()).filter(|&place| played[place]).max_by_key(|&place| measure(place)).unwrap_or(0);
        let ground = measure(largest).1.filter(|_| !self.is_impartial(sum.terms[largest]));
        for (place, is_played) in played.iter_mut().enumerate() {
            *is_played &= place == largest || ground.is_some() && measure(place).1 == ground;
        }
        Ok(played)
    }

    /// The values of some terms, with a sum's number and nimber.
    pub fn values(&mut self, sum: &Sum, terms: impl Iterator<Item = Term>) -> Result<SmallVec<[Value; 8]>> {
        let mut values: SmallVec<[Value; 8]> = terms.map(|term| self.value(term)).collect::<Result<_>>()?;
        values.push(self.number(sum.number)?);
        values.push(self.engine.values.unpack(PackedValue::nimber(sum.nimber))?);
        values.retain(|value| *value != Value::ZERO);
        Ok(values)
    }

    /// What Left can count on in a sum of values.
    pub fn lower_bound(&self, values: &[Value]) -> Result<LowerBound> {
        let add = |total: LowerBound, &value| Ok(total + self.engine.values.lower_bounds(value)?.left);
        values.iter().try_fold(LowerBound::of_integer(0), add)
    }

    /// Whether Right wins by starting in a sum and perhaps one more position. Without `may_search` it says only what is at hand.
    pub fn opinion(&mut self, sum: &Sum, unsplit: Option<Unsplit>, may_search: bool) -> Result<Opinion> {
        let played = self.played(sum)?;
        let chosen = |wanted: bool| sum.terms.iter().zip(&played).filter(move |it| *it.1 == wanted).map(|it| *it.0);
        let values = self.values(sum, chosen(false))?;
        let sources: SmallVec<[_; 2]> = chosen(true).map(|term| (self.source(term).clone(), term.1)).collect();
        let (mut ground, mut positions) = (None, SmallVec::<[_; 4]>::new());
        for (source, sign) in &sources {
            match source {
                Source::Position(its, letters) => (ground, ()) = (Some(*its), positions.push((&letters[..], *sign))),
                Source::Trusted(game) => {
                    return self.opinion_of_form(moves::signed(self.engine, *sign, game)?, &values, may_search);
                }
                _ => unreachable!("nothing else is played out"),
            }
        }
        positions.extend(unsplit.map(|(_, letters, sign)| (letters, sign)));
        match unsplit.map(|unsplit| unsplit.0).or(ground) {
            Some(ground) => self.judges[ground].opinion(&positions, &values, Player::Right, may_search),
            None => self.opinion_of_values(&values, may_search),
        }
    }

    fn opinion_of_form(&self, game: Game, values: &[Value], may_search: bool) -> Result<Opinion> {
        let whole = Game::sum(values.iter().map(|&value| value.to_game(self.engine)).chain([game]));
        let wins = may_search.then(|| winner::wins_first(self.engine, &whole, Player::Right)).transpose()?;
        Ok(Opinion { wins, is_plain: false, cost: 0.0 })
    }

    fn opinion_of_values(&self, values: &[Value], may_search: bool) -> Result<Opinion> {
        let (calculator, bound) = (&self.engine.values, self.lower_bound(values)?);
        let mut wins = bound.wins_second().then_some(false);
        let is_plain = wins.is_some();
        if may_search && !is_plain {
            let negatives = values.iter().map(|&value| Ok(calculator.pack(calculator.negative(value)?)));
            wins = Some(calculator.left_wins_first_in_sum(&negatives.collect::<Result<SmallVec<[_; 8]>>>()?)?);
        }
        Ok(Opinion { wins, is_plain, cost: -bound.mean() as f64 })
    }
}
