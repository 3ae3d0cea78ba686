//! From an object to nodes.

use super::{Node, Parcel};
use crate::base::error::{Error, Result};
use crate::base::number::{Rational, Surreal};
use crate::base::stack::deeper;
use crate::base::table::{Map, OrderedSet};
use crate::engine::Engine;
use crate::form::{Compound, Form, Game, Position, Term};
use crate::lang::library::LibraryPosition;
use crate::lang::object::{Identified, LatexMode, MisereValue, Object};
use crate::lang::runtime::environment::{Closure, Variable};
use crate::lang::runtime::instance::Instance;
use crate::lang::runtime::{Renamed, RulesetObject, UserPosition};
use crate::theory::loopy::{Link, Sided, Vertex};
use crate::value::{NumberUpStar, Player};
use serde_json::{Value as Json, json};
use std::any::Any;
use std::sync::Arc;

/// For a larger graph, graph6 may be far longer than a list of edges.
const SMALL_GRAPH: usize = 62;

struct Packer<'e> {
    engine: &'e Engine,
    parcel: Parcel,
    /// The nodes of things that may be shared, by their addresses. The object that is being packed keeps those alive.
    shared: Map<*const (), usize>,
    games: Map<Game, usize>,
    /// A variable has no name, and is known by the order in which it is met.
    variables: OrderedSet<Identified<Variable>>,
}

impl Parcel {
    /// Any function in the object must be bound to its variables.
    pub fn of(engine: &Engine, object: &Object) -> Result<Parcel> {
        let (parcel, shared, games, variables) = Default::default();
        let mut packer = Packer { engine, parcel, shared, games, variables };
        packer.object(object)?;
        Ok(packer.parcel)
    }
}

fn cannot_keep(what: &str) -> Error {
    Error::new(format!("{what} cannot be stored or sent")).help("keep the game or the data that it was made from")
}

fn atom(object: &Object) -> Option<Json> {
    match object {
        Object::Text(text) if text.latex_mode.is_some() => None,
        Object::Nothing | Object::None | Object::Bool(_) | Object::Int(_) | Object::Text(_) => object.json(),
        _ => None,
    }
}

fn address(object: &Object) -> Option<*const ()> {
    Some(match object {
        Object::List(items) => Arc::as_ptr(items).cast(),
        Object::Set(members) => Arc::as_ptr(members).cast(),
        Object::Map(entries) => Arc::as_ptr(entries).cast(),
        Object::Function(closure) => Arc::as_ptr(closure).cast(),
        Object::Bound(instance) => Arc::as_ptr(instance).cast(),
        Object::Variable(variable) => Arc::as_ptr(&variable.0).cast(),
        _ => return None,
    })
}

