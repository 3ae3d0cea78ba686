//! What the text of a function proves about its games, provided that the names in it mean what they seem to.

use super::code::Place;
use super::environment::{Closure, Environment};
use crate::base::table::Set;
use crate::lang::object::Object;
use crate::rulesets::patterns::PatternRuleset;
use std::sync::Arc;

/// A name that a proof relies on.
#[derive(Clone, Copy)]
pub(crate) enum Premise {
    IsBuiltin(Place, &'static str),
    IsItself(Place),
    GivesImpartialGames(Place),
}

/// `None` where there is no proof.
#[derive(Default)]
pub(crate) struct Facts {
    pub ends_if: Option<Vec<Premise>>,
    /// A ruleset with the same moves. It rests on the premises of `ends_if`.
    pub ruleset: Option<Arc<PatternRuleset>>,
    pub is_impartial_if: Option<Vec<Premise>>,
}

/// The built-ins that give impartial games whatever they are called with.
const IMPARTIAL_BUILTINS: [&str; 2] = ["nim", "cram"];

fn meaning(place: Place, closure: &Arc<Closure>, environment: &Environment) -> Object {
    match place {
        Place::Itself => Object::Function(closure.clone()),
        Place::Global(slot) => environment.global(slot).map(|held| held.object.clone()).unwrap_or_default(),
        Place::Captured(index) => match &closure.captures[index] {
            Object::Variable(variable) => environment.with_variable(variable, |held| held.object.clone()),
            other => other.clone(),
        },
        Place::Local(_) => Object::Unset,
    }
}

/// A function that is met again is taken to pass. That is sound, since no finite play could reach a first exception.
fn all_hold(
    closure: &Arc<Closure>,
    environment: &Environment,
    premises: impl Fn(&Facts) -> &Option<Vec<Premise>>,
) -> bool {
    let (mut pending, mut seen) = (vec![closure.clone()], Set::from_iter([Arc::as_ptr(closure)]));
    while let Some(closure) = pending.pop() {
        let Some(premises) = premises(&closure.routine().facts) else { return false };
        for &premise in premises {
            let (Premise::IsBuiltin(place, _) | Premise::IsItself(place) | Premise::GivesImpartialGames(place)) =
                premise;
            match (premise, meaning(place, &closure, environment)) {
                (Premise::IsBuiltin(_, name), Object::Builtin(builtin)) if builtin.name() == name => {}
                (Premise::IsItself(_), Object::Function(other)) if other == closure => {}
                (Premise::GivesImpartialGames(_), Object::Builtin(builtin))
                    if IMPARTIAL_BUILTINS.contains(&builtin.name()) => {}
                (Premise::GivesImpartialGames(_), Object::Function(other)) => {
                    pending.extend(seen.insert(Arc::as_ptr(&other)).then_some(other));
                }
                _ => return false,
            }
        }
    }
    true
}

/// Whether play ends from every position of a `game`.
pub(super) fn ends(closure: &Arc<Closure>, environment: &Environment) -> bool {
    all_hold(closure, environment, |facts| &facts.ends_if)
}

/// Whether every position of a `game` is impartial.
pub(super) fn is_impartial(closure: &Arc<Closure>, environment: &Environment) -> bool {
    all_hold(closure, environment, |facts| &facts.is_impartial_if)
}
