//! Values by plain play, which takes no ruleset's word for how a position falls apart.

use super::{Form, Game};
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Map;
use crate::engine::Engine;
use crate::value::{ByPlayer, OptionList, Player, Value};

/// A value, and the most moves that lead from the form to one that is a value as written.
#[derive(Clone, Copy)]
struct Played {
    value: Value,
    height: usize,
}

struct Audit<'a> {
    engine: &'a Engine,
    /// `None` while the followers are being played.
    played: Map<Game, Option<Played>>,
    /// The lowest position whose ruleset gives another value, with its height.
    culprit: Option<(usize, Game)>,
}

impl Audit<'_> {
    fn play_sum(&mut self, game: &Game) -> Result<Played> {
        let (values, mut total) = (&self.engine.values, Played { value: Value::ZERO, height: 0 });
        self.engine.each_summand(game, &mut |left, part, count| {
            let Played { value, height } = self.engine.descend(|| self.play(part))?;
            total.value = values.sum(total.value, values.in_favour_of(left, values.multiple(count, value)?)?)?;
            total.height = total.height.max(height);
            Ok(())
        })?;
        Ok(total)
    }

    fn play(&mut self, part: &Game) -> Result<Played> {
        if let Some(value) = part.as_value() {
            return Ok(Played { value, height: 0 });
        }
        if let Some(known) = self.played.get(part) {
            return known.ok_or_else(|| Signal::Loopy.into());
        }
        self.played.insert(part.clone(), None);
        self.engine.budget().visit()?;
        let (mut options, mut height) = (ByPlayer::<OptionList>::default(), 0);
        for player in Player::BOTH {
            for option in self.engine.options(part, player)? {
                let played = self.play_sum(&option)?;
                options[player].push(played.value);
                height = height.max(played.height + 1);
            }
        }
        let played = Played { value: self.engine.values.value_from_options(options)?, height };
        let is_lowest = self.culprit.as_ref().is_none_or(|(lowest, _)| height < *lowest);
        if is_lowest && matches!(part.form(), Form::Position(_)) && self.engine.any_value(part)? != played.value {
            self.culprit = Some((height, part.clone()));
        }
        self.played.insert(part.clone(), Some(played));
        Ok(played)
    }
}

impl Engine {
    /// Of the followers whose values are not those of plain play, the first with the shortest play. It may fail as loopy.
    pub fn first_wrong_split(&self, game: &Game) -> Result<Option<Game>> {
        let mut audit = Audit { engine: self, played: Map::default(), culprit: None };
        audit.play_sum(game)?;
        Ok(audit.culprit.map(|(_, position)| position))
    }
}
