//! The parts of a position as misère play needs them.
//!
//! Dropping dead cells, splitting and taking a symmetric image all keep the game tree, so they hold under any convention.

use super::rules::{Keep, PatternRules};
use crate::base::error::Result;
use crate::engine::{Engine, Parts, Rules, Wanted};
use crate::form::{Piece, Pieces};
use crate::rulesets::patterns::analysis::derived::Derived;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::value::{Player, Sign};
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

/// The rules that a piece is played by, and what it lies on.
pub(crate) type Setting = Arc<(Arc<Derived>, Surface)>;

#[derive(PartialEq, Eq)]
struct PatternPiece<P> {
    setting: Setting,
    part: P,
}

impl<P: Hash> Hash for PatternPiece<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.part.hash(state);
    }
}

pub(crate) fn pieces<P: Planes>(rules: &PatternRules<P>, setting: &Setting, sum: &Parts<P>) -> Pieces {
    let piece = |(part, sign): &(P, Sign)| {
        let (part, standard_sign) = rules.normalise(part);
        (Arc::new(PatternPiece { setting: setting.clone(), part }) as Arc<dyn Piece>, standard_sign * *sign)
    };
    sum.open.iter().map(piece).collect()
}

impl<P: Planes> Piece for PatternPiece<P> {
    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Pieces>> {
        let rules = PatternRules::<P>::new(engine, &self.setting.0, &self.setting.1, Keep::Tree)?;
        let mut options = Vec::new();
        rules.options(&self.part, Wanted::MovesOf(player), &mut |_, option| {
            options.push(pieces(&rules, &self.setting, option));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(options)
    }
}
