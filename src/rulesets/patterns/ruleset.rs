//! A ruleset: the rules of each player, and the edges that are joined.

use super::derived::Derived;
use super::moves::Topology;
use super::rule::Rule;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::form::Term;
use crate::rulesets::support::letters::synonyms;
use crate::value::ByPlayer;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub(crate) struct PatternRuleset {
    left: Vec<Arc<Rule>>,
    /// `None` if the players share their rules.
    right: Option<Vec<Arc<Rule>>>,
    /// That of its boards.
    pub topology: Topology,
    on_boards: OnceLock<Arc<Derived>>,
    on_graphs: OnceLock<Arc<Derived>>,
}

impl PatternRuleset {
    pub fn new(left: Vec<Arc<Rule>>, right: Option<Vec<Arc<Rule>>>) -> PatternRuleset {
        PatternRuleset {
            left,
            right,
            topology: Topology::Plane,
            on_boards: OnceLock::new(),
            on_graphs: OnceLock::new(),
        }
    }

    /// The same rules with more edges joined. Those that are joined already stay so.
    pub fn joined(&self, topology: Topology) -> PatternRuleset {
        PatternRuleset {
            topology: topology.max(self.topology),
            ..PatternRuleset::new(self.left.clone(), self.right.clone())
        }
    }

    /// The ruleset in which both players have all the moves.
    pub(super) fn impartial_variant(&self) -> PatternRuleset {
        PatternRuleset::new(self.all().cloned().collect(), None).joined(self.topology)
    }

    pub(super) fn rules(&self) -> ByPlayer<&[Arc<Rule>]> {
        ByPlayer { left: &self.left, right: self.right.as_ref().unwrap_or(&self.left) }
    }

    pub(super) fn is_shared(&self) -> bool {
        self.right.is_none()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Arc<Rule>> {
        self.left.iter().chain(self.right.iter().flatten())
    }

    pub(super) fn derived(&self, is_on_graph: bool, budget: &Budget) -> Result<&Arc<Derived>> {
        let (kept, topology) =
            if is_on_graph { (&self.on_graphs, Topology::Graph) } else { (&self.on_boards, self.topology) };
        if let Some(derived) = kept.get() {
            return Ok(derived);
        }
        let derived = budget.in_one_piece(|| Derived::new(self.rules(), topology, budget))?;
        Ok(kept.get_or_init(|| Arc::new(derived)))
    }

    /// Refuses a letter that the rules know only in another spelling. A position must have been made.
    pub fn check_letters(&self, text: &str) -> Result<()> {
        let misspelt =
            text.chars().enumerate().find_map(|(place, letter)| Some((place, letter, self.likely_meaning(letter)?)));
        misspelt.map_or(Ok(()), |(place, letter, meant)| {
            Err(Error::new(format!("the rules mention `{meant}`, but never `{letter}`"))
                .help(format!(
                    "rules take letters as they are: write `{meant}` for that, or `#` for a cell that is out of play"
                ))
                .in_character(place))
        })
    }

    /// For a letter that the rules never mention, one that they read and that it may stand for.
    fn likely_meaning(&self, letter: char) -> Option<char> {
        let derived = self.on_boards.get().or(self.on_graphs.get()).filter(|derived| !derived.alphabet.has(letter))?;
        let other_case = letter.to_lowercase().chain(letter.to_uppercase()).find(|&other| derived.alphabet.has(other));
        let is_read = |&other: &char| derived.alphabet.has(other) && derived.reads(other);
        // Rules that take any letter, as `?` does, may have been written with this one in mind.
        other_case.or_else(|| synonyms(letter).find(is_read).filter(|_| !derived.reads(letter)))
    }

    pub fn term(&self) -> Term {
        let side = |rules: &Vec<Arc<Rule>>| match &rules[..] {
            [rule] => rule.term(),
            _ => Term::List(rules.iter().map(|rule| rule.term()).collect()),
        };
        let flat = Term::call("ruleset", std::iter::once(&self.left).chain(&self.right).map(side));
        match self.topology {
            Topology::Cylinder => Term::call("cylinder", [flat]),
            Topology::Torus => Term::call("torus", [flat]),
            _ => flat,
        }
    }
}

impl PartialEq for PatternRuleset {
    fn eq(&self, other: &Self) -> bool {
        (&self.left, &self.right, self.topology) == (&other.left, &other.right, other.topology)
    }
}

impl Eq for PatternRuleset {}

impl Hash for PatternRuleset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.left, &self.right, self.topology).hash(state);
    }
}
