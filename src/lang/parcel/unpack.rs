//! From nodes to an object. A parcel may have been damaged, so nothing in it is taken on trust.

use super::{Digest, Node, Parcel, damaged};
use crate::base::error::{Result, Source};
use crate::base::number::{Integer, Ordinal, Polynomial, Rational, Surreal};
use crate::base::table::Map;
use crate::engine::Engine;
use crate::form::{Compound, Form, Game};
use crate::lang::compile::closure_from_text;
use crate::lang::object::{
    Deep, Entries, Identified, LatexMode, MisereValue, NumberSum, Object, Progression, SymbolKind, Text, to_ordinal,
    unary,
};
use crate::lang::runtime::environment::{Closure, Variable};
use crate::lang::runtime::{Builtin, Globals, Machine, Registry, Renamed, RulesetObject, UserPosition};
use crate::lang::syntax::tree::Unary;
use crate::rulesets::support::graph::Graph;
use crate::theory::loopy::{Link, Sided, Vertex};
use crate::value::{ByPlayer, NumberUpStar, Player};
use serde_json::Value as Json;
use std::sync::Arc;

/// Finds a built-in by its name.
pub(crate) type Builtins = fn(&str) -> Option<&'static Builtin>;

struct Unpacker<'p> {
    engine: &'p Engine,
    parcel: &'p Parcel,
    /// The global names of all its functions, and those that the last of them was given.
    globals: Globals,
    given: Map<String, Object>,
    /// Of each node, where the parcel has functions that are all its own.
    digests: Vec<Digest>,
}

impl Parcel {
    pub fn open(&self, engine: &Engine, builtins: Builtins) -> Result<Object> {
        let has_functions = self.foreign.is_empty() && self.nodes.iter().any(|node| node.kind == "bound");
        let digests = if has_functions { self.digests(engine.budget())? } else { Vec::new() };
        let mut unpacker =
            Unpacker { engine, parcel: self, globals: Globals::new(builtins), given: Map::default(), digests };
        let mut objects: Vec<Object> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            engine.budget().spend(16 + node.parts.len())?;
            let parts = node.parts.iter().map(|&part| objects[part].clone()).collect();
            objects.push(unpacker.object(index, node, parts)?);
        }
        objects
            .pop()
            .filter(|last| !matches!(last, Object::Function(_) | Object::Variable(_) | Object::Unset))
            .ok_or_else(damaged)
    }
}

fn text(json: &Json) -> Result<&str> {
    json.as_str().ok_or_else(damaged)
}

fn texts(json: &Json) -> Result<Vec<&str>> {
    json.as_array().ok_or_else(damaged)?.iter().map(text).collect()
}

fn count(json: &Json, most: usize) -> Result<usize> {
    json.as_u64().filter(|&count| count <= most as u64).map(|count| count as usize).ok_or_else(damaged)
}

fn integer(text: &str) -> Result<Integer> {
    let size = Integer::read(text.strip_prefix('-').unwrap_or(text)).ok_or_else(damaged)?;
    Ok(if text.starts_with('-') { -&size } else { size })
}

impl Object {
    /// The inverse of [`Object::json`].
    pub fn of_json(json: &Json) -> Option<Object> {
        Some(match json {
            Json::Null => Object::None,
            Json::Bool(truth) => (*truth).into(),
            Json::Number(number) => number.as_i64()?.into(),
            Json::String(text) => text[..].into(),
            Json::Array(items) => items.iter().map(Object::of_json).collect::<Option<_>>()?,
            Json::Object(fields) => {
                let field = |(name, value)| Some((String::as_str(name), Object::of_json(value)?));
                Object::record(fields.iter().map(field).collect::<Option<Vec<_>>>()?)
            }
        })
    }
}

