//! Reading an object as the kind of thing that is wanted, and making objects of games.

use super::{Deep, Entries, Key, Members, Object, Text, theory};
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::{Dyadic, Integer, Rational, Surreal};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::form::Game;
use crate::rulesets::support::board::Board;
use crate::theory::choice;
use crate::value::{Player, Value};
use std::sync::Arc;

fn dyadic(number: &Rational) -> Result<Dyadic> {
    number.to_dyadic().ok_or_else(|| {
        Error::new("this number is not a game: its denominator is not a power of two")
            .help("only dyadic fractions, such as 3/8, are games")
    })
}

impl Object {
    pub fn of_value(engine: &Engine, value: Value) -> Object {
        engine
            .values
            .as_number(value)
            .map_or_else(|| Object::Game(value.to_game(engine)), |number| number.clone().into())
    }

    pub fn of_game(engine: &Engine, game: Game) -> Object {
        game.as_value().map_or(Object::Game(game), |value| Object::of_value(engine, value))
    }

    /// A game that prints as written.
    pub fn of_form(engine: &Engine, game: Game) -> Object {
        game.as_value().map_or(Object::Form(game), |value| Object::of_value(engine, value))
    }

    /// A map with strings for keys.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Object)>) -> Object {
        fields.into_iter().map(|(name, value)| (Key(name.into()), value)).collect::<Entries>().into()
    }

    #[cold]
    pub fn is_not(&self, wanted: &str) -> Error {
        theory::advised(Error::new(format!("expected {wanted}, but this is {}", self.kind())), &[self])
    }

    pub fn is_game(&self) -> bool {
        matches!(self.total(), Object::Int(_) | Object::Number(_) | Object::Game(_) | Object::Form(_))
    }

    pub fn as_number(&self) -> Option<Rational> {
        match self.total() {
            Object::Int(n) => Some((*n).into()),
            Object::Number(number) => Some((**number).clone()),
            _ => None,
        }
    }

    pub fn to_game(&self, engine: &Engine) -> Result<Game> {
        match self {
            Object::Game(game) | Object::Form(game) => Ok(game.clone()),
            Object::Int(n) => Ok(engine.values.number(*n)?.to_game(engine)),
            Object::Number(number) => Ok(engine.values.number(dyadic(number)?)?.to_game(engine)),
            Object::NumberSum(sum) => sum.form(engine),
            Object::Text(_) => Err(self.is_not("a game").help("`parse(text)` reads a game from a string")),
            Object::Rule(_) => {
                Err(self.is_not("a game").help("make a ruleset of it, and give that a board: `ruleset(r)(\"xo.\")`"))
            }
            Object::Function(_) | Object::Ruleset(_) | Object::Builtin(_) => {
                Err(self.is_not("a game").help("call it, with its arguments in parentheses"))
            }
            Object::List(_) | Object::Range(_) => {
                Err(self.is_not("a game").help("to add up the games in it, write `sum(xs)`; for Nim heaps, `nim(xs)`"))
            }
            _ => Err(self.is_not("a game")),
        }
    }

    /// The number that this is, or that this game equals.
    pub fn as_rational(&self, engine: &Engine) -> Result<Option<Rational>> {
        let (Object::Game(game) | Object::Form(game)) = self else { return Ok(self.as_number()) };
        Ok(unless_loopy(choice::any_value(engine, game))?
            .and_then(|value| engine.values.as_number(value))
            .map(Rational::from))
    }

    pub fn to_number(&self, engine: &Engine) -> Result<Rational> {
        self.as_rational(engine)?.ok_or_else(|| match self.is_game() {
            true => Error::new(format!("expected a number, but this is the game {}", self.brief(engine))),
            false if self.as_theory::<Surreal>().is_some() => self.is_not("a rational number"),
            false => self.is_not("a number"),
        })
    }

    pub fn to_dyadic(&self, engine: &Engine) -> Result<Dyadic> {
        dyadic(&self.to_number(engine)?)
    }

    #[inline]
    pub fn to_integer(&self, engine: &Engine) -> Result<Integer> {
        if let Some(n) = self.word() {
            return Ok(n.into());
        }
        self.as_rational(engine)?.and_then(|number| number.as_integer().cloned()).ok_or_else(|| match self.is_game() {
            true => Error::new(format!("expected an integer, but this is {}", self.brief(engine))),
            false => self.is_not("an integer"),
        })
    }

    pub fn to_natural(&self, engine: &Engine) -> Result<Integer> {
        Some(self.to_integer(engine)?)
            .filter(|n| !n.is_negative())
            .ok_or_else(|| Error::new(format!("expected an integer from 0 up, but this is {}", self.brief(engine))))
    }

    /// A count too large for a word comes out as one that no limit allows.
    pub fn to_size(&self, engine: &Engine) -> Result<usize> {
        Ok(self.to_natural(engine)?.to_usize().unwrap_or(usize::MAX).min(usize::MAX / 4))
    }

    #[inline]
    pub fn to_bool(&self) -> Result<bool> {
        match self {
            Object::Bool(truth) => Ok(*truth),
            _ => Err(self.is_not("`true` or `false`").help("write a comparison, such as `n != 0` or `len(xs) > 0`")),
        }
    }

    pub fn to_player(&self) -> Result<Player> {
        match self {
            Object::Player(Some(player)) => Ok(*player),
            Object::Text(text)
                if let Some(player) = Player::BOTH.into_iter().find(|player| {
                    text.get(..1).is_some_and(|initial| initial.eq_ignore_ascii_case(&player.name()[..1]))
                }) =>
            {
                Err(self.is_not("a player").help(format!("write `{player}`, without quotes")))
            }
            _ => Err(self.is_not("a player").help("write `Left` or `Right`")),
        }
    }

    pub fn to_text(&self) -> Result<&Arc<Text>> {
        if let Object::Text(text) = self { Ok(text) } else { Err(self.is_not("a string")) }
    }

    /// The elements of a list, the members of a set, the keys of a map, or the letters of a string.
    pub fn to_list(&self, engine: &Engine) -> Result<Arc<Deep<Vec<Object>>>> {
        let items = match self {
            Object::List(items) => return Ok(items.clone()),
            Object::Range(range) => range.listed(engine.budget())?,
            Object::Set(members) => members.iter().map(|member| member.0.clone()).collect(),
            Object::Map(entries) => entries.keys().map(|key| key.0.clone()).collect(),
            Object::Text(text) => {
                engine.budget().reserve_list::<[Object; 6]>(text.len())?;
                text.chars().map(|letter| engine.budget().poll().map(|()| letter.into())).collect::<Result<_, _>>()?
            }
            Object::Int(_) => return Err(self.is_not("a list").help("for the numbers up to `n`, write `1..n`")),
            _ => return Err(self.is_not("a list")),
        };
        Ok(Arc::new(Deep(items)))
    }

    /// The same, but that a range is a plain list.
    pub fn listed(&self, engine: &Engine) -> Result<Object> {
        Ok(if let Object::Range(_) = self { Object::List(self.to_list(engine)?) } else { self.clone() })
    }

    /// A string of rows, or a list of them. With an `alphabet`, its letters must come from that.
    pub fn to_board(&self, engine: &Engine, alphabet: Option<&str>) -> Result<Board> {
        match self {
            Object::Text(text) => Board::parse(text, alphabet, engine.budget()),
            Object::List(rows) => {
                let mut text = String::new();
                let advice = "write a board's rows in a string, such as `\"..|.#\"`, or a graph as `graph(edges)`";
                for row in rows.iter() {
                    for letter in row.to_list(engine)?.iter() {
                        text += letter.to_text().map_err(|error| error.help(advice))?;
                    }
                    text.push('\n');
                    engine.budget().reserve_text(text.len())?;
                }
                Board::parse(&text, alphabet, engine.budget()).map_err(|mut error| {
                    error.0.culprit = None;
                    error
                })
            }
            _ => Err(self.is_not("a board").help("write its rows in a string, such as `\"..|..\"`")),
        }
    }

    pub fn to_key(&self, engine: &Engine) -> Result<Key> {
        engine.budget().poll()?;
        Ok(Key(match self {
            Object::Nothing => Object::None,
            Object::Game(game) | Object::Form(game) => match choice::best_form(engine, game)? {
                (form, true) => Object::of_game(engine, form),
                _ => {
                    return Err(Error::new("this loopy game has no canonical form, so it cannot be a key or a member")
                        .help("keep it in a list"));
                }
            },
            Object::List(items) => {
                engine.budget().reserve_list::<Object>(items.len())?;
                items.iter().map(|item| Ok(deeper(|| item.to_key(engine))?.0)).collect::<Result<_>>()?
            }
            Object::Map(entries) => {
                let entry = |(key, value): (&Key, &Object)| Ok((key.clone(), deeper(|| value.to_key(engine))?.0));
                entries.iter().map(entry).collect::<Result<Entries>>()?.into()
            }
            Object::Range(_) => self.listed(engine)?,
            Object::Function(_) => return Err(Error::new("a function cannot be a key or a member of a set")),
            _ => self.total().clone(),
        }))
    }

    /// The same with each thing in its lists and maps replaced as `replace` says, or `None` if nothing is.
    pub fn replaced(
        &self,
        engine: &Engine,
        replace: &impl Fn(&Object) -> Result<Option<Object>>,
    ) -> Result<Option<Object>> {
        engine.budget().poll()?;
        let is_plain = |object: &Object| object.is_unboxed() || matches!(object, Object::Text(_));
        let inner =
            |object: &Object| if is_plain(object) { Ok(None) } else { deeper(|| object.replaced(engine, replace)) };
        Ok(match self {
            Object::List(items) => {
                let mut changed: Option<Vec<Object>> = None;
                for (index, item) in items.iter().enumerate() {
                    if let Some(item) = inner(item)? {
                        changed.get_or_insert_with(|| items.to_vec())[index] = item;
                    }
                }
                changed.map(Object::from)
            }
            Object::Map(entries) => {
                let mut changed: Option<Entries> = None;
                for (index, value) in entries.values().enumerate() {
                    if let Some(value) = inner(value)? {
                        changed.get_or_insert_with(|| entries.0.clone())[index] = value;
                    }
                }
                changed.map(Object::from)
            }
            _ => replace(self)?,
        })
    }

    pub fn to_members(&self, engine: &Engine) -> Result<Members> {
        self.to_list(engine)?.iter().map(|item| item.to_key(engine)).collect()
    }
}
