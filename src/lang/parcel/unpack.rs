//! From nodes to an object. A parcel may have been damaged, so nothing in it is taken on trust.

use super::digest::Digest;
use super::node::{Function, Kind, Parcel, damaged};
use crate::base::error::{Error, Result, Source};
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
use crate::lang::runtime::{Globals, Machine, Registry, RulesetObject, UserPosition, renamed};
use crate::lang::syntax::tree::Unary;
use crate::rulesets::support::graph::Graph;
use crate::theory::loopy::{Link, Sided, Vertex};
use crate::value::{ByPlayer, NumberUpStar, Player};
use serde_json::Value as Json;
use std::sync::Arc;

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
    pub fn open(&self, engine: &Engine) -> Result<Object> {
        let has_functions =
            self.foreign.is_empty() && self.nodes.iter().any(|node| matches!(node.kind, Kind::Bound(_)));
        let digests = if has_functions { self.digests(engine.budget())? } else { Vec::new() };
        let mut unpacker =
            Unpacker { engine, parcel: self, globals: Globals::new(engine), given: Map::default(), digests };
        let mut objects: Vec<Object> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            engine.budget().spend(16 + node.parts.len())?;
            let parts = node.parts.iter().map(|&part| objects[part].clone()).collect();
            objects.push(unpacker.object(index, &node.kind, parts)?);
        }
        objects
            .pop()
            .filter(|last| !matches!(last, Object::Function(_) | Object::Variable(_) | Object::Unset))
            .ok_or_else(damaged)
    }
}

fn integer(text: &str) -> Result<Integer> {
    let size = Integer::read(text.strip_prefix('-').unwrap_or(text)).ok_or_else(damaged)?;
    Ok(if text.starts_with('-') { -&size } else { size })
}

fn latex(source: &str, mode: LatexMode) -> Object {
    let mut text = Text::new(source.into());
    text.latex_mode = Some(mode);
    Object::Text(text.into())
}

