//! The rules of a heap game, as a proof states them.

use super::sum::{MOST_COUNTERS, counters};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::rulesets::heap::nim::Nim;
use crate::rulesets::heap::partizan_subtraction::PartizanSubtraction;
use crate::rulesets::heap::take_and_break::TakeAndBreak;
use crate::theory::impartial::OctalCode;
use crate::value::Player;
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum HeapRules {
    Nim,
    Impartial(Arc<TakeAndBreak>),
    Partizan(Arc<PartizanSubtraction>),
}

impl HeapRules {
    pub fn heap(&self, size: u32) -> Game {
        match self {
            HeapRules::Nim => Game::position(Nim(vec![size.into()])),
            HeapRules::Impartial(ruleset) => ruleset.heap(size),
            HeapRules::Partizan(ruleset) => ruleset.heap(size.into()),
        }
    }

    pub fn is_impartial(&self) -> bool {
        match self {
            HeapRules::Partizan(ruleset) => ruleset.0.both().iter().all(|amounts| amounts.is_empty()),
            _ => true,
        }
    }

    fn code(&self, player: Player) -> OctalCode {
        match self {
            HeapRules::Nim => OctalCode::all_but(&[]),
            HeapRules::Impartial(ruleset) => ruleset.code.clone(),
            HeapRules::Partizan(ruleset) => OctalCode::subtraction(&ruleset.0[player]),
        }
    }

    /// The lines that state them. An amount that is more than any heap of a proof is left out.
    pub fn text(&self) -> String {
        let sides: &[_] = match self.is_impartial() {
            true => &[("both", Player::Left)],
            false => &[("left", Player::Left), ("right", Player::Right)],
        };
        let mut text = String::from("heaps");
        for &(who, player) in sides {
            let code = self.code(player);
            for (amount, period, heaps) in code.kinds_of_move().filter(|kind| kind.0 <= MOST_COUNTERS) {
                let more = period.map_or(String::new(), |period| format!("+{period}k"));
                let unequal = if heaps == 2 && code.splits_unequally() { " unequal" } else { "" };
                text += &format!("\ntake {who} {amount}{more} leave {heaps}{unequal}");
            }
        }
        text
    }

    /// The different lists of heaps that a player can leave, in the checker's order.
    pub fn options(&self, engine: &Engine, size: u32, player: Player) -> Result<Vec<Vec<u32>>> {
        let mut options = Vec::new();
        self.code(player).each_move(&size.into(), |heaps| -> Result<()> {
            options.push(heaps.iter().map(counters).collect::<Result<_>>()?);
            Ok(moves::allow_options(engine, options.len())?)
        })?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }
}
