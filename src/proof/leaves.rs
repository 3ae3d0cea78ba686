//! The positions that some games are written with, and how a proof can state each.

use super::heaps::HeapRules;
use super::sum::counters;
use crate::base::error::{Error, Result};
use crate::base::table::{Map, OrderedSet, Set};
use crate::engine::{Engine, Proof};
use crate::form::{Form, Game, Position, Solvable};
use crate::rulesets::heap::nim::Nim;
use crate::rulesets::heap::partizan_subtraction::PartizanHeap;
use crate::rulesets::heap::take_and_break::Heap;
use crate::rulesets::patterns::{Layout, PatternPosition};
use std::any::Any;

const MOST_LETTERS: usize = 64;
const MOST_SITES: usize = 1 << 16;

pub(super) enum Leaf {
    /// The place of its layout, and a code for each site.
    Letters(usize, Vec<u8>),
    /// The place of its rules, and the size of each heap.
    Heaps(usize, Vec<u32>),
    /// The checker cannot make its moves, so the proof lists them.
    Trusted,
}

#[derive(Default)]
pub(super) struct Leaves {
    pub of: Map<Game, Leaf>,
    pub layouts: OrderedSet<Layout>,
    pub heap_rules: OrderedSet<HeapRules>,
}

fn refusal(what: &str) -> Error {
    Error::new(format!("there are no proofs for {what}")).help(
        "`proof` takes forms, sums, games made of rules, heap games, Sprouts and any `game`; to prove this one, write it as a `game`",
    )
}

impl Leaves {
    pub fn of<'g>(engine: &Engine, games: impl IntoIterator<Item = &'g Game>) -> Result<Leaves> {
        let (mut leaves, mut seen) = (Leaves::default(), Set::default());
        let mut pending = Vec::from_iter(games.into_iter().map(|game| (game, false)));
        while let Some((game, is_in_a_compound)) = pending.pop() {
            engine.budget().poll()?;
            match game.form() {
                _ if !seen.insert((game, is_in_a_compound)) => {}
                Form::Position(_) if is_in_a_compound => {
                    return Err(refusal("an ordinal sum or a product of positions"));
                }
                Form::Position(position) => {
                    let leaf = leaves.leaf(engine, game, position)?;
                    leaves.of.insert(game.clone(), leaf);
                }
                form => {
                    let is_in_a_compound = is_in_a_compound || matches!(form, Form::Compound(..));
                    pending.extend(form.inner().map(|inner| (inner, is_in_a_compound)));
                }
            }
        }
        Ok(leaves)
    }

    fn leaf(&mut self, engine: &Engine, game: &Game, position: &Position) -> Result<Leaf> {
        let (rules, sizes) = if let Some(Nim(sizes)) = position.state_of() {
            (HeapRules::Nim, &sizes[..])
        } else if let Some(Heap { ruleset, size }) = position.state_of() {
            (HeapRules::Impartial(ruleset.clone()), std::slice::from_ref(size))
        } else if let Some(PartizanHeap { ruleset, size }) = position.state_of() {
            (HeapRules::Partizan(ruleset.clone()), std::slice::from_ref(size))
        } else {
            return self.other_leaf(engine, game, position);
        };
        Ok(Leaf::Heaps(self.heap_rules.insert_full(rules).0, sizes.iter().map(counters).collect::<Result<_>>()?))
    }

    fn other_leaf(&mut self, engine: &Engine, game: &Game, position: &Position) -> Result<Leaf> {
        let analysis = position.state().analysis(engine)?;
        let Some(by_rules) = analysis.as_deref().and_then(|it| (it as &dyn Any).downcast_ref::<PatternPosition>())
        else {
            return if position.state().may_be_listed() { Ok(Leaf::Trusted) } else { Err(refusal("this ruleset")) };
        };
        let (layout, codes) = by_rules.laid_out();
        if layout.moves().needs_liberties {
            return Ok(Leaf::Trusted);
        }
        if layout.moves().codes > MOST_LETTERS || codes.len() > MOST_SITES {
            return Err(Error::new("a proof takes rules with up to 63 letters, on up to 65,536 cells"));
        }
        if codes.is_empty() {
            return Ok(Leaf::Heaps(self.heap_rules.insert_full(HeapRules::Nim).0, Vec::new()));
        }
        // A value that was found earlier has left nothing in the tables that the proof is drawn from.
        if game.known_value().is_some() {
            by_rules.value(engine, Proof::ValueOnly)?;
        }
        Ok(Leaf::Letters(self.layouts.insert_full(layout).0, codes.into_iter().map(|code| code as u8).collect()))
    }
}