fn symbol(kind: SymbolKind, text: &str) -> Result<Object> {
    kind.read(text).map_err(|_| damaged())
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

    fn surreal(&self, coefficients: &[Vec<String>; 2], exponents: &[Object]) -> Result<Surreal> {
        let (budget, mut exponents) = (self.engine.budget(), exponents.iter());
        let mut sums = [Polynomial::default(), Polynomial::default()];
        for (side, sum) in sums.iter_mut().enumerate() {
            for coefficient in &coefficients[side] {
                let exponent = to_ordinal(exponents.next().ok_or_else(damaged)?, self.engine)?;
                let power = Surreal::omega_to(&(&exponent).into())?;
                sum.add_multiple(power.numerator(), (&Ordinal::default(), &integer(coefficient)?), budget)?;
            }
        }
        Surreal::quotient(&sums[0], &sums[1], budget)
    }

    fn object(&mut self, index: usize, kind: &Kind, parts: Vec<Object>) -> Result<Object> {
        let engine = self.engine;
        Ok(match (kind, &parts[..]) {
            (Kind::Unset, []) => Object::Unset,
            (Kind::Data(data), []) => Object::of_json(data).ok_or_else(damaged)?,
            (Kind::Number(number), []) => self.number(number)?.into(),
            (Kind::Numbers, _) => NumberSum::of(engine, parts.iter().map(|part| (Player::Left, part)))?,
            (Kind::Surreal(coefficients), _) => self.surreal(coefficients, &parts)?.into(),
            (Kind::Nimber, [size]) => unary(engine, Unary::Nimber, size)?,
            (Kind::Player(None), []) => Object::Player(None),
            (Kind::Player(Some(name)), []) => {
                let player = Player::BOTH.into_iter().find(|player| name == player.name());
                Object::Player(Some(player.ok_or_else(damaged)?))
            }
            (Kind::Outcome(text), []) => symbol(SymbolKind::Outcome, text)?,
            (Kind::Relation(text), []) => symbol(SymbolKind::Relation, text)?,
            (Kind::Genus(text), []) => symbol(SymbolKind::Genus, text)?,
            (Kind::Smith(text), []) => symbol(SymbolKind::Smith, text)?,
            (Kind::Math(source), []) => latex(source, LatexMode::Math),
            (Kind::Latex(source), []) => latex(source, LatexMode::Text),
            (Kind::Tex(source), []) => latex(source, LatexMode::Raw),
            (Kind::Graph6(text), []) => Graph::from_graph6(text, engine.budget())?.into(),
            (Kind::List, _) => parts.into(),
            (Kind::Range([first, step, length]), []) => {
                let range = Progression {
                    first: integer(first)?,
                    step: integer(step)?,
                    length: integer(length)?.abs(),
                    family: None,
                };
                Some(range).filter(|range| !range.step.is_zero()).ok_or_else(damaged)?.into_object()
            }
            (Kind::Set, _) => Object::from(parts).to_members(engine)?.into(),
            (Kind::Map, _) => {
                let entry = |[key, value]: &[Object; 2]| Ok((key.to_key(engine)?, value.clone()));
                parts.as_chunks().0.iter().map(entry).collect::<Result<Entries>>()?.into()
            }
            (Kind::Game, [game]) => Object::Game(game.to_game(engine)?),
            (Kind::Form, [game]) => Object::Form(game.to_game(engine)?),
            (Kind::Misere, [game]) => MisereValue::of(engine, &game.to_game(engine)?)?,
            (Kind::Thermograph, [game]) => Object::Thermograph(game.to_game(engine)?),
            (Kind::Builtin(name), []) => Object::Builtin((self.globals.builtin)(name).ok_or_else(damaged)?),
            (Kind::Named(name), [inner]) => RulesetObject::Named(name[..].into(), inner.clone()).into(),
            // Version 1 allowed directions on a rule of one cell, where they had no effect.
            (Kind::Call, [rule @ Object::Builtin(builtin), old, new @ Object::Text(cells), _])
                if builtin.name() == "rule" && cells.length() == 1 =>
            {
                Machine::new(engine, None).apply(rule, &[old.clone(), new.clone()])?
            }
            (Kind::Call, [function @ (Object::Builtin(_) | Object::Ruleset(_)), arguments @ ..]) => {
                Machine::new(engine, None).apply(function, arguments)?
            }
            (Kind::Function(function), _) => self.function(function, parts)?,
            (Kind::Variable(_), []) => Object::Variable(Identified(Arc::new(Variable(Default::default())))),
            (Kind::Bound(names), [Object::Function(closure), values @ ..]) => {
                self.bound(index, closure, names, values)?
            }
            (Kind::Foreign(index), []) => Object::Foreign(self.parcel.foreign_at(*index)?.clone()),
            (Kind::Position, [Object::Bound(instance), arguments @ ..])
                if arguments.len() == instance.closure.routine().parameters.len() =>
            {
                Object::Game(UserPosition::game(instance.clone(), arguments.into()))
            }
            (Kind::Renamed(name), [ruleset, Object::Game(original)]) if original.any_position().is_some() => {
                Object::Game(renamed(&name[..].into(), ruleset, original.clone()))
            }
            _ => {
                let games = parts.iter().map(|part| part.to_game(engine)).collect::<Result<_>>()?;
                Object::Game(self.game(kind, games)?)
            }
        })
    }

    /// For a node whose parts are all games.
    fn game(&self, kind: &Kind, games: Vec<Game>) -> Result<Game> {
        let values = &self.engine.values;
        let sides = |lefts: usize| {
            let (left, right) = games.split_at_checked(lefts).ok_or_else(damaged)?;
            Ok::<_, Error>(ByPlayer { left, right })
        };
        Ok(match (kind, &games[..]) {
            (Kind::Closed([number, ups, star]), []) => {
                let number = self.number(number)?.to_dyadic().ok_or_else(damaged)?;
                values
                    .closed_form(&NumberUpStar { number, ups: integer(ups)?, star: integer(star)?.abs() })?
                    .to_game(self.engine)
            }
            (Kind::Value(lefts), _) => {
                let (sides, value) = (sides(*lefts)?, |game: &Game| game.as_value().ok_or_else(damaged));
                let options = ByPlayer::try_new(|player| sides[player].iter().map(value).collect::<Result<_>>())?;
                values.simplify(options)?.to_game(self.engine)
            }
            (Kind::Options(lefts), _) => Game::with_options(sides(*lefts)?.map(Vec::from)),
            (Kind::Impartial, _) => Game::impartial(games),
            (Kind::Sum, [_, _, ..]) => Game::new(Form::Sum(games.into())),
            (Kind::Negative, [game]) => Game::new(Form::Negative(game.clone())),
            (Kind::Multiple(count), [game]) => game.copies(integer(count)?.abs()),
            (Kind::Ordinal, [g, h]) => Game::compound(Compound::Ordinal, g, h),
            (Kind::Conjunctive, [g, h]) => Game::compound(Compound::Conjunctive, g, h),
            (Kind::Selective, [g, h]) => Game::compound(Compound::Selective, g, h),
            (Kind::Product, [g, h]) => Game::compound(Compound::Product, g, h),
            (Kind::Sides, [onside, offside]) => {
                Game::position(Sided(ByPlayer { left: onside.clone(), right: offside.clone() }))
            }
            (Kind::Loop(start, moves), _) => vertex(*start, moves, games).ok_or_else(damaged)?,
            _ => return Err(damaged()),
        })
    }

    fn function(&mut self, function: &Function, mut parts: Vec<Object>) -> Result<Object> {
        let Function { text, captured, own_name, origin, source, line } = function;
        let arguments = parts.split_off(captured.len().min(parts.len()));
        let source = Source { lines_before: line.saturating_sub(1) as usize, ..Source::new(source, text) };
        let captures = captured.iter().map(String::as_str).zip(parts).collect();
        let closure = closure_from_text(self.engine, &mut self.globals, source, captures, *own_name)?;
        let Closure { routine, captures, .. } = closure.ok_or_else(damaged)?;
        let origin = origin.clone().map(|maker| (maker, Deep(arguments)));
        Ok(Object::Function(Arc::new(Closure { routine, captures, origin })))
    }

    /// A function that has arrived before comes out as the same one, with all that is known of its games.
    fn bound(&mut self, index: usize, closure: &Arc<Closure>, names: &[String], values: &[Object]) -> Result<Object> {
        let (values, variables) = values.split_at_checked(names.len()).ok_or_else(damaged)?;
        let given: Map<String, Object> = names.iter().cloned().zip(values.iter().cloned()).collect();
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

/// `None` if a move leads to a vertex or an exit that is not there.
fn vertex(start: usize, moves: &[Vec<Option<usize>>], exits: Vec<Game>) -> Option<Game> {
    let (vertices, mut exits) = (moves.as_chunks().0, exits.into_iter());
    let mut link = |target: &Option<usize>| match *target {
        Some(index) => (index < vertices.len()).then_some(Link::Vertex(index)),
        None => exits.next().map(Link::Exit),
    };
    let mut graph = Vec::new();
    for [left, right] in vertices {
        let left = left.iter().map(&mut link).collect::<Option<_>>()?;
        let right = right.iter().map(&mut link).collect::<Option<_>>()?;
        graph.push(ByPlayer { left, right });
    }
    (start < graph.len()).then(|| Vertex::of(graph, start))
}
