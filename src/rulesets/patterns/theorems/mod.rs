//! What is known about particular games, beyond what can be derived from their rules.
//!
//! A game's theorems are a plug-in. It attaches to every ruleset that has the same moves as the built-in game, whatever
//! its letters are, so a user's Cram is solved just as `cram` is. A plug-in changes only the speed: the tests compare
//! each with the bare rules.

mod amazons;
mod cram;
mod domineering;
mod konane;
mod nogo;
mod plug_in;
#[cfg(test)]
mod tests;
mod toads_and_frogs;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::rulesets::patterns::analysis::symmetry::renamings;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::{Alphabet, Moves, Topology};
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{Code, VOID};
use crate::rulesets::patterns::meaning::written::Written;
use crate::rulesets::patterns::spelling::library::rules_of;
use crate::rulesets::support::board::Isometry;
use crate::rulesets::support::frame::Frame;
use crate::value::Sign;
pub(crate) use plug_in::PlugIn;
use std::sync::LazyLock;

/// The games of the library that have a plug-in, each with the letters that its plug-in sees as codes 1, 2 and 3.
pub(crate) const GAMES: &[(&str, &str)] = &[
    ("amazons", "xo."),
    ("cram", "."),
    ("domineering", "."),
    ("konane", "xo."),
    ("nogo", "xo."),
    ("toads_and_frogs", "TF."),
];

/// The plug-in of one of the [`GAMES`], if it has anything to say on this surface.
pub(crate) fn plug_in<P: Planes>(game: &str, surface: &Surface) -> Option<Box<dyn PlugIn<P>>> {
    let &Surface::Grid { rows, stride, is_transposed, .. } = surface else { return None };
    let frame = Frame::new(rows, stride);
    // The tests on the number of planes keep a plug-in from being compiled for types that it never meets.
    if const { matches!(P::COUNT, None | Some(1)) } {
        match game {
            "cram" => return Some(Box::new(cram::Cram { frame })),
            "domineering" => return Some(Box::new(domineering::Domineering { frame, is_transposed })),
            _ => {}
        }
    }
    if const { matches!(P::COUNT, None | Some(2)) } {
        match game {
            "amazons" => return Some(Box::new(amazons::Amazons { frame })),
            "konane" => return Some(Box::new(konane::Konane { frame })),
            "nogo" => return Some(Box::new(nogo::NoGo { frame })),
            "toads_and_frogs" if is_transposed && stride == 1 => return Some(Box::new(toads_and_frogs::ToadsAndFrogs)),
            _ => {}
        }
    }
    None
}

/// The code that a plug-in has for each code of an alphabet.
fn numbering(alphabet: &Alphabet, letters: &str) -> Vec<Code> {
    let place = |code: Code| letters.find(alphabet.letter(code)?);
    (0..alphabet.codes() as Code).map(|code| place(code).map_or(VOID, |place| place as Code + 1)).collect()
}

/// The moves of each of the [`GAMES`], in the codes of its plug-in.
static MOVES: LazyLock<Vec<Moves>> = LazyLock::new(|| {
    let moves = |&(name, letters): &(&str, &str)| -> Result<Moves> {
        let rules = rules_of(name)?.expect("the library has it");
        let Written { alphabet, moves, .. } = Written::new(&rules, Topology::Plane, &Budget::default())?;
        Ok(moves.image(Isometry::NONE, &numbering(&alphabet, letters), Sign::Plus))
    };
    GAMES.iter().map(|game| moves(game).expect("the library's rules are sound")).collect()
});

/// The codes in which the solver sees some moves, and the one of the [`GAMES`] that has just those moves.
///
/// Letters that no rule tells apart share a code. A game that is recognised gets the codes of its plug-in.
pub(crate) fn recognise(written: &Written, budget: &Budget) -> Result<(Vec<Code>, Option<&'static str>)> {
    if written.moves.needs_liberties {
        return Ok((numbering(&written.alphabet, "xo."), Some("nogo")));
    }
    let merging = written.moves.merging();
    let merged = written.moves.image(Isometry::NONE, &merging, Sign::Plus);
    if merged.topology != Topology::Plane || merged.codes > 4 {
        return Ok((merging, None));
    }
    for (&(name, _), moves) in GAMES.iter().zip(&*MOVES) {
        if (moves.codes, moves.cells().count()) != (merged.codes, merged.cells().count()) {
            continue;
        }
        for renaming in renamings(merged.codes, |_, _| true, budget)? {
            if merged.image(Isometry::NONE, &renaming, Sign::Plus) == *moves {
                return Ok((merging.iter().map(|&code| renaming[usize::from(code)]).collect(), Some(name)));
            }
        }
    }
    Ok((merging, None))
}
