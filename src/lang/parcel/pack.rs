//! From an object to nodes.

use super::node::{Function, Kind, Node, Parcel};
use crate::base::error::{Error, Result};
use crate::base::number::{Rational, Surreal};
use crate::base::sort::Arrange;
use crate::base::stack::deeper;
use crate::base::table::{Map, OrderedSet};
use crate::engine::Engine;
use crate::form::{Compound, Form, Game, Position, Term};
use crate::lang::library::LibraryPosition;
use crate::lang::object::{Identified, LatexMode, MisereValue, Object, SymbolKind};
use crate::lang::runtime::environment::{Closure, Variable};
use crate::lang::runtime::instance::Instance;
use crate::lang::runtime::{RulesetObject, UserPosition};
use crate::theory::loopy::{Link, Sided, Vertex};
use crate::value::{NumberUpStar, Player, Value};
use serde_json::Value as Json;
use std::any::Any;
use std::sync::Arc;

/// For a larger graph, graph6 may be far longer than a list of edges.
const SMALL_GRAPH: usize = 62;

struct Packer<'e> {
    engine: &'e Engine,
    parcel: Parcel,
    /// The nodes of things that may be shared, by their addresses. The object that is being packed keeps those alive.
    shared: Map<*const (), usize>,
    /// The members of families, which must stay alive too.
    made: Vec<Object>,
    games: Map<Game, usize>,
    /// A variable has no name, and is known by the order in which it is met.
    variables: OrderedSet<Identified<Variable>>,
}

impl Parcel {
    /// Any function in the object must be bound to its variables.
    pub fn of(engine: &Engine, object: &Object) -> Result<Parcel> {
        let (parcel, shared, made, games, variables) = Default::default();
        let mut packer = Packer { engine, parcel, shared, made, games, variables };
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
    fn node(&mut self, kind: Kind, parts: Vec<usize>) -> Result<usize> {
        self.engine.budget().spend(16 + parts.len())?;
        self.parcel.nodes.push(Node { kind, parts });
        Ok(self.parcel.nodes.len() - 1)
    }

    fn leaf(&mut self, kind: Kind) -> Result<usize> {
        self.node(kind, Vec::new())
    }

    fn objects<'o>(&mut self, objects: impl IntoIterator<Item = &'o Object>) -> Result<Vec<usize>> {
        objects.into_iter().map(|object| self.object(object)).collect()
    }

