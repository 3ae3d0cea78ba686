//! The built-in games that rules can say.
//!
//! Clobber, backsliding Toads and Frogs and the colouring games are solved by these rules alone. The others have
//! theorems and moves of their own in Rust, which are quicker. Their rules serve `help`, and variants such as `torus`.

use super::ruleset::PatternRuleset;
use super::{Pattern, Reading, Rule};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::value::{ByPlayer, Player};
use std::sync::{Arc, OnceLock};

fn rule(old: &str, new: &str, directions: Option<&str>) -> Result<Arc<Rule>> {
    let pattern = Pattern::parse(old, new)?;
    let reading = directions.map_or(Ok(Reading::Default), |name| Reading::named(name, &pattern))?;
    Ok(Arc::new(Rule::new(pattern, reading)))
}

fn take_a_vertex(open: &str, changes: &[(char, char)]) -> Result<Vec<Arc<Rule>>> {
    Ok(vec![Arc::new(rule(open, "#", None)?.spread(changes.to_vec())?)])
}

/// `None` for a game that rules cannot say. In Col and Snort, `l` is open only to Left, and `r` only to Right.
fn rules_of(name: &str, player: Player) -> Result<Option<Vec<Arc<Rule>>>> {
    let (own, other) = player.pick(('x', 'o'), ('o', 'x'));
    let (piece, rival, ahead) = player.pick(('T', 'F', "E"), ('F', 'T', "W"));
    let (mine, theirs) = player.pick(('l', 'r'), ('r', 'l'));
    let toads = |steps| {
        let jump = rule(&format!("{piece}{rival}."), &format!(".{rival}{piece}"), Some(ahead))?;
        Ok(vec![rule(&format!("{piece}."), &format!(".{piece}"), Some(steps))?, jump])
    };
    let queen = |new: String| rule(&format!("{own}(.)*."), &new, Some("king"));
    match name {
        "domineering" => Ok(vec![rule("..", "##", Some(player.pick("S", "E")))?]),
        "cram" => Ok(vec![rule("..", "##", None)?]),
        "clobber" => Ok(vec![rule(&format!("{own}{other}"), &format!(".{own}"), None)?]),
        "konane" => Ok(vec![rule(&format!("{own}({other}.)*{other}."), &format!(".(..)*.{own}"), None)?]),
        "amazons" => Ok(vec![Arc::new(Rule::chain(&[queen(format!(".(.)*{own}"))?, queen(format!("{own}(.)*#"))?])?)]),
        "toads_and_frogs" => toads(ahead),
        "backsliding_toads_and_frogs" => toads("EW"),
        "col" => take_a_vertex(&format!("[.{mine}]"), &[('.', theirs), (mine, '#')]),
        "snort" => take_a_vertex(&format!("[.{mine}]"), &[('.', mine), (theirs, '#')]),
        "node_kayles" => take_a_vertex(".", &[('.', '#')]),
        _ => return Ok(None),
    }
    .map(Some)
}

/// The rules of the built-in game with this name. What is derived from them is kept.
pub(crate) fn built_in_rules(engine: &Engine, name: &'static str) -> Result<Option<Arc<PatternRuleset>>> {
    let memory = engine.memory::<_, OnceLock<Arc<PatternRuleset>>>(&name);
    if let Some(ruleset) = memory.get() {
        return Ok(Some(ruleset.clone()));
    }
    let ByPlayer { left: Some(left), right } = ByPlayer::try_new(|player| rules_of(name, player))? else {
        return Ok(None);
    };
    let right = right.filter(|right| *right != left);
    Ok(Some(memory.get_or_init(|| Arc::new(PatternRuleset::new(left, right))).clone()))
}
