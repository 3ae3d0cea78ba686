//! The built-in games that are written in cgt. Each is a file here, and is compiled when it is first used.
//!
//! A file defines a `game` of its own name. It may also define theorems, as functions of the same arguments:
//!
//! | Function | Gives |
//! |---|---|
//! | `value(…)` | the value |
//! | `moves_to(…, target)` | some moves, with all those among them that have the Grundy value `target` |
//! | `wins_alone(…)` | the moves that win the position when it is played alone |

mod layout;
mod position;

pub(crate) use layout::Layout;
pub(crate) use position::LibraryPosition;

use crate::base::error::{Result, Source};
use crate::engine::Engine;
use crate::form::{Game, Style};
use crate::lang::compile::compile;
use crate::lang::object::Object;
use crate::lang::runtime::{Builtin, Globals, Machine, Registry, UserPosition};
use crate::lang::syntax;
use crate::value::Player;
use std::sync::Arc;

pub(crate) struct Entry {
    pub name: &'static str,
    pub source: &'static str,
    /// For a game with a body.
    layout: Layout,
    /// For a game that is made of rules.
    style: Style,
}

macro_rules! entry {
    ($name:literal, $layout:expr) => {
        entry!($name, $layout, &[])
    };
    ($name:literal, $layout:expr, $owners:expr) => {
        Entry {
            name: $name,
            source: include_str!(concat!($name, ".cgt")),
            layout: $layout,
            style: Style { owners: $owners, ..Style::named($name) },
        }
    };
}

static ENTRIES: [Entry; 15] = [
    entry!("push", Layout::Own),
    entry!("shove", Layout::Own),
    entry!("elephants_and_rhinos", Layout::Own),
    entry!("fission", Layout::Own, &[('x', None)]),
    entry!("fox_and_geese", Layout::Own, &[('G', Some(Player::Left))]),
    entry!("arc_kayles", Layout::Own),
    entry!("geography", Layout::Token),
    entry!("erosion", Layout::Heaps),
    entry!("euclid", Layout::Heaps),
    entry!("fibonacci_nim", Layout::FirstHeap),
    entry!("partizan_endnim", Layout::HeapList),
    entry!("silver_dollar", Layout::Coins { first: 0 }),
    entry!("welter", Layout::Coins { first: 0 }),
    entry!("coin_turning", Layout::Coins { first: 1 }),
    entry!("tartan", Layout::CoinGrid),
];

pub(crate) fn entry(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name == name)
}

/// What a file defines, each bound to the others.
struct Module {
    entry: &'static Entry,
    definitions: Arc<[(String, Object)]>,
}

type Builtins = fn(&str) -> Option<&'static Builtin>;

impl Module {
    fn load(engine: &Engine, entry: &'static Entry, builtins: Builtins) -> Result<Module> {
        let definitions = Registry::of(engine).module(entry.name, || {
            let (source, mut globals) =
                (Arc::new(Source::new(format!("{}.cgt", entry.name), entry.source)), Globals::new(builtins));
            for statement in syntax::parse_all(entry.source, engine.budget())? {
                let closure = compile(engine, &mut globals, &source, &statement)?;
                Machine::new(engine, None).run(&mut globals, &closure)?;
            }
            globals.defined().map(|(name, object)| Ok((name.into(), globals.export(engine, object.clone())?))).collect()
        })?;
        Ok(Module { entry, definitions })
    }

    fn defines(&self, name: &str) -> Option<&Object> {
        self.definitions.iter().find_map(|(own, object)| (own == name).then_some(object))
    }

    /// `None` if the file has no such function.
    fn call(&self, engine: &Engine, name: &str, arguments: &[Object]) -> Result<Option<Object>> {
        // A function that is set aside would have to start again from nothing.
        let call = |function| engine.budget().in_one_piece(|| Machine::new(engine, None).apply(function, arguments));
        self.defines(name).map(call).transpose()
    }
}

/// A position of the game with this name. The arguments have been checked, and any function among them is bound.
pub(crate) fn position(engine: &Engine, builtins: Builtins, name: &str, arguments: &[Object]) -> Result<Game> {
    let module = Module::load(engine, entry(name).expect("the library has it"), builtins)?;
    let game = module.call(engine, name, arguments)?.expect("a file defines its own name").to_game(engine)?;
    let position = game.any_position().expect("a library game gives positions");
    Ok(match position.state_of::<UserPosition>() {
        Some(defined) => Game::position(LibraryPosition::new(Arc::new(module), defined.clone())),
        None => position.with_style(&module.entry.style).into(),
    })
}

/// The ruleset of the game with this name, if it is made of rules.
pub(crate) fn ruleset(engine: &Engine, builtins: Builtins, name: &str) -> Result<Option<Object>> {
    let Some(entry) = entry(name).filter(|entry| entry.source.contains("= ruleset(")) else { return Ok(None) };
    Module::load(engine, entry, builtins)?.call(engine, name, &[])
}