    fn of_objects<'o>(&mut self, kind: Kind, objects: impl IntoIterator<Item = &'o Object>) -> Result<usize> {
        let parts = self.objects(objects)?;
        self.node(kind, parts)
    }

    fn of_games<'g>(&mut self, kind: Kind, games: impl IntoIterator<Item = &'g Game>) -> Result<usize> {
        let parts = games.into_iter().map(|game| self.game(game)).collect::<Result<_>>()?;
        self.node(kind, parts)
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
        let engine = self.engine;
        match object {
            _ if let Some(atom) = atom(object) => self.leaf(Kind::Data(atom)),
            Object::Int(_) | Object::Number(_) => self.term(&object.term(engine, false)?),
            Object::NumberSum(sum) => self.of_objects(Kind::Numbers, &Vec::from_iter(sum.parts())),
            Object::Text(text) => self.leaf(match text.latex_mode {
                Some(LatexMode::Math) => Kind::Math(text.to_string()),
                Some(LatexMode::Raw) => Kind::Tex(text.to_string()),
                _ => Kind::Latex(text.to_string()),
            }),
            Object::Player(player) => self.leaf(Kind::Player(player.map(|player| player.name().into()))),
            Object::Builtin(builtin) => self.leaf(Kind::Builtin(builtin.name().into())),
            Object::Game(game) => self.of_games(Kind::Game, [game]),
            Object::Form(game) => self.of_games(Kind::Form, [game]),
            _ if let Some(MisereValue(game)) = object.as_theory() => self.of_games(Kind::Misere, [game]),
            _ if let Some((kind, text)) = object.symbol() => self.leaf(match kind {
                SymbolKind::Outcome => Kind::Outcome(text),
                SymbolKind::Relation => Kind::Relation(text),
                SymbolKind::Genus => Kind::Genus(text),
                SymbolKind::Smith => Kind::Smith(text),
            }),
            Object::Theory(theory) => self.term(&theory.0.term()),
            Object::Thermograph(game) => self.of_games(Kind::Thermograph, [game]),
            Object::List(items) => {
                engine.budget().reserve_list::<Json>(items.len())?;
                match items.iter().map(atom).collect::<Option<Json>>() {
                    Some(atoms) => self.leaf(Kind::Data(atoms)),
                    None => self.of_objects(Kind::List, items.iter()),
                }
            }
            Object::Range(range) if !range.has_integers() => {
                let members = object.listed(engine)?;
                self.made.push(members.clone());
                self.object_afresh(&members)
            }
            Object::Range(range) => {
                self.leaf(Kind::Range([&range.first, &range.step, &range.length].map(ToString::to_string)))
            }
            Object::Set(members) => self.of_objects(Kind::Set, members.iter().map(|member| member.object())),
            Object::Map(entries) => {
                self.of_objects(Kind::Map, entries.iter().flat_map(|(key, value)| [key.object(), value]))
            }
            Object::Graph(graph) if graph.is_graph6() && graph.vertices().len() <= SMALL_GRAPH => {
                self.leaf(Kind::Graph6(graph.to_graph6(engine.budget())?))
            }
            Object::Ruleset(ruleset) if let RulesetObject::Named(name, inner) = &**ruleset => {
                self.of_objects(Kind::Named(name.to_string()), [inner])
            }
            Object::Ruleset(ruleset) if let RulesetObject::Family(family) = &**ruleset => {
                self.built_in(family.name, &family.parameters)
            }
            Object::Graph(_) | Object::Ruleset(_) | Object::Rule(_) => self.term(&object.term(engine, false)?),
            Object::Function(closure) => self.function(closure),
            Object::Bound(instance) => self.instance(instance),
            Object::Variable(variable) => {
                let number = self.variables.insert_full(variable.clone()).0;
                self.leaf(Kind::Variable(number))
            }
            Object::Foreign(foreign) => {
                self.parcel.foreign.push(foreign.clone());
                self.leaf(Kind::Foreign(self.parcel.foreign.len() - 1))
            }
            Object::Figure(_) => Err(cannot_keep("a figure")),
            Object::Unset | Object::Noted(..) | Object::Nothing | Object::None | Object::Bool(_) => {
                self.leaf(Kind::Unset)
            }
        }
    }

    fn call(&mut self, function: usize, arguments: &[Object]) -> Result<usize> {
        let parts = [vec![function], self.objects(arguments)?].concat();
        self.node(Kind::Call, parts)
    }

    /// A built-in, or with parameters, the ruleset that it makes of them. Those may be functions, which no term can hold.
    fn built_in(&mut self, name: &str, parameters: &[Object]) -> Result<usize> {
        let builtin = self.leaf(Kind::Builtin(name.into()))?;
        if parameters.is_empty() { Ok(builtin) } else { self.call(builtin, parameters) }
    }

    fn function(&mut self, closure: &Closure) -> Result<usize> {
        let (routine, origin) = (closure.routine(), closure.origin.as_ref());
        let function = Function {
            text: routine.source.text[routine.span.range()].into(),
            captured: routine.captured.clone(),
            own_name: routine.has_own_name,
            origin: origin.map(|(maker, _)| maker.clone()),
            source: routine.source.name.to_string(),
            line: routine.source.line_of(routine.span.start as usize) as u32,
        };
        let arguments = origin.iter().flat_map(|(_, arguments)| arguments.iter());
        self.of_objects(Kind::Function(Box::new(function)), closure.captures.iter().chain(arguments))
    }

    fn instance(&mut self, instance: &Instance) -> Result<usize> {
        // A name that means nothing now may be a built-in in a later release, so neither kind is written.
        let is_users = |(name, object): &(&str, &Object)| match object {
            Object::Builtin(builtin) => builtin.name() != *name,
            other => !matches!(other, Object::Unset),
        };
        let mut globals: Vec<_> = instance.globals().filter(is_users).collect();
        globals.arrange_by_key(|&(name, _)| name);
        let mut parts = vec![self.object(&Object::Function(instance.closure.clone()))?];
        parts.extend(self.objects(globals.iter().map(|&(_, object)| object))?);
        let mut next = 0;
        while let Some(variable) = self.variables.get_index(next).cloned() {
            if let Some(held) = instance.environment.variables.get(&variable) {
                parts.extend(self.objects([&Object::Variable(variable), &held.object])?);
            }
            next += 1;
        }
        self.node(Kind::Bound(globals.iter().map(|&(name, _)| name.into()).collect()), parts)
    }

    /// A game may be far deeper than the machine's stack, so those that wait for their parts are kept in a list.
    fn game(&mut self, root: &Game) -> Result<usize> {
        let mut pending = vec![root.clone()];
        while let Some(game) = pending.pop() {
            self.engine.budget().poll()?;
            if self.games.contains_key(&game) {
                continue;
            }
            let mut parts = Vec::from_iter(game.form().inner().cloned());
            let kind = match game.form() {
                Form::Value(value) => self.canonical_form(*value, &mut parts)?,
                Form::Options(options) => Kind::Options(options.left.len()),
                Form::Impartial(_) => Kind::Impartial,
                Form::Sum(_) => Kind::Sum,
                Form::Negative(_) => Kind::Negative,
                Form::Multiple(count, _) => Kind::Multiple(count.to_string()),
                Form::Compound(Compound::Ordinal, _) => Kind::Ordinal,
                Form::Compound(Compound::Conjunctive, _) => Kind::Conjunctive,
                Form::Compound(Compound::Selective, _) => Kind::Selective,
                Form::Compound(Compound::Product, _) => Kind::Product,
                Form::Position(position) => {
                    let node = deeper(|| self.position(position))?;
                    self.games.insert(game, node);
                    continue;
                }
            };
            if let Some(parts) = parts.iter().map(|part| self.games.get(part).copied()).collect() {
                let node = self.node(kind, parts)?;
                self.games.insert(game, node);
            } else {
                pending.push(game);
                pending.extend(parts.into_iter().rev());
            }
        }
        Ok(self.games[root])
    }

    /// Adds the options to `parts` in the order of output, so that the nodes depend on the value alone.
    fn canonical_form(&self, value: Value, parts: &mut Vec<Game>) -> Result<Kind> {
        let values = &self.engine.values;
        if let Some(NumberUpStar { number, ups, star }) = values.as_number_up_star(value) {
            return Ok(Kind::Closed([Rational::from(number).to_string(), ups.to_string(), star.to_string()]));
        }
        let options = values.sorted_options(value)?;
        parts.extend(options.left.iter().chain(&options.right).map(|&option| option.to_game(self.engine)));
        Ok(Kind::Value(options.left.len()))
    }

    fn position(&mut self, position: &Position) -> Result<usize> {
        if let Some(alias) = position.alias()
            && let Some(ruleset) = (&*alias.ruleset as &dyn Any).downcast_ref()
        {
            let parts = vec![self.object(ruleset)?, self.game(&position.with_alias(None).into())?];
            self.node(Kind::Renamed(alias.name.to_string()), parts)
        } else if let Some(UserPosition { instance, arguments, .. }) = position.state_of() {
            self.of_objects(Kind::Position, [&Object::Bound(instance.clone())].into_iter().chain(arguments))
        } else if let Some(own) = position.state_of::<LibraryPosition>() {
            let [parameters, arguments] = own.as_written();
            let ruleset = self.built_in(own.name(), parameters)?;
            self.call(ruleset, arguments)
        } else if let Some(sided) = position.state_of::<Sided>() {
            self.of_games(Kind::Sides, sided.0.both())
        } else if let Some(vertex) = position.state_of() {
            self.vertex(vertex)
        } else {
            self.term(&position.term(self.engine)?)
        }
    }

    fn vertex(&mut self, vertex: &Vertex) -> Result<usize> {
        let ((graph, start), mut exits) = (vertex.in_graph(), Vec::new());
        let mut target = |link: &Link| match link {
            Link::Vertex(index) => Some(*index),
            Link::Exit(game) => {
                exits.push(game.clone());
                None
            }
        };
        let sides = graph.iter().flat_map(|options| options.both());
        let moves = sides.map(|side| side.iter().map(&mut target).collect()).collect();
        self.of_games(Kind::Loop(start, moves), &exits)
    }

    fn surreal(&mut self, number: &Surreal) -> Result<usize> {
        let (mut coefficients, mut exponents) = ([Vec::new(), Vec::new()], Vec::new());
        for (side, sum) in [number.numerator(), number.denominator()].into_iter().enumerate() {
            for (exponent, coefficient) in sum.terms() {
                coefficients[side].push(coefficient.to_string());
                exponents.push(self.term(&Term::surreal(exponent.into()))?);
            }
        }
        self.node(Kind::Surreal(coefficients), exponents)
    }

    /// What is built in is written as the call that makes it.
    fn term(&mut self, term: &Term) -> Result<usize> {
        let (kind, terms): (_, Vec<&Term>) = match term {
            Term::Word(name) if name == "none" => return self.leaf(Kind::Data(Json::Null)),
            Term::Word(name) if Player::BOTH.iter().any(|player| name == player.name()) => {
                return self.leaf(Kind::Player(Some(name.clone())));
            }
            Term::Word(name) => return self.leaf(Kind::Builtin(name.to_string())),
            Term::Number(number) => return self.leaf(Kind::Number(number.to_string())),
            Term::Surreal(number) => return self.surreal(number),
            Term::Nimber(size) => return self.surreal(size).and_then(|size| self.node(Kind::Nimber, vec![size])),
            Term::Text(text) => return self.leaf(Kind::Data(text[..].into())),
            Term::Form(game) => return self.game(game),
            Term::List(items) => (Kind::List, items.iter().collect()),
            Term::Map(entries) => (Kind::Map, entries.iter().flat_map(|(key, value)| [key, value]).collect()),
            Term::Call(function, arguments) => (Kind::Call, [&**function].into_iter().chain(arguments).collect()),
            Term::Suffixed(..) | Term::Sides(_) | Term::Brackets(..) => return Err(cannot_keep("this position")),
        };
        let parts = terms.into_iter().map(|term| deeper(|| self.term(term))).collect::<Result<_>>()?;
        self.node(kind, parts)
    }
}
