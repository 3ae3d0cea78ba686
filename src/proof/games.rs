//! Every game that a proof names. A game's line is written when it is first mentioned, so that none goes unused.

use super::leaves::{Leaf, Leaves};
use super::pieces::{Ground, Image, Way};
use super::placements::Sites;
use super::sum::{self, Number, Sum, Term};
use super::writer::{Writer, push_number};
use crate::base::error::Result;
use crate::base::number::Dyadic;
use crate::base::stack::deeper;
use crate::base::table::{Map, OrderedMap};
use crate::engine::Engine;
use crate::form::{Form, Game, evaluate, moves};
use crate::rulesets::patterns::Judge;
use crate::value::{Player, Sign, Value};
use std::rc::Rc;

/// A sum with more terms than this is refused, since each is written out.
const MOST_TERMS: usize = 100_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// A canonical form that is not just a number and a nimber.
    Value(Value),
    /// Any other form that lists its options.
    Written(Game),
    Trusted(Game),
    /// The place of its rules, and its size.
    Heap(usize, u32),
    /// The place of its ground, and its letters.
    Position(usize, Rc<[u8]>),
}

#[derive(Default)]
pub(super) struct Facts {
    /// Its number in the proof, or 0 until it has been stated.
    name: u32,
    pub value: Option<Value>,
    /// Whether the solver has been asked if its value is at hand.
    was_asked: bool,
    /// For a trusted game, whether each player's options have been listed.
    is_listed: [bool; 2],
}

/// A sum, and its text with nothing added up.
pub(super) struct Spelt {
    pub sum: Sum,
    pub text: String,
}

/// What a move leaves in place of a game.
pub(super) enum Remains {
    Sum(Sum),
    /// The place of the rules, and the sizes.
    Heaps(usize, Vec<u32>),
    /// The place of the ground, and the letters.
    Letters(usize, Box<[u8]>),
}

/// A standard image in the position that it was cut from.
#[derive(Clone)]
pub(super) struct Piece {
    pub term: Term,
    way: Way,
}

pub(super) struct Games<'a, 's> {
    pub engine: &'a Engine,
    pub writer: Writer<'s>,
    pub grounds: Vec<Ground<'a>>,
    pub judges: Vec<Box<dyn Judge + 'a>>,
    leaves: &'a Leaves,
    all: OrderedMap<Source, Facts>,
    /// The numbers in the proof of the rules that it has stated: grounds by their places, and then rules for heaps.
    rules: Map<(bool, usize), u32>,
    stated_games: u32,
    stated_maps: u32,
    numbers: Map<Number, Value>,
}

impl<'a, 's> Games<'a, 's> {
    pub fn new(
        engine: &'a Engine,
        leaves: &'a Leaves,
        judges: Vec<Box<dyn Judge + 'a>>,
        writer: Writer<'s>,
    ) -> Result<Self> {
        let grounds =
            leaves.layouts.iter().map(|layout| Ground::new(layout, engine.budget())).collect::<Result<_>>()?;
        let (all, rules, numbers) = Default::default();
        Ok(Games { engine, writer, grounds, judges, leaves, all, rules, stated_games: 0, stated_maps: 0, numbers })
    }

    pub fn source(&self, (game, _): Term) -> &Source {
        self.all.get_index(game as usize).expect("it has a place").0
    }

    pub fn facts(&mut self, (game, _): Term) -> &mut Facts {
        &mut self.all[game as usize]
    }

    pub fn is_impartial(&self, term: Term) -> bool {
        match *self.source(term) {
            Source::Position(ground, _) => self.grounds[ground].placements.is_impartial,
            Source::Heap(rules, _) => self.leaves.heap_rules[rules].is_impartial(),
            _ => false,
        }
    }

    /// An impartial game is its own negative, and always has a plus.
    pub fn signed_term(&self, sign: Sign, term: Term) -> Term {
        if sign == Sign::Plus || self.is_impartial(term) { term } else { (term.0, -term.1) }
    }

    pub fn term(&mut self, source: Source, sign: Sign) -> Term {
        let entry = self.all.entry(source);
        let game = entry.index() as u32;
        entry.or_default();
        self.signed_term(sign, (game, Sign::Plus))
    }

    /// Adds a sum or its negative. A value cancels its negative.
    pub fn add(&self, total: &mut Sum, sign: Sign, other: &Sum) -> Result<()> {
        for &term in &other.terms {
            let term = self.signed_term(sign, term);
            match total.terms.iter().position(|&held| held == (term.0, -term.1)) {
                Some(place) if matches!(self.source(term), Source::Value(_)) => drop(total.terms.remove(place)),
                _ => total.insert(term),
            }
        }
        total.number = sum::checked(total.number + Number::from(sign.factor()) * other.number)?;
        total.nimber = sum::counters(&(total.nimber ^ other.nimber).into())?;
        Ok(())
    }

