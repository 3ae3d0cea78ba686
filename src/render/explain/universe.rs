//! Why a relation holds in a misère universe, by maintenance and the proviso.

use crate::base::error::Result;
use crate::form::{Game, moves};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::theory::misere::{Forms, Universe};
use crate::value::Player;

/// A game and its letter.
type Named<'g> = (&'static str, &'g Game);

struct Test<'a> {
    pen: Pen<'a>,
    forms: Forms<'a>,
    universe: Universe,
    prose: Prose,
}

fn as_good_sign(player: Player) -> Words {
    math(player.pick(" ≥ ", " ≤ "))
}

impl Test<'_> {
    fn as_good(&mut self, player: Player, g: &Game, h: &Game) -> Result<bool> {
        Ok(self.forms.relation(player.pick(g, h), player.pick(h, g))?.is_at_least())
    }

    /// How a move of `player` in the worse game is answered, if it is.
    fn answer(&mut self, player: Player, (name, better): Named, option: &Game) -> Result<Option<Words>> {
        let (pen, sign) = (self.pen, as_good_sign(player));
        for own in moves::options(pen.engine, better, player)? {
            if self.as_good(player, &own, option)? {
                return Ok(Some(words!(
                    "is matched in ",
                    math(name),
                    ", by ",
                    pen.form(&own)?,
                    sign,
                    pen.form(option)?
                )));
            }
        }
        for reply in moves::options(pen.engine, option, player.opponent())? {
            if self.as_good(player, better, &reply)? {
                let start = format!("is reversed by {}'s reply, as ", player.opponent());
                return Ok(Some(words!(start, math(name), sign, pen.form(&reply)?)));
            }
        }
        Ok(None)
    }

    fn proviso(&mut self, player: Player, (name, better): Named, other: &str) -> Result<bool> {
        let holds = self.forms.is_game_strong(better, player)?;
        let demand = match self.universe {
            Universe::All => "have no move in ",
            Universe::Dicot => "win by starting in ",
            Universe::DeadEnding => "win by starting, beside any dead end of their own, in ",
        };
        let start = format!("The proviso: {player} has no move in ");
        let verdict = if holds { ". That is so." } else { ". That is not so." };
        self.prose.say(1, words!(start, math(other), format!(", and so must {demand}"), math(name), verdict));
        Ok(holds)
    }

    /// Whether `player` fares as well in the better game, for each of their moves in the other or for their having none.
    fn keeps_up(&mut self, player: Player, better: Named, (name, worse): Named) -> Result<bool> {
        let options = moves::options(self.pen.engine, worse, player)?;
        if options.is_empty() {
            return self.proviso(player, better, name);
        }
        for (index, option) in options.iter().enumerate() {
            let start = words!(format!("{player}'s move from "), math(name), " to ", self.pen.form(option)?, " ");
            match self.answer(player, better, option)? {
                Some(answer) if index < LISTED => self.prose.say(1, words!(start, answer, ".")),
                Some(_) if index + 1 == options.len() => {
                    self.prose.say(1, format!("And so on, for {} more.", index + 1 - LISTED))
                }
                Some(_) => {}
                None => {
                    self.prose.say(1, words!(start, "is neither matched in ", math(better.0), " nor reversed."));
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

pub(crate) fn comparison(pen: Pen, g: &Game, h: &Game, universe: Universe) -> Result<Prose> {
    let mut test = Test { pen, forms: Forms::new(pen.engine, universe), universe, prose: Prose::default() };
    let among = match universe {
        Universe::All => "all games",
        Universe::DeadEnding => "dead-ending games",
        Universe::Dicot => "dicots",
    };
    let setting = format!(", in misère sums with {among}.");
    test.prose.say(0, words!("Compare ", math("G = "), pen.form(g)?, " with ", math("H = "), pen.form(h)?, setting));
    for (greater, lesser) in [(("G", g), ("H", h)), (("H", h), ("G", g))] {
        let claim = math(&format!("{} ≥ {}", greater.0, lesser.0));
        test.prose.say(0, words!("Is ", &claim, "?"));
        let holds = test.keeps_up(Player::Left, greater, lesser)? && test.keeps_up(Player::Right, lesser, greater)?;
        test.prose.say(1, words!("So ", claim, if holds { " holds." } else { " fails." }));
    }
    let relation = math(&format!("G {} H", test.forms.relation(g, h)?.symbol()));
    test.prose.say(0, words!("So ", relation, format!(" among {among}.")));
    Ok(test.prose)
}
