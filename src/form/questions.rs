//! Who wins, and how: each question takes the cheapest route to its answer.

use super::{Form, Game};
use crate::base::error::{Error, Result};
use crate::base::number::{Dyadic, Integer};
use crate::base::table::OrderedMap;
use crate::engine::Engine;
use crate::value::{ByPlayer, Outcome, Player, Relation, Value};

/// A sum with more parts than this is evaluated, which takes shared parts once, rather than taken apart.
const MAX_PARTS: usize = 4096;
/// A search would have to play out the rest of a sum, so beside a value with a later birthday it is better to evaluate.
const OLDEST_PLAYED: i32 = 200;

/// A sum, sorted into the positions worth searching and the values of the others.
struct Sorted {
    searched: Vec<(Player, Game)>,
    values: Vec<Value>,
}

fn by_theorem(game: &Game) -> Option<Vec<Game>> {
    if let Form::Position(position) = game.form() { position.winning_moves_by_theorem() } else { None }
}

impl Engine {
    pub fn grundy(&self, game: &Game) -> Result<Integer> {
        if !self.is_impartial(game)? {
            return Err(Error::not_impartial("game").help("if its value is a nimber, `canonical(G)` is impartial"));
        }
        self.grundy_of_impartial(game)
    }

    fn grundy_of_impartial(&self, game: &Game) -> Result<Integer> {
        Ok(match self.worth(game)?.value() {
            Ok(value) => self.values.as_nimber(value).expect("the Sprague–Grundy theorem").clone(),
            Err(grundy) => grundy.into(),
        })
    }

    /// Each distinct part of a sum with its number of copies, less those of its negative. `None` for a huge sum.
    fn tally(&self, game: &Game) -> Result<Option<OrderedMap<Game, Integer>>> {
        let (mut tally, mut visited) = (OrderedMap::<Game, Integer>::default(), 0);
        let walked = self.each_summand(game, &mut |left, part, count| {
            visited += 1;
            let total = tally.entry(part.clone()).or_default();
            *total = &*total + &(count * &left.sign().into());
            if visited > MAX_PARTS { Err(Error::new("too many parts")) } else { Ok(()) }
        });
        if visited > MAX_PARTS { Ok(None) } else { walked.map(|()| Some(tally)) }
    }

    fn sort_out(&self, game: &Game) -> Result<Sorted> {
        let tally = if game.known_value().is_some() { None } else { self.tally(game)? };
        let Some(tally) = tally else { return Ok(Sorted { searched: Vec::new(), values: vec![self.value(game)?] }) };
        let class = |(part, count): (&Game, &Integer)| match part.form() {
            Form::Position(position) if part.known_value().is_none() && count.bits() < 4 => position.search_class(),
            _ => None,
        };
        let chosen = tally.iter().filter_map(class).max_by_key(|&(size, _)| size).map(|(_, key)| key);
        let mut sorted = Sorted { searched: Vec::new(), values: Vec::new() };
        for (part, count) in &tally {
            if class((part, count)).is_some_and(|(_, key)| Some(key) == chosen) {
                let left = Player::favoured_by(count.sign()).unwrap_or(Player::Left);
                sorted.searched.extend(std::iter::repeat_n((left, part.clone()), count.abs().to_usize().unwrap_or(0)));
            } else {
                sorted.values.push(self.values.multiple(count, self.value(part)?)?);
            }
        }
        Ok(sorted)
    }

    fn total(&self, values: &[Value]) -> Result<Value> {
        self.value(&Game::sum(values.iter().map(|&value| value.into())))
    }

    /// Whether `first` wins by starting.
    pub fn wins_first(&self, game: &Game, first: Player) -> Result<bool> {
        let Sorted { searched, values } = self.sort_out(game)?;
        if let Some((_, part)) = searched.first()
            && let Form::Position(position) = part.form()
        {
            let rest = self.total(&values)?;
            let is_playable =
                self.values.as_number(rest).is_some() || self.values.summary(rest)?.birthday <= OLDEST_PLAYED.into();
            let found = if is_playable { position.wins_by_search(self, &searched, rest, first)? } else { None };
            return found.map_or_else(|| Ok(self.values.wins_first(first, self.value(game)?)), Ok);
        }
        // Comparing two halves of a sum is far cheaper than adding them.
        let (front, back) = values.split_at(values.len() / 2);
        Ok(!self.values.as_good(first.opponent(), self.total(front)?, self.values.negative(self.total(back)?)?)?)
    }

