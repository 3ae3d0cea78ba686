//! What need not be said twice.

use crate::base::error::{Result, unless_mistaken};
use crate::base::table::{OrderedMap, hash_of};
use crate::engine::Engine;
use crate::form::{Form, Game, evaluate, impartiality, moves};
use crate::render::words::words;
use crate::render::{Pen, Words};

/// In longer lists and sums, nothing is looked for.
const MANY: usize = 200;

/// The same for games that differ only by flips, turns, the order of their parts, and what can never be played.
fn shape(engine: &Engine, game: &Game) -> Result<Vec<u64>> {
    let mut hashes = Vec::new();
    for part in moves::few_summands(engine, game, MANY)?.unwrap_or_else(|| vec![game.clone()]) {
        let (position, is_negative) = match part.form() {
            Form::Negative(inner) => (inner.any_position(), true),
            _ => (part.any_position(), false),
        };
        if let Some(position) = position
            && let Some(Some(analysis)) = unless_mistaken(position.state().analysis(engine))?
            && let Some(pieces) = unless_mistaken(analysis.pieces(engine))?
        {
            hashes.extend(pieces.iter().map(|piece| hash_of(&(piece, is_negative))));
        } else if let Some(position) = position
            && let Some(games) = position.theorems().same_tree_as(engine)?
        {
            hashes.extend(games.iter().map(|game| hash_of(&(game, is_negative))));
        } else {
            hashes.push(hash_of(&part));
        }
    }
    hashes.sort_unstable();
    Ok(hashes)
}

/// The first of each group of symmetric moves, with the size of the group.
pub(super) fn once_each<T>(
    engine: &Engine,
    moves: impl IntoIterator<Item = T>,
    game: impl Fn(&T) -> &Game,
) -> Result<Vec<(T, usize)>> {
    let (moves, mut groups) = (Vec::from_iter(moves), OrderedMap::default());
    if moves.len() > MANY {
        return Ok(moves.into_iter().map(|each| (each, 1)).collect());
    }
    for each in moves {
        groups.entry(shape(engine, game(&each))?).or_insert((each, 0)).1 += 1;
    }
    Ok(groups.into_values().collect())
}

pub(super) fn ways(count: usize) -> String {
    if count > 1 { format!(" (in {count} equivalent ways)") } else { String::new() }
}

/// The strategy of the second player, in a short game whose parts pair off with their negatives.
pub(super) fn mirroring(Pen { engine, .. }: Pen, game: &Game) -> Result<Option<Words>> {
    let Some(mut parts) = moves::few_summands(engine, game, MANY)?.filter(|parts| parts.len() > 1) else {
        return Ok(None);
    };
    let which = if parts.len() == 2 {
        "Each part is the negative of the other"
    } else {
        "The parts pair off with their negatives"
    };
    while let Some(part) = parts.pop() {
        let negative = moves::negative(engine, &part)?;
        match parts.iter().position(|other| *other == negative).or(parts.iter().position(|other| *other == part)) {
            Some(index) if parts[index] == negative || impartiality::is_impartial(engine, &part)? => {
                parts.swap_remove(index)
            }
            _ => return Ok(None),
        };
    }
    evaluate::prove_that_play_ends(engine, game)?;
    Ok(Some(words!(
        which,
        ". So the second player answers each move with its mirror image, and is never left without a move."
    )))
}
