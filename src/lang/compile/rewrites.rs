//! A `game` whose every move is a `rewrite` of its board, seen as rules.

use crate::base::budget::Budget;
use crate::lang::runtime::facts::Premise;
use crate::rulesets::patterns::{Pattern, PatternRuleset, Reading, Replacement, Rule, replacements_end};
use crate::rulesets::support::board::{SIDES, Symmetry};
use std::sync::Arc;

/// Moves with more letters than this are not looked into, so that compiling stays quick.
const MAX_LETTERS: usize = 64;

/// The strings of one call, after its board.
type Strings<'a> = Vec<&'a str>;

#[derive(Default)]
pub(super) struct Rewrites<'a> {
    /// Those of each player, or of both at once.
    pub sides: Vec<Vec<Strings<'a>>>,
    /// Whether some moves have an `if`, which can only take moves away.
    pub has_conditions: bool,
    /// The call of `regions` after `splits`.
    pub regions: Option<Strings<'a>>,
    /// The names in the body must mean what they seem to.
    pub premises: Vec<Premise>,
}

/// Whether each of these letters stands for itself, on a board and in a rule.
fn are_plain(letters: &str) -> bool {
    !letters.is_empty() && !letters.contains(|letter: char| letter.is_whitespace() || "|/?[]()*".contains(letter))
}

/// What a `rewrite` may do. Directions that are not understood count as all four.
fn replacement(strings: &Strings) -> Option<Replacement> {
    let [old, new] = [strings.first()?, strings.get(1)?].map(|text| Vec::from_iter(text.chars()));
    let step = |letter: char| Some(SIDES["NSEW".find(letter)?]);
    let steps = strings.get(2).and_then(|directions| directions.chars().map(step).collect());
    let is_sound = !old.is_empty() && old.len() == new.len();
    is_sound.then(|| Replacement { old, new, steps: steps.unwrap_or(SIDES.to_vec()) })
}

/// The rule that does just what a `rewrite` does. There is none for one that reads `#`, which a rule also finds beyond the edge.
fn rule(strings: &Strings) -> Option<Arc<Rule>> {
    let &[old, new, ref directions @ ..] = &strings[..] else { return None };
    if !are_plain(old) || !are_plain(new) || old.contains('#') {
        return None;
    }
    let pattern = Pattern::parse(old, new).ok()?;
    let reading = match *directions {
        [] => Reading::Default,
        [compass] if compass.chars().all(|letter| "NSEW".contains(letter)) => Reading::named(compass, &pattern).ok()?,
        _ => return None,
    };
    Some(Arc::new(Rule::new(pattern, reading)))
}

impl Rewrites<'_> {
    /// Whether play is sure to end.
    pub fn end(&self) -> bool {
        let Some(replacements) = self.sides.iter().flatten().map(replacement).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let wall = self.regions.as_ref().and_then(|strings| strings.first()?.chars().next());
        let letters: usize = replacements.iter().map(|each| each.old.len() + each.steps.len()).sum();
        letters <= MAX_LETTERS && replacements_end(replacements, wall, &Budget::default()).is_ok_and(|ends| ends)
    }

    /// The ruleset with just these moves. A promise of `splits` must follow from its rules, since otherwise the promise
    /// has to be checked in play.
    pub fn as_ruleset(&self) -> Option<PatternRuleset> {
        if self.has_conditions {
            return None;
        }
        let rules_of = |side: &Vec<Strings>| side.iter().map(rule).collect::<Option<Vec<_>>>();
        let mut sides = self.sides.iter().map(rules_of).collect::<Option<Vec<_>>>()?.into_iter();
        let ruleset = PatternRuleset::new(sides.next()?, sides.next());
        let (walls, symmetry) = match self.regions.as_deref() {
            None => return Some(ruleset),
            Some(&[walls]) => (walls, Symmetry::None),
            Some(&[walls, symmetry]) => (walls, Symmetry::named(symmetry).ok()?),
            Some(_) => return None,
        };
        (are_plain(walls) && ruleset.splits_into_regions(walls, symmetry, &Budget::default()).ok()?).then_some(ruleset)
    }
}
