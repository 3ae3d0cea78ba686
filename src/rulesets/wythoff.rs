//! Wythoff's game: take any number from one heap, or the same number from both.

use crate::budget::Stop;
use crate::error::Result;
use crate::game::{Diagram, Engine, Game, Impartiality, Position, Term, Worth};
use crate::heaps::WythoffTable;
use crate::memo::hash_of;
use crate::number::Integer;
use crate::value::{Player, Value};
use parking_lot::Mutex;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Wythoff(pub [Integer; 2]);

impl Wythoff {
    fn sizes(&self) -> [usize; 2] {
        self.0.each_ref().map(|heap| heap.to_usize().unwrap_or(usize::MAX))
    }
}

impl Position for Wythoff {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::call("wythoff", self.0.clone().map(Term::number)))
    }

    fn options(&self, engine: &Engine, _: Player) -> Result<Vec<Game>> {
        let [a, b] = self.sizes();
        engine.allow_options(a.saturating_add(b).saturating_add(a.min(b)))?;
        let moves = (1..=a)
            .map(|k| [a - k, b])
            .chain((1..=b).map(|k| [a, b - k]))
            .chain((1..=a.min(b)).map(|k| [a - k, b - k]));
        Ok(moves.map(|heaps| Game::position(Wythoff(heaps.map(Integer::from)))).collect())
    }

    fn worth(&self, engine: &Engine) -> Result<Worth> {
        let [a, b] = self.sizes();
        if a.max(b) >= Worth::GRUNDY_LIMIT as usize / 2 {
            return Err(Stop::ListTooLong.into());
        }
        Ok(Worth::impartial(engine.memory::<(), Mutex<WythoffTable>>(&()).lock().grundy(a, b, engine.budget())?))
    }

    fn impartiality(&self) -> Impartiality {
        Impartiality::Always
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(Diagram::Heaps(self.0.to_vec())))
    }

    fn search_class(&self) -> Option<(usize, u64)> {
        Some((0, hash_of("wythoff")))
    }

    /// Wythoff's theorem: the cold positions are `(⌊nφ⌋, ⌊nφ⌋ + n)`.
    fn wins_by_search(&self, _: &Engine, parts: &[(Player, Game)], rest: Value, _: Player) -> Result<Option<bool>> {
        let [a, b] = &self.0;
        let gap = (a - b).abs().to_big();
        let cold = Integer::from((&gap + (&gap * &gap * 5_u8).sqrt()) / 2_u8);
        Ok((parts.len() == 1 && rest == Value::ZERO).then_some(*a.min(b) != cold))
    }
}
