//! What mirror strategies say about a sum. A part in which a player has one is worth at least 0 to them.

use super::evaluate::values_of;
use super::tally::{Copies, search_class};
use super::{Game, moves};
use crate::base::error::{Error, Result, unless_mistaken};
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::value::{ByPlayer, PackedValue, Player, Sign};

fn mirrors(engine: &Engine, game: &Game, player: Player) -> Result<bool> {
    game.analysis(engine)?.map_or(Ok(false), |analysis| analysis.has_mirror_strategy(engine, player))
}

/// An option in which the mover has a mirror strategy, if one is soon found. It is a winning move.
pub(super) fn move_to_a_mirror(engine: &Engine, game: &Game, mover: Player) -> Result<Option<Game>> {
    let look = || {
        // This is only a short cut, so a position that will not list its options just has none here.
        let options = unless_mistaken(moves::options(engine, game, mover))?.unwrap_or_default();
        // On a path or a board, the middle move is the likeliest.
        let (earlier, later) = options.split_at(options.len() / 2);
        for option in later.iter().chain(earlier.iter().rev()) {
            if mirrors(engine, option, mover)? {
                return Ok(Some(option.clone()));
            }
        }
        Ok(None)
    };
    Ok(engine.budget().run_slice(engine.params.mirror_steps, look)?.flatten())
}

/// Whether `first` wins by starting, if mirror strategies decide that, at once or after a move. A part that they
/// show to be 0 remembers it.
pub(super) fn wins_by_mirroring(engine: &Engine, parts: &[Copies], first: Player) -> Result<Option<bool>> {
    let is_small =
        |copies| search_class(engine, copies).is_none_or(|class| class.size < engine.params.least_mirrored_size);
    // The values of the small parts could take far longer than a search for the winner.
    if parts.iter().all(is_small) {
        return Ok(None);
    }
    let (mut small, mut unmirrored) = (Vec::new(), ByPlayer::<Vec<_>>::default());
    for copies @ (part, count) in parts {
        if is_small(copies) {
            small.push(copies);
            continue;
        }
        let mirrors = ByPlayer::try_new(|player| mirrors(engine, part, player))?;
        let sign = Sign::of(count);
        for player in Player::BOTH.into_iter().filter(|player| !mirrors[player.under(sign)]) {
            unmirrored[player].push((part, player.under(sign), count.abs()));
        }
        if mirrors.left && mirrors.right {
            part.remember(engine, PackedValue::ZERO);
        }
    }
    if unmirrored[first].len() > 1 && !unmirrored[first.opponent()].is_empty() {
        return Ok(None);
    }
    let starts_and_wins = |player| {
        let terms = values_of(engine, small.iter().copied(), Sign::favouring(player))?;
        Ok::<_, Error>(engine.values.left_wins_first_in_sum(&terms)?)
    };
    if unmirrored[first.opponent()].is_empty() && !starts_and_wins(first)? {
        return Ok(Some(false));
    }
    match &unmirrored[first][..] {
        [] if starts_and_wins(first)? => Ok(Some(true)),
        [(part, mover, count)] if *count == Integer::ONE && !starts_and_wins(first.opponent())? => {
            Ok(move_to_a_mirror(engine, part, *mover)?.map(|_| true))
        }
        _ => Ok(None),
    }
}
