//! A position of a user's ruleset, as a form.

use super::Machine;
use super::instance::{Arguments, Instance};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::form::{Diagram, Game, Impartiality, Position, Term};
use crate::lang::object::{Object, show};
use crate::rulesets::support::board::Board;
use crate::value::{PackedValue, Player};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub(crate) struct UserPosition {
    pub instance: Arc<Instance>,
    pub arguments: Arguments,
    /// What the body gave, once the options have been asked for.
    body: OnceLock<Game>,
}

impl PartialEq for UserPosition {
    fn eq(&self, other: &Self) -> bool {
        (&self.instance, &self.arguments) == (&other.instance, &other.arguments)
    }
}

impl Eq for UserPosition {}

impl Hash for UserPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.instance, &self.arguments).hash(state);
    }
}

impl UserPosition {
    pub fn game(instance: Arc<Instance>, arguments: Arguments) -> Game {
        Game::position(UserPosition { instance, arguments, body: OnceLock::new() })
    }

    pub fn arguments(&self) -> &[Object] {
        &self.arguments
    }

    /// Points an error at a definition, and names the position at fault.
    pub fn blame(engine: &Engine, instance: &Instance, arguments: &[Object], error: Error) -> Error {
        let routine = instance.closure.routine();
        let name =
            || instance.closure.call_term(engine, arguments).map_or("…".into(), |term| show::brief(engine, &term));
        error.at(routine.span).within(&routine.source).during(name)
    }

    pub fn as_body(engine: &Engine, instance: &Instance, arguments: &[Object], result: &Object) -> Result<Game> {
        let not_a_game = || {
            Error::new(format!("the body of a `game` must give a game, but this gives {}", result.kind()))
                .help("put the options in braces")
        };
        let game = if result.is_game() { result.to_game(engine) } else { Err(not_a_game()) };
        game.map_err(|error| UserPosition::blame(engine, instance, arguments, error))
    }

    fn body(&self, engine: &Engine) -> Result<&Game> {
        if let Some(body) = self.body.get() {
            return Ok(body);
        }
        let result =
            Machine::new(engine, None).with_arguments(&self.instance, &self.arguments, false, Machine::enter)?;
        let body = UserPosition::as_body(engine, &self.instance, &self.arguments, &result)?;
        Ok(self.body.get_or_init(|| body))
    }
}

impl Position for UserPosition {
    fn term(&self, engine: &Engine) -> Result<Term> {
        self.instance.closure.call_term(engine, &self.arguments)
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        let key = (engine.worker_id(), self.arguments.clone());
        if !self.instance.listing.lock().insert(key.clone()) {
            let error = Error::new("this position is defined by itself, with no move in between").help(
                "a position may lead back to itself only as an option, inside braces, and cannot ask for its own value",
            );
            return Err(UserPosition::blame(engine, &self.instance, &self.arguments, error));
        }
        let options = engine.descend(|| engine.options(self.body(engine)?, player));
        self.instance.listing.lock().remove(&key);
        options
    }

    fn worth(&self, engine: &Engine) -> Result<PackedValue> {
        engine
            .descend(|| engine.in_parallel(|engine| Machine::new(engine, None).solve(&self.instance, &self.arguments)))
    }

    fn impartiality(&self) -> Impartiality {
        if self.instance.closure.routine().looks_impartial { Impartiality::Likely } else { Impartiality::Unknown }
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(match &self.arguments[..] {
            [Object::Graph(graph)] => Some(graph.diagram(|_| None)),
            [Object::Text(text)] => Board::parse(text, None).ok().map(|board| board.diagram()),
            _ => None,
        })
    }
}

/// Stands for an option whose worth is known, in a sum that must wait for another thread or holds other forms.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Known(pub PackedValue);

impl Position for Known {
    fn term(&self, engine: &Engine) -> Result<Term> {
        Ok(Term::Form(engine.value_of(self.0)?.into()))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        engine.options(&engine.value_of(self.0)?.into(), player)
    }

    fn worth(&self, _: &Engine) -> Result<PackedValue> {
        Ok(self.0)
    }
}