    pub fn outcome(&self, game: &Game) -> Result<Outcome> {
        Ok(Outcome::from_first_wins(ByPlayer::try_new(|first| self.wins_first(game, first))?))
    }

    /// Whether `g <= h`.
    pub fn at_most(&self, g: &Game, h: &Game) -> Result<bool> {
        let known = |game: &Game| game.as_value().is_some() || game.known_value().is_some();
        if known(g) && known(h) || !self.has_searchable_part(g)? && !self.has_searchable_part(h)? {
            return Ok(self.values.at_most(self.value(g)?, self.value(h)?)?);
        }
        Ok(!self.wins_first(&self.difference(g, h)?, Player::Left)?)
    }

    pub fn has_searchable_part(&self, game: &Game) -> Result<bool> {
        let searchable =
            |part: &Game| matches!(part.form(), Form::Position(position) if position.search_class().is_some());
        match game.form() {
            Form::Sum(_) | Form::Negative(_) | Form::Multiple(..) => {
                Ok(self.tally(game)?.is_some_and(|tally| tally.keys().any(searchable)))
            }
            _ => Ok(searchable(game)),
        }
    }

    pub fn relation(&self, g: &Game, h: &Game) -> Result<Relation> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    /// The mean of a sum is the sum of the means.
    pub fn mean(&self, game: &Game) -> Result<Dyadic> {
        let tally = self.tally(game)?.unwrap_or_else(|| OrderedMap::from_iter([(game.clone(), Integer::ONE)]));
        tally.iter().try_fold(Dyadic::ZERO, |total, (part, count)| {
            Ok(&total + &self.values.mean(self.value(part)?)?.times(count))
        })
    }

    /// A sum is exactly as hot as its hottest part, if no other part is as hot.
    pub fn temperature(&self, game: &Game) -> Result<Dyadic> {
        let mut parts = Vec::new();
        for (part, count) in self.tally(game)?.unwrap_or_default() {
            let temperature = self.values.temperature(self.value(&part)?)?;
            parts.extend(std::iter::repeat_n(temperature, count.abs().to_usize().map_or(2, |count| count.min(2))));
        }
        parts.sort();
        match parts.pop() {
            Some(hottest) if hottest.sign().is_gt() && parts.last() != Some(&hottest) => Ok(hottest),
            _ => Ok(self.values.temperature(self.value(game)?)?),
        }
    }

    /// The options from which `player` wins with the opponent to move.
    pub fn winning_moves(&self, game: &Game, player: Player) -> Result<Vec<Game>> {
        self.some_winning_moves(game, player, usize::MAX)
    }

    pub fn first_winning_move(&self, game: &Game, player: Player) -> Result<Option<Game>> {
        Ok(self.some_winning_moves(game, player, 1)?.into_iter().next())
    }

    /// No more are searched for once there are `enough`.
    fn some_winning_moves(&self, game: &Game, player: Player, enough: usize) -> Result<Vec<Game>> {
        if let Some(moves) = by_theorem(game) {
            return Ok(moves);
        }
        if !self.has_searchable_part(game)? && self.is_impartial(game)? {
            let (total, parts) = (self.grundy_of_impartial(game)?, self.summands(game)?);
            return self.moves_in_sum(&parts, |part| {
                self.options_with_nim_value(part, player, &(&total ^ &self.grundy_of_impartial(part)?))
            });
        }
        let mut winning = Vec::new();
        for option in self.options(game, player)? {
            if winning.len() < enough && !self.wins_first(&option, player.opponent())? {
                winning.push(option);
            }
        }
        Ok(winning)
    }

    /// The options of an impartial game that have a given Grundy value.
    pub fn options_with_nim_value(&self, game: &Game, player: Player, grundy: &Integer) -> Result<Vec<Game>> {
        match game.form() {
            Form::Value(_) if *grundy < self.grundy_of_impartial(game)? => {
                return Ok(vec![self.values.nimber(grundy.clone())?.into()]);
            }
            Form::Value(_) => return Ok(Vec::new()),
            Form::Negative(inner) => {
                return self
                    .options_with_nim_value(inner, player.opponent(), grundy)?
                    .iter()
                    .map(|option| self.negative(option))
                    .collect();
            }
            Form::Position(position) => {
                if let Some(options) = position.options_with_nim_value(self, grundy)? {
                    return Ok(options);
                }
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
