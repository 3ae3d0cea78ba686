//! Rulesets that say only what a move is. Parts, dead cells, symmetries and bounds are derived from that.
//!
//! | From rules to moves | |
//! |---|---|
//! | `pattern`, `rule`, `ruleset` | what the user writes; `words` says it back, and `library` has the built-in games |
//! | `walk`, `moves` | the one shape that all rules are brought to |
//! | `surface`, `play`, `arena`, `position` | making those moves, on the positions that the user sees |
//!
//! | What is derived | |
//! |---|---|
//! | `derived`, `symmetry`, `ending` | from the rules alone |
//! | `reach`, `scrutiny`, `ground`, `on_board`, `on_graph`, `packing`, `claims` | from a position: its parts, their standard forms, bounds and dominated moves |
//!
//! | On the way to the solver | |
//! |---|---|
//! | `planes`, `masks`, `finder` | positions as bitboards, and moves as shifts and masks |
//! | `field`, `compiled` | a board in a frame, and the solver's trait |
//! | `mirror`, `piece` | strategies by symmetry, and parts for misère play |

mod arena;
mod claims;
mod compiled;
mod derived;
mod ending;
mod field;
mod finder;
mod ground;
mod library;
mod masks;
mod mirror;
#[cfg(test)]
mod mirror_tests;
mod moves;
mod on_board;
mod on_graph;
mod packing;
mod pattern;
mod piece;
mod planes;
mod play;
mod position;
mod reach;
mod rewriter;
mod rule;
mod ruleset;
mod scrutiny;
mod stamps;
mod surface;
mod symmetry;
mod theorems;
mod walk;
mod words;
mod written;

pub(crate) use arena::Shape;
pub(crate) use moves::Topology;
pub(crate) use pattern::Pattern;
pub(crate) use position::PatternPosition;
pub(crate) use rewriter::{Replacement, Rewriter, replacements_end};
pub(crate) use rule::{Reading, Rule, one_cell_has_no_directions};
pub(crate) use ruleset::{PatternRuleset, built_in_rules, rules_to_show};
