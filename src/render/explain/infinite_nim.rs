//! Nim with infinite heaps, explained one power of ω at a time.

use crate::base::error::Result;
use crate::base::number::{Integer, Ordinal};
use crate::form::{Form, Game, Term, impartiality, moves, questions};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::theory::transfinite::{self, InfiniteHeaps, InfiniteSum};
use crate::value::Player;
use std::collections::BTreeSet;

const QUOTED: usize = 160;

/// Whether some summand has an infinite heap.
pub(crate) fn applies(pen: Pen, game: &Game) -> Result<bool> {
    let mut is_found = false;
    moves::each_summand(pen.engine, game, &mut |_, part, _| {
        is_found |= part.as_position::<InfiniteHeaps>().is_some();
        Ok(())
    })?;
    Ok(is_found)
}

fn ordinal(pen: Pen, ordinal: &Ordinal) -> Result<Words> {
    pen.term_within(&Term::surreal(ordinal.into()), QUOTED)
}

fn heaps(pen: Pen, game: &Game, prose: &mut Prose) -> Result<Vec<Ordinal>> {
    let mut heaps = Vec::new();
    for part in moves::summands(pen.engine, game)? {
        let unsigned = if let Form::Negative(inner) = part.form() { inner } else { &part };
        if let Some(InfiniteHeaps { heaps: own, .. }) = unsigned.as_position() {
            heaps.extend_from_slice(own);
            continue;
        }
        let size = Ordinal::finite(impartiality::grundy(pen.engine, &part)?);
        if part.as_value().is_none() && heaps.len() < LISTED {
            prose.say(1, words!("The part ", pen.form(&part)?, " is worth a heap of ", ordinal(pen, &size)?, "."));
        }
        heaps.push(size);
    }
    Ok(heaps)
}

fn columns(pen: Pen, heaps: &[Ordinal], total: &Ordinal, prose: &mut Prose) -> Result<()> {
    let powers = BTreeSet::from_iter(heaps.iter().flat_map(Ordinal::terms).map(|(exponent, _)| exponent));
    let number = |n: Integer| ordinal(pen, &Ordinal::finite(n));
    prose.say(1, words!("Take the nim-sum of the heaps for each power of ", math("ω"), " on its own:"));
    for &power in powers.iter().rev().take(LISTED) {
        let counts = Words::list(" ⊕ ", heaps.iter().map(|heap| number(heap.coefficient(power))))?;
        let name = ordinal(pen, &Ordinal::omega_to(power.clone()))?;
        prose.say(2, words!("for ", name, ": ", counts, math(" = "), number(total.coefficient(power))?));
    }
    if powers.len() > LISTED {
        prose.say(2, format!("And so on, for {} more.", powers.len() - LISTED));
    }
    Ok(())
}

fn beside_a_partizan_game(pen: Pen, game: &Game, prose: &mut Prose) -> Result<()> {
    let (engine, sum) = (pen.engine, InfiniteSum::of(pen.engine, game)?);
    prose.say(
        1,
        words!("Add its heaps as in Nim, and its other parts: ", math("G = "), pen.form(&sum.canonical(engine)?)?, "."),
    );
    let stand_in = sum.stand_in(engine)?;
    if !sum.infinite.is_zero() {
        let reason =
            "Beside a short game, all nimbers that are none of its followers play alike. So the outcome is that of ";
        prose.say(1, words!(reason, pen.value(stand_in)?, "."));
    }
    prose.say(1, format!("The outcome is {}.", questions::outcome(engine, &stand_in.to_game(engine))?.class()));
    Ok(())
}

pub(crate) fn explain(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    prose.say(0, words!("Let ", math("G = "), pen.form(game)?, "."));
    if !impartiality::is_impartial(engine, game)? {
        return beside_a_partizan_game(pen, game, &mut prose).map(|()| prose);
    }
    let (total, heaps) = (transfinite::grundy(engine, game)?, heaps(pen, game, &mut prose)?);
    columns(pen, &heaps, &total, &mut prose)?;
    let value = words!(math("G = "), pen.form(&transfinite::nimber(engine, total.clone())?)?);
    if total.is_zero() {
        prose.say(1, words!("Each is 0, so ", value, ": every move spoils one, and the second player wins."));
        return Ok(prose);
    }
    prose.say(1, words!("So ", value, ", and the first player wins by making each of them 0:"));
    for heap in heaps.iter().filter(|&heap| heap.nim_sum(&total) < *heap).take(LISTED) {
        prose.say(2, words!(ordinal(pen, heap)?, " becomes ", ordinal(pen, &heap.nim_sum(&total))?));
    }
    let moves = transfinite::winning_moves(engine, game, Player::Left)?;
    let opening = if moves.len() == 1 { "The only winning move is to " } else { "The winning moves are to " };
    prose.say(1, words!(opening, Words::list(", ", moves.iter().map(|option| pen.form(option)))?, "."));
    Ok(prose)
}
