//! `game NAME = R`: a ruleset whose positions print under that name.
//!
//! The same words also name one position, as in `game G = {G|0}`, whose body may use names that come later. So the body
//! is run when the name is read, and counts as a position unless it gives a ruleset.

use crate::base::error::{Error, ErrorKind, Result};
use crate::engine::Engine;
use crate::form::{Alias, Game};
use crate::lang::object::Object;
use crate::lang::runtime::instance::{Arguments, Instance, bound};
use crate::lang::runtime::{Machine, RulesetObject, UserPosition};
use crate::lang::syntax::tree::FunctionKind;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

impl Instance {
    /// The ruleset that a `game` without parameters names, if its body gives one.
    pub fn ruleset(self: &Arc<Self>, engine: &Engine) -> Result<Option<Object>> {
        if let Some(known) = self.named.get() {
            return Ok(known.clone());
        }
        let key = (engine.worker_id(), Arguments::from_iter([Object::Unset]));
        if !self.unfolding.lock().insert(key.clone()) {
            return Ok(None);
        }
        scopeguard::defer! { self.unfolding.lock().remove(&key); }
        let body = engine.descend(|| Machine::new(engine, None).run_body(self, &[], false))?;
        let first = if let Object::List(items) = &body { items.first() } else { Some(&body) };
        if let Some(Object::Rule(_)) = first {
            let routine = self.closure.routine();
            let error = Error::new("a rule is only one kind of move, and not yet a game").of_kind(ErrorKind::BadRule);
            return Err(error
                .help("write `ruleset(left, right)`, or `ruleset(both)`")
                .at(routine.span)
                .within(&routine.source));
        }
        let is_ruleset =
            matches!(body, Object::Ruleset(_) | Object::Builtin(_) | Object::Function(_) | Object::Bound(_));
        let inner = bound(engine, &body, &self.environment)?.unwrap_or_else(|| body.unnamed().clone());
        let named = is_ruleset.then(|| RulesetObject::Named(self.closure.routine().name[..].into(), inner).into());
        Ok(self.named.get_or_init(|| named).clone())
    }

    /// Only a mistake in a rule is reported here. Any other is met again when the position is played, or called.
    pub fn ruleset_if_any(self: &Arc<Self>, engine: &Engine) -> Result<Option<Object>> {
        if !self.closure.routine().may_name_a_ruleset || self.has_faulty_body.load(Relaxed) {
            return Ok(self.named.get().cloned().flatten());
        }
        match self.ruleset(engine) {
            Err(error) if error.kind() != ErrorKind::BadRule && error.is_about_the_program() => {
                self.has_faulty_body.store(true, Relaxed);
                Ok(None)
            }
            result => result,
        }
    }
}

impl Object {
    /// The ruleset that this stands for, if it was taken for a position because its body failed.
    pub fn named_ruleset(&self, engine: &Engine) -> Result<Option<Object>> {
        match self {
            Object::Game(game)
                if let Some(UserPosition { instance, .. }) = game.as_position()
                    && instance.closure.routine().may_name_a_ruleset =>
            {
                instance.ruleset(engine)
            }
            _ => Ok(None),
        }
    }
}

/// Gives a name to a position that calling a ruleset has made, and so to its followers in the same ruleset.
/// A plain function may make anything, which is left alone.
pub(crate) fn renamed(name: &Arc<str>, ruleset: &Object, game: Game) -> Game {
    let is_plain =
        matches!(ruleset, Object::Bound(instance) if instance.closure.routine().kind != FunctionKind::Ruleset);
    let Some(position) = game.any_position().filter(|position| !is_plain && position.alias().is_none()) else {
        return game;
    };
    let built_in = if let Object::Builtin(builtin) = ruleset { Some(builtin.name()) } else { None };
    let alias = Alias { name: name.clone(), ruleset: Box::new(ruleset.clone()), built_in };
    position.with_alias(Some(Arc::new(alias))).into()
}