    pub fn signed(&self, sign: Sign, sum: &Sum) -> Sum {
        let mut signed = Sum { terms: sum.terms.iter().map(|&term| self.signed_term(sign, term)).collect(), ..*sum };
        signed.number *= Number::from(sign.factor());
        signed.terms.sort_unstable();
        signed
    }

    /// A value and its negative are one game with two signs.
    pub fn of_value(&mut self, value: Value) -> Result<Sum> {
        let values = &self.engine.values;
        if let Some(closed_form) = values.as_number_up_star(value).filter(|closed_form| closed_form.ups.is_zero()) {
            let (number, nimber) = (sum::number_of(&closed_form.number)?, sum::counters(&closed_form.star)?);
            return Ok(Sum { number, nimber, ..Sum::default() });
        }
        let negative = values.negative(value)?;
        let is_negated = negative != value && self.all.contains_key(&Source::Value(negative));
        let (value, sign) = if is_negated { (negative, Sign::Minus) } else { (value, Sign::Plus) };
        let term = self.term(Source::Value(value), sign);
        self.facts(term).value = Some(value);
        Ok(Sum::of_term(term))
    }

    pub fn number(&mut self, number: Number) -> Result<Value> {
        if let Some(&value) = self.numbers.get(&number) {
            return Ok(value);
        }
        let (numerator, exponent) = sum::fraction(number);
        let value = self.engine.values.number(Dyadic::new(numerator.into(), exponent.into()))?;
        self.numbers.insert(number, value);
        Ok(value)
    }

    pub fn piece(&mut self, ground: usize, letters: &[u8], sites: &Sites, sign: Sign) -> Piece {
        let Image { letters, sign: own_sign, way } = self.grounds[ground].image(letters, sites);
        Piece { term: self.term(Source::Position(ground, letters), sign * own_sign), way }
    }

    /// The value of a term, however long that takes to find.
    pub fn value(&mut self, term: Term) -> Result<Value> {
        let value = match (self.facts(term).value, self.source(term).clone()) {
            (Some(value), _) | (_, Source::Value(value)) => value,
            (_, Source::Written(game) | Source::Trusted(game)) => evaluate::value(self.engine, &game)?,
            (_, Source::Heap(rules, size)) => evaluate::value(self.engine, &self.leaves.heap_rules[rules].heap(size))?,
            (_, Source::Position(ground, letters)) => self.judges[ground].value(&letters)?,
        };
        self.facts(term).value = Some(value);
        Ok(self.engine.values.signed(term.1, value)?)
    }

    /// Whether a term is best replaced by its value: it is no position, or a small one, or one that has been solved.
    pub fn has_value_at_hand(&mut self, term: Term) -> Result<bool> {
        let facts = self.facts(term);
        let (has_value, was_asked) = (facts.value.is_some(), std::mem::replace(&mut facts.was_asked, true));
        Ok(match self.source(term).clone() {
            _ if has_value => true,
            Source::Position(ground, letters) if !was_asked => {
                self.facts(term).value = self.judges[ground].value_at_hand(&letters)?;
                self.facts(term).value.is_some()
            }
            Source::Position(..) | Source::Trusted(_) => false,
            _ => true,
        })
    }

    /// A form as a sum of the games that it is written with.
    pub fn written(&mut self, game: &Game) -> Result<Spelt> {
        let mut summands = Vec::new();
        moves::each_summand(self.engine, game, &mut |sign, part, count| {
            let total = count.to_usize().map(|count| count.saturating_add(summands.len()));
            let total = total.filter(|&total| total <= MOST_TERMS).ok_or_else(|| sum::too_large("sum"))?;
            summands.resize(total, (part.clone(), sign));
            Ok(())
        })?;
        let (mut sum, mut texts) = (Sum::default(), Vec::new());
        for (part, sign) in summands {
            let sources = match (part.form(), self.leaves.of.get(&part)) {
                (&Form::Value(value), _) => {
                    let value = self.of_value(value)?;
                    let value = self.signed(sign, &value);
                    self.add(&mut sum, Sign::Plus, &value)?;
                    texts.push(self.text(&value)?);
                    continue;
                }
                (_, Some(Leaf::Letters(ground, letters))) => vec![Source::Position(*ground, letters[..].into())],
                (_, Some(Leaf::Heaps(rules, sizes))) => sizes.iter().map(|&size| Source::Heap(*rules, size)).collect(),
                (Form::Position(_), _) => vec![Source::Trusted(part.clone())],
                _ => vec![Source::Written(part.clone())],
            };
            for source in sources {
                let term = self.term(source, sign);
                sum.insert(term);
                texts.push(self.text(&Sum::of_term(term))?);
            }
        }
        Ok(Spelt { sum, text: if texts.is_empty() { "0".into() } else { texts.join(",") } })
    }

    fn listed_options(&mut self, term: Term, player: Player) -> Result<Vec<Spelt>> {
        let game = match self.source(term) {
            &Source::Value(value) => value.to_game(self.engine),
            Source::Written(game) | Source::Trusted(game) => game.clone(),
            _ => unreachable!("the checker makes the moves of the others"),
        };
        moves::options(self.engine, &game, player)?.iter().map(|option| deeper(|| self.written(option))).collect()
    }