impl Packer<'_> {
    fn node(&mut self, kind: &str, data: impl Into<Json>, parts: Vec<usize>) -> Result<usize> {
        self.engine.budget().spend(16 + parts.len())?;
        self.parcel.nodes.push(Node { kind: kind.into(), data: data.into(), parts });
        Ok(self.parcel.nodes.len() - 1)
    }

    fn objects<'o>(&mut self, objects: impl IntoIterator<Item = &'o Object>) -> Result<Vec<usize>> {
        objects.into_iter().map(|object| self.object(object)).collect()
    }

    fn of_objects<'o>(
        &mut self,
        kind: &str,
        data: impl Into<Json>,
        objects: impl IntoIterator<Item = &'o Object>,
    ) -> Result<usize> {
        let parts = self.objects(objects)?;
        self.node(kind, data, parts)
    }

    fn of_games<'g>(
        &mut self,
        kind: &str,
        data: impl Into<Json>,
        games: impl IntoIterator<Item = &'g Game>,
    ) -> Result<usize> {
        let parts = games.into_iter().map(|game| self.game(game)).collect::<Result<_>>()?;
        self.node(kind, data, parts)
    }

    fn object(&mut self, object: &Object) -> Result<usize> {
        self.engine.budget().poll()?;
        if let Some(&known) = address(object).and_then(|address| self.shared.get(&address)) {
            return Ok(known);
        }
        let node = deeper(|| self.object_afresh(object))?;
        self.shared.extend(address(object).map(|address| (address, node)));
        Ok(node)
    }

    fn object_afresh(&mut self, object: &Object) -> Result<usize> {
        let (engine, none) = (self.engine, Vec::new());
        match object {
            _ if let Some(atom) = atom(object) => self.node("data", atom, none),
            Object::Int(_) | Object::Number(_) => self.term(&object.term(engine, false)?),
            Object::NumberSum(sum) => self.of_objects("numbers", (), &Vec::from_iter(sum.parts())),
            Object::Text(text) => {
                let kind = match text.latex_mode {
                    Some(LatexMode::Math) => "math",
                    Some(LatexMode::Raw) => "tex",
                    _ => "latex",
                };
                self.node(kind, &text[..], none)
            }
            Object::Player(player) => self.node("player", player.map(Player::name), none),
            Object::Builtin(builtin) => self.node("builtin", builtin.name(), none),
            Object::Game(game) => self.of_games("game", (), [game]),
            Object::Form(game) => self.of_games("form", (), [game]),
            // Version 1 gives these a node of their own.
            _ if let Some(MisereValue(game)) = object.as_theory() => self.of_games("misere", (), [game]),
            _ if let Some((kind, text)) = object.symbol() => self.node(kind.name(), text, none),
            Object::Theory(theory) => self.term(&theory.0.term()),
            Object::Thermograph(game) => self.of_games("thermograph", (), [game]),
            Object::List(items) => {
                engine.budget().reserve_list::<Json>(items.len())?;
                match items.iter().map(atom).collect::<Option<Json>>() {
                    Some(atoms) => self.node("data", atoms, none),
                    None => self.of_objects("list", (), items.iter()),
                }
            }
            Object::Range(range) => {
                self.node("range", [&range.first, &range.step, &range.length].map(ToString::to_string).to_vec(), none)
            }
            Object::Set(members) => self.of_objects("set", (), members.iter().map(|member| member.object())),
            Object::Map(entries) => {
                self.of_objects("map", (), entries.iter().flat_map(|(key, value)| [key.object(), value]))
            }
            Object::Graph(graph) if graph.is_graph6() && graph.vertices().len() <= SMALL_GRAPH => {
                self.node("graph6", graph.to_graph6(engine.budget())?, none)
            }
            Object::Ruleset(ruleset) if let RulesetObject::Named(name, inner) = &**ruleset => {
                self.of_objects("named", &name[..], [inner])
            }
            Object::Ruleset(ruleset) if let RulesetObject::Family(family) = &**ruleset => {
                self.built_in(family.name, &family.parameters)
            }
            Object::Graph(_) | Object::Ruleset(_) | Object::Rule(_) => self.term(&object.term(engine, false)?),
            Object::Function(closure) => self.function(closure),
            Object::Bound(instance) => self.instance(instance),
            Object::Variable(variable) => {
                let number = self.variables.insert_full(variable.clone()).0;
                self.node("variable", number, none)
            }
            Object::Foreign(foreign) => {
                self.parcel.foreign.push(foreign.clone());
                self.node("foreign", self.parcel.foreign.len() - 1, none)
            }
            Object::Figure(_) => Err(cannot_keep("a figure")),
            Object::Unset | Object::Noted(..) | Object::Nothing | Object::None | Object::Bool(_) => {
                self.node("unset", (), none)
            }
        }
    }

    fn call(&mut self, function: usize, arguments: &[Object]) -> Result<usize> {
        let parts = [vec![function], self.objects(arguments)?].concat();
        self.node("call", (), parts)
    }

    /// A built-in, or with parameters, the ruleset that it makes of them. Those may be functions, which no term can hold.
    fn built_in(&mut self, name: &str, parameters: &[Object]) -> Result<usize> {
        let builtin = self.node("builtin", name, Vec::new())?;
        if parameters.is_empty() { Ok(builtin) } else { self.call(builtin, parameters) }
    }

    fn function(&mut self, closure: &Closure) -> Result<usize> {
        let (routine, origin) = (closure.routine(), closure.origin.as_ref());
        let data = json!({
            "text": routine.source.text[routine.span.range()],
            "captured": routine.captured,
            "own_name": routine.has_own_name,
            "origin": origin.map(|(maker, _)| maker),
            "source": routine.source.name,
            "line": routine.source.line_of(routine.span.start as usize),
        });
        self.of_objects(
            "function",
            data,
            closure.captures.iter().chain(origin.iter().flat_map(|(_, arguments)| arguments.iter())),
        )
    }

    /// Its parts are the function, the value of each global name, and then each shared variable with its value.
    fn instance(&mut self, instance: &Instance) -> Result<usize> {
        // A name that means nothing now may be a built-in in a later release, so neither kind is written.
        let is_users = |(name, object): &(&str, &Object)| match object {
            Object::Builtin(builtin) => builtin.name() != *name,
            other => !matches!(other, Object::Unset),
        };
        let mut globals: Vec<_> = instance.globals().filter(is_users).collect();
        globals.sort_unstable_by_key(|&(name, _)| name);
        let mut parts = vec![self.object(&Object::Function(instance.closure.clone()))?];
        parts.extend(self.objects(globals.iter().map(|&(_, object)| object))?);
        let mut next = 0;
        while let Some(variable) = self.variables.get_index(next).cloned() {
            if let Some(held) = instance.environment.variables.get(&variable) {
                parts.extend(self.objects([&Object::Variable(variable), &held.object])?);
            }
            next += 1;
        }
        self.node("bound", Json::from_iter(globals.iter().map(|&(name, _)| name)), parts)
    }

    fn game(&mut self, game: &Game) -> Result<usize> {
        self.engine.budget().poll()?;
        if let Some(&known) = self.games.get(game) {
            return Ok(known);
        }
        let node = deeper(|| self.game_afresh(game))?;
        self.games.insert(game.clone(), node);
        Ok(node)
    }

    fn game_afresh(&mut self, game: &Game) -> Result<usize> {
        let (values, inner) = (&self.engine.values, game.form().inner());
        match game.form() {
            Form::Value(value) if let Some(NumberUpStar { number, ups, star }) = values.as_number_up_star(*value) => {
                self.node(
                    "closed",
                    [Rational::from(number).to_string(), ups.to_string(), star.to_string()].to_vec(),
                    Vec::new(),
                )
            }
            Form::Value(value) => {
                let options = values.sorted_options(*value)?;
                let games: Vec<Game> = options.left.iter().chain(&options.right).map(|&option| option.into()).collect();
                self.of_games("value", options.left.len(), &games)
            }
            Form::Options(options) => self.of_games("options", options.left.len(), inner),
            Form::Impartial(_) => self.of_games("impartial", (), inner),
            Form::Sum(_) => self.of_games("sum", (), inner),
            Form::Negative(_) => self.of_games("negative", (), inner),
            Form::Multiple(count, _) => self.of_games("multiple", count.to_string(), inner),
            Form::Compound(Compound::Ordinal, _) => self.of_games("ordinal", (), inner),
            Form::Compound(Compound::Conjunctive, _) => self.of_games("conjunctive", (), inner),
            Form::Compound(Compound::Selective, _) => self.of_games("selective", (), inner),
            Form::Compound(Compound::Product, _) => self.of_games("product", (), inner),
            Form::Position(position) => self.position(&**position),
        }
    }

    fn position(&mut self, position: &dyn Position) -> Result<usize> {
        let any: &dyn Any = position;
        if let Some(UserPosition { instance, arguments, .. }) = any.downcast_ref() {
            self.of_objects("position", (), [&Object::Bound(instance.clone())].into_iter().chain(arguments))
        } else if let Some(own) = any.downcast_ref::<LibraryPosition>()
            && let Some([parameters, arguments]) = own.as_written()
        {
            let ruleset = self.built_in(own.name(), parameters)?;
            self.call(ruleset, arguments)
        } else if let Some(Renamed { name, ruleset, original }) = any.downcast_ref() {
            let parts = vec![self.object(ruleset)?, self.game(original)?];
            self.node("renamed", &name[..], parts)
        } else if let Some(sided) = any.downcast_ref::<Sided>() {
            self.of_games("sides", (), sided.0.both())
        } else if let Some(vertex) = any.downcast_ref() {
            self.vertex(vertex)
        } else {
            self.term(&position.term(self.engine)?)
        }
    }

    /// A link is the number of a vertex, or `null` for the next of the parts.
    fn vertex(&mut self, vertex: &Vertex) -> Result<usize> {
        let ((graph, start), mut exits) = (vertex.in_graph(), Vec::new());
        let mut link = |link: &Link| match link {
            Link::Vertex(index) => Json::from(*index),
            Link::Exit(game) => {
                exits.push(game.clone());
                Json::Null
            }
        };
        let sides = graph.iter().flat_map(|options| options.both());
        let sides: Json = sides.map(|side| Json::from_iter(side.iter().map(&mut link))).collect();
        self.of_games("loop", json!([start, sides]), &exits)
    }

    /// The coefficients above and below the line, with their exponents as its parts.
    fn surreal(&mut self, number: &Surreal) -> Result<usize> {
        let sums = [number.numerator(), number.denominator()];
        let exponents =
            sums.into_iter().flat_map(|sum| sum.terms()).map(|(exponent, _)| Term::surreal(exponent.into()));
        let parts = exponents.map(|exponent| self.term(&exponent)).collect::<Result<_>>()?;
        self.node(
            "surreal",
            sums.map(|sum| Json::from_iter(sum.terms().map(|term| term.1.to_string()))).to_vec(),
            parts,
        )
    }

    /// What is built in is written as the call that makes it.
    fn term(&mut self, term: &Term) -> Result<usize> {
        let (kind, terms): (_, Vec<&Term>) = match term {
            Term::Word(name) if name == "none" => return self.node("data", (), Vec::new()),
            Term::Word(name) => return self.node("builtin", &name[..], Vec::new()),
            Term::Number(number) => return self.node("number", number.to_string(), Vec::new()),
            Term::Surreal(number) => return self.surreal(number),
            Term::Nimber(size) => return self.surreal(size).and_then(|size| self.node("nimber", (), vec![size])),
            Term::Text(text) => return self.node("data", &text[..], Vec::new()),
            Term::Form(game) => return self.game(game),
            Term::List(items) => ("list", items.iter().collect()),
            Term::Map(entries) => ("map", entries.iter().flat_map(|(key, value)| [key, value]).collect()),
            Term::Call(function, arguments) => ("call", [&**function].into_iter().chain(arguments).collect()),
            Term::Suffixed(..) | Term::Sides(_) | Term::Brackets(..) => return Err(cannot_keep("this position")),
        };
        let parts = terms.into_iter().map(|term| deeper(|| self.term(term))).collect::<Result<_>>()?;
        self.node(kind, (), parts)
    }
}