impl Unpacker<'_> {
    fn number(&self, text: &str) -> Result<Rational> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let reciprocal = Rational::from(integer(denominator)?).reciprocal().ok_or_else(damaged)?;
        Ok(Rational::from(integer(numerator)?).times(&reciprocal, self.engine.budget())?)
    }

    fn surreal(&self, coefficients: &Json, exponents: &[Object]) -> Result<Surreal> {
        let (budget, mut exponents) = (self.engine.budget(), exponents.iter());
        let mut sums = [Polynomial::default(), Polynomial::default()];
        for (side, sum) in sums.iter_mut().enumerate() {
            for coefficient in texts(&coefficients[side])? {
                let exponent = to_ordinal(exponents.next().ok_or_else(damaged)?, self.engine)?;
                let power = Surreal::omega_to(&(&exponent).into())?;
                sum.add_multiple(power.numerator(), (&Ordinal::default(), &integer(coefficient)?), budget)?;
            }
        }
        Surreal::quotient(&sums[0], &sums[1], budget)
    }

    fn object(&mut self, index: usize, Node { kind, data, .. }: &Node, parts: Vec<Object>) -> Result<Object> {
        let engine = self.engine;
        Ok(match (&kind[..], &parts[..]) {
            ("unset", []) => Object::Unset,
            ("data", []) => Object::of_json(data).ok_or_else(damaged)?,
            ("number", []) => self.number(text(data)?)?.into(),
            ("math" | "latex" | "tex", []) => {
                let mut text = Text::new(text(data)?.into());
                text.latex_mode = Some(match &kind[..] {
                    "math" => LatexMode::Math,
                    "tex" => LatexMode::Raw,
                    _ => LatexMode::Text,
                });
                Object::Text(text.into())
            }
            ("player", []) => Object::Player(Player::BOTH.into_iter().find(|player| data == player.name())),
            ("builtin", []) => Object::Builtin((self.globals.builtin)(text(data)?).ok_or_else(damaged)?),
            ("game", [game]) => Object::Game(game.to_game(engine)?),
            ("form", [game]) => Object::Form(game.to_game(engine)?),
            ("misere", [game]) => MisereValue::of(engine, &game.to_game(engine)?)?,
            (name, []) if let Some(kind) = SymbolKind::named(name) => kind.read(text(data)?).map_err(|_| damaged())?,
            ("numbers", _) => NumberSum::of(engine, parts.iter().map(|part| (Player::Left, part)))?,
            ("surreal", _) => self.surreal(data, &parts)?.into(),
            ("nimber", [size]) => unary(engine, Unary::Nimber, size)?,
            ("thermograph", [game]) => Object::Thermograph(game.to_game(engine)?),
            ("list", _) => parts.into(),
            ("range", []) => {
                let [first, step, length] = texts(data)?[..] else { return Err(damaged()) };
                let range =
                    Progression { first: integer(first)?, step: integer(step)?, length: integer(length)?.abs() };
                Some(range).filter(|range| !range.step.is_zero()).ok_or_else(damaged)?.into_object()
            }
            ("set", _) => Object::from(parts).to_members(engine)?.into(),
            ("map", _) => {
                let entry = |[key, value]: &[Object; 2]| Ok((key.to_key(engine)?, value.clone()));
                parts.as_chunks().0.iter().map(entry).collect::<Result<Entries>>()?.into()
            }
            ("graph6", []) => Graph::from_graph6(text(data)?, engine.budget())?.into(),
            ("named", [inner]) => RulesetObject::Named(text(data)?.into(), inner.clone()).into(),
            // Version 1 allowed directions on a rule of one cell, where they had no effect.
            ("call", [rule @ Object::Builtin(builtin), old, new @ Object::Text(cells), _])
                if builtin.name() == "rule" && cells.length() == 1 =>
            {
                Machine::new(engine, None).apply(rule, &[old.clone(), new.clone()])?
            }
            ("call", [function @ (Object::Builtin(_) | Object::Ruleset(_)), arguments @ ..]) => {
                Machine::new(engine, None).apply(function, arguments)?
            }
            ("function", _) => self.function(data, parts)?,
            ("variable", []) => Object::Variable(Identified(Arc::new(Variable(Default::default())))),
            ("bound", [Object::Function(closure), values @ ..]) => self.bound(index, closure, texts(data)?, values)?,
            ("foreign", []) => Object::Foreign(self.parcel.foreign_at(data)?.clone()),
            ("position", [Object::Bound(instance), arguments @ ..])
                if arguments.len() == instance.closure.routine().parameters.len() =>
            {
                Object::Game(UserPosition::game(instance.clone(), arguments.into()))
            }
            ("renamed", [ruleset, Object::Game(original)]) if original.any_position().is_some() => {
                let (name, ruleset, original) = (text(data)?.into(), ruleset.clone(), original.clone());
                Object::Game(Game::position(Renamed { name, ruleset, original }))
            }
            _ => Object::Game(self.game(
                kind,
                data,
                parts.iter().map(|part| part.to_game(engine)).collect::<Result<_>>()?,
            )?),
        })
    }

    fn game(&self, kind: &str, data: &Json, games: Vec<Game>) -> Result<Game> {
        let values = &self.engine.values;
        let sides = || count(data, games.len()).map(|left| ByPlayer { left: &games[..left], right: &games[left..] });
        Ok(match (kind, &games[..]) {
            ("closed", []) => {
                let [number, ups, star] = texts(data)?[..] else { return Err(damaged()) };
                let number = self.number(number)?.to_dyadic().ok_or_else(damaged)?;
                values.closed_form(&NumberUpStar { number, ups: integer(ups)?, star: integer(star)?.abs() })?.into()
            }
            ("value", _) => {
                let (sides, value) = (sides()?, |game: &Game| game.as_value().ok_or_else(damaged));
                values
                    .simplify(ByPlayer::try_new(|player| sides[player].iter().map(value).collect::<Result<_>>())?)?
                    .into()
            }
            ("options", _) => Game::with_options(sides()?.map(Vec::from)),
            ("impartial", _) => Game::impartial(games),
            ("sum", [_, _, ..]) => Game::new(Form::Sum(games.into())),
            ("negative", [game]) => Game::new(Form::Negative(game.clone())),
            ("multiple", [game]) => game.copies(integer(text(data)?)?.abs()),
            ("ordinal", [g, h]) => Game::compound(Compound::Ordinal, g, h),
            ("conjunctive", [g, h]) => Game::compound(Compound::Conjunctive, g, h),
            ("selective", [g, h]) => Game::compound(Compound::Selective, g, h),
            ("product", [g, h]) => Game::compound(Compound::Product, g, h),
            ("sides", [onside, offside]) => {
                Game::position(Sided(ByPlayer { left: onside.clone(), right: offside.clone() }))
            }
            ("loop", _) => vertex(data, games)?,
            _ => return Err(damaged()),
        })
    }

    fn function(&mut self, data: &Json, mut parts: Vec<Object>) -> Result<Object> {
        let names = texts(&data["captured"])?;
        let origin = parts.split_off(names.len().min(parts.len()));
        let source = Source {
            lines_before: count(&data["line"], u32::MAX as usize)?.saturating_sub(1),
            ..Source::new(text(&data["source"])?, text(&data["text"])?)
        };
        let captures = names.into_iter().zip(parts).collect();
        let closure = closure_from_text(self.engine, &mut self.globals, source, captures, data["own_name"] == true)?;
        let Closure { routine, captures, .. } = closure.ok_or_else(damaged)?;
        let origin = data["origin"].as_str().map(|maker| (maker.into(), Deep(origin)));
        Ok(Object::Function(Arc::new(Closure { routine, captures, origin })))
    }

    /// A function that has arrived before comes out as the same one, with all that is known of its games.
    fn bound(&mut self, index: usize, closure: &Arc<Closure>, names: Vec<&str>, values: &[Object]) -> Result<Object> {
        let (values, variables) = values.split_at_checked(names.len()).ok_or_else(damaged)?;
        let given: Map<String, Object> = names.into_iter().map(String::from).zip(values.iter().cloned()).collect();
        for name in self.given.keys().filter(|&name| !given.contains_key(name)) {
            self.globals.set(name, (self.globals.builtin)(name).map_or(Object::Unset, Object::Builtin));
        }
        for (name, value) in given.iter().filter(|&(name, value)| self.given.get(name) != Some(value)) {
            self.globals.set(name, value.clone());
        }
        self.given = given;
        for [variable, value] in variables.as_chunks().0 {
            let Object::Variable(variable) = variable else { return Err(damaged()) };
            *variable.0.0.lock().change() = value.clone();
        }
        let registry = Registry::of(self.engine);
        let instance = registry.instance(self.engine, closure, &self.globals.environment)?;
        Ok(Object::Bound(match self.digests.get(index) {
            Some(&digest) => registry.first_to_arrive(digest, instance),
            None => instance,
        }))
    }
}

fn vertex(data: &Json, exits: Vec<Game>) -> Result<Game> {
    let (sides, mut exits) = (data[1].as_array().ok_or_else(damaged)?.as_chunks().0, exits.into_iter());
    let last = sides.len().checked_sub(1).ok_or_else(damaged)?;
    let mut link = |link: &Json| match link {
        Json::Null => exits.next().map(Link::Exit).ok_or_else(damaged),
        _ => count(link, last).map(Link::Vertex),
    };
    let options = |[left, right]: &[Json; 2]| {
        ByPlayer::try_new(|player| {
            player.pick(left, right).as_array().ok_or_else(damaged)?.iter().map(&mut link).collect()
        })
    };
    Ok(Vertex::of(sides.iter().map(options).collect::<Result<_>>()?, count(&data[0], last)?))
}