    /// What each of a player's moves leaves of a game, in the checker's order. The term's sign plays no part.
    pub fn options(&mut self, term: Term, player: Player) -> Result<Vec<Remains>> {
        Ok(match *self.source(term) {
            Source::Position(ground, ref letters) => {
                let placements = &self.grounds[ground].placements;
                self.engine.budget().spend(placements.of[player].len())?;
                placements.options(letters, player).into_iter().map(|after| Remains::Letters(ground, after)).collect()
            }
            Source::Heap(rules, size) => {
                let options = self.leaves.heap_rules[rules].options(self.engine, size, player)?;
                options.into_iter().map(|heaps| Remains::Heaps(rules, heaps)).collect()
            }
            Source::Value(value) => {
                let options = self.engine.values.sorted_options(value)?;
                options[player].iter().map(|&option| self.of_value(option).map(Remains::Sum)).collect::<Result<_>>()?
            }
            ref source => {
                let (is_trusted, options) = (matches!(source, Source::Trusted(_)), self.listed_options(term, player)?);
                if is_trusted && !std::mem::replace(&mut self.facts(term).is_listed[player as usize], true) {
                    let line =
                        format!("options g{} {}{}", self.name(term)?, player.pick("left", "right"), words(&options));
                    self.writer.line(&line)?;
                }
                options.into_iter().map(|option| Remains::Sum(option.sum)).collect()
            }
        })
    }

    fn rules_name(&mut self, is_for_heaps: bool, place: usize) -> Result<u32> {
        if let Some(&name) = self.rules.get(&(is_for_heaps, place)) {
            return Ok(name);
        }
        let text = if is_for_heaps { self.leaves.heap_rules[place].text() } else { self.grounds[place].text() };
        self.writer.line(&text)?;
        self.rules.insert((is_for_heaps, place), self.rules.len() as u32 + 1);
        Ok(self.rules.len() as u32)
    }

    /// The number of a game in the proof, which states it now if it has not yet.
    pub fn name(&mut self, term: Term) -> Result<u32> {
        if self.facts(term).name != 0 {
            return Ok(self.facts(term).name);
        }
        let line = match self.source(term).clone() {
            Source::Position(ground, letters) => {
                let length = letters.iter().rposition(|&letter| letter != 0).map_or(1, |last| last + 1);
                let mut line = format!("position {} ", self.rules_name(false, ground)?);
                line.extend(letters[..length].iter().map(|&letter| self.grounds[ground].alphabet[usize::from(letter)]));
                line
            }
            Source::Heap(rules, size) => format!("heap {} {size}", self.rules_name(true, rules)?),
            Source::Trusted(game) => format!("trusted {}", (self.writer.describe)(&game)?),
            Source::Value(_) | Source::Written(_) => {
                let left = self.engine.descend(|| self.listed_options(term, Player::Left))?;
                let right = self.engine.descend(|| self.listed_options(term, Player::Right))?;
                format!("form{} |{}", words(&left), words(&right))
            }
        };
        self.writer.line(&line)?;
        self.stated_games += 1;
        self.facts(term).name = self.stated_games;
        Ok(self.stated_games)
    }

    pub fn text(&mut self, sum: &Sum) -> Result<String> {
        let mut text = String::new();
        for &term in &sum.terms {
            push_number(&mut text, if term.1 == Sign::Plus { ",g" } else { ",-g" }, self.name(term)?);
        }
        if sum.number != 0 || text.is_empty() && sum.nimber == 0 {
            let (numerator, exponent) = sum::fraction(sum.number);
            push_number(&mut text, if numerator < 0 { ",-" } else { "," }, numerator.unsigned_abs());
            if exponent > 0 {
                push_number(&mut text, "/", 1_u64 << exponent);
            }
        }
        if sum.nimber != 0 {
            push_number(&mut text, ",*", sum.nimber);
        }
        text.remove(0);
        Ok(text)
    }

    /// Adds a piece to a line, after a space.
    pub fn push_piece(&mut self, ground: usize, piece: &Piece, line: &mut String) -> Result<()> {
        push_number(line, " g", self.name(piece.term)?);
        match &piece.way {
            Way::Sites(sites) => {
                (0..).zip(&**sites).for_each(|(at, &site)| push_number(line, if at == 0 { ":" } else { "," }, site))
            }
            &Way::Map(place) => {
                if self.grounds[ground].maps[place] == 0 {
                    let text =
                        format!("map {} {}", self.rules_name(false, ground)?, self.grounds[ground].map_text(place));
                    self.writer.line(&text)?;
                    self.stated_maps += 1;
                    self.grounds[ground].maps[place] = self.stated_maps;
                }
                push_number(line, "@", self.grounds[ground].maps[place]);
            }
        }
        Ok(())
    }
}

fn words(sums: &[Spelt]) -> String {
    sums.iter().flat_map(|spelt| [" ", &spelt.text]).collect()
}
