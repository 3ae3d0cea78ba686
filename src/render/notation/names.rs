//! Which values are written by a name, and not by their options.

use crate::base::error::Result;
use crate::base::number::Dyadic;
use crate::value::{NumberUpStar, Player, Value, Values};

/// The names that a value can go by.
pub(super) enum Name<'a> {
    NumberUpStar(&'a NumberUpStar),
    /// `±G`, whose Right options are the negatives of its Left options.
    Switch,
    /// A number plus, for Left, a tiny, or for Right, a miny.
    Tiny(&'a Dyadic, Player, Value),
}

pub(super) fn name_of(values: &Values, value: Value) -> Result<Option<Name<'_>>> {
    if let Some(closed_form) = values.as_number_up_star(value) {
        return Ok(Some(Name::NumberUpStar(closed_form)));
    }
    let options = values.options(value)?;
    if options.left.len() == options.right.len() && values.negative(value)? == value {
        return Ok(Some(Name::Switch));
    }
    let sole = |value, player: Player| {
        values.options(value).map(|options| Some(options[player]).filter(|side| side.len() == 1)?.next())
    };
    // `x + tiny(G)` is `{x | {x | x - G}}`. It is named only if `G` is more than infinitesimal.
    for player in Player::BOTH {
        if let Some((base, threat)) = sole(value, player)?.zip(sole(value, player.opponent())?)
            && let (Some(number), None) = (values.as_number(base), values.as_number_up_star(threat))
            && sole(threat, player)? == Some(base)
            && let Some(loss) = sole(threat, player.opponent())?
            && Player::favoured_by(number.cmp(&values.summary(loss)?.stops[player])) == Some(player)
        {
            let size = values.in_favour_of(player, values.difference(base, loss)?)?;
            return Ok(Some(Name::Tiny(number, player, size)));
        }
    }
    Ok(None)
}
