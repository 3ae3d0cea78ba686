//! What every search does at each position: it looks in the table, shares the work with other threads, and keeps a checkpoint.

use super::best_first::Standing;
use super::teamwork::Teamwork;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::checkpoint::Checkpoint;
use crate::engine::claim::OnBusy;
use crate::engine::search_table::{Question, SearchTable};
use crate::engine::{Engine, Part, ProofNumbers};

/// Where one thread's search has got to.
#[derive(Default)]
pub(super) struct Descent {
    /// How many moves deep it is.
    pub plies: usize,
    /// For each depth, about how many positions the search of a sum there takes, and the weight that the next will have.
    usual_work: Vec<(f32, f32)>,
    teamwork: Teamwork,
}

impl Descent {
    /// About how many positions a search that begins here will take. At a new depth it is taken to be many.
    #[inline]
    pub fn expected_work(&self) -> f32 {
        self.usual_work.get(self.plies).map_or(f32::INFINITY, |&(work, _)| work)
    }

    /// Notes how many positions a search that began here has taken. One that is not finished would have taken more.
    #[inline]
    fn note_work(&mut self, positions: u64, is_finished: bool) {
        let positions = positions as f32 + if is_finished { 0.0 } else { 1.25 * self.expected_work().min(1e9) };
        if self.usual_work.len() <= self.plies {
            self.usual_work.resize(self.plies + 1, (f32::INFINITY, 1.0));
        }
        let (usual, weight) = &mut self.usual_work[self.plies];
        *usual = if usual.is_finite() { *usual + (positions - *usual) * *weight } else { positions };
        *weight = (*weight * 0.75).max(1.0 / 64.0);
    }
}

/// One thread's search for a winner, a Grundy value or a score.
pub(super) trait Descends<'a, P: Part>: Sized {
    fn shared(&self) -> (&'a Engine, &'a SearchTable<P>);

    fn descent(&mut self) -> &mut Descent;

    /// Runs a step of a search that is one move further into the game.
    fn one_move_deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T>;

    /// Answers a question from the table, or else runs `afresh` and notes how far that got. It gives the question's proof
    /// numbers, or `None` if it is left to another thread for now. `spell` writes the question out for a checkpoint.
    #[inline]
    fn work_on(
        &mut self,
        key: &Key,
        question: Question,
        mut on_busy: OnBusy,
        spell: &dyn Fn() -> Result<Option<String>>,
        mut afresh: impl FnMut(&mut Self) -> Result<Standing>,
    ) -> Result<Option<ProofNumbers>> {
        let (engine, table) = self.shared();
        loop {
            // The search of another option, or another thread, may have settled it since it was looked up.
            if let Some(wins) = table.says(key, question) {
                return Ok(Some(Standing::known(wins).numbers()));
            }
            let mut is_marked = false;
            if engine.has_company.get() {
                self.descent().teamwork.look(engine, |key, question| table.says(key, question).is_some())?;
                is_marked = self.descent().expected_work() >= engine.params.least_shared_work;
                if is_marked && !self.descent().teamwork.enter(engine, key, question, on_busy) {
                    return Ok(None);
                }
            }
            let start = engine.budget().visits();
            let result = match Checkpoint::of(engine) {
                None => self.one_move_deeper(&mut afresh),
                Some(checkpoint) => self.with_checkpoint(checkpoint, spell, &mut afresh),
            };
            let positions = engine.budget().visits() - start;
            match result {
                Ok(standing) => {
                    table.note(engine, key, question, standing, positions);
                    self.descent().note_work(positions, standing.numbers().is_settled());
                }
                // The dearest searches outlast their slices, and would otherwise never count.
                Err(_) if positions as f32 > self.descent().expected_work() => {
                    self.descent().note_work(positions, true)
                }
                Err(_) => {}
            }
            let ends_a_cut_off = is_marked && self.descent().teamwork.leave(engine);
            match result {
                Err(error) if ends_a_cut_off && error.is(Signal::CutOff) => on_busy = OnBusy::Join,
                result => return Ok(Some(result?.numbers())),
            }
        }
    }

    #[inline(never)]
    fn with_checkpoint(
        &mut self,
        checkpoint: Checkpoint,
        spell: &dyn Fn() -> Result<Option<String>>,
        afresh: &mut dyn FnMut(&mut Self) -> Result<Standing>,
    ) -> Result<Standing> {
        let budget = self.shared().0.budget();
        let (start, spell) = (budget.steps(), || budget.in_one_piece(spell));
        if let Some(patience) = checkpoint.patience() {
            if let Some(standing) = budget.run_slice(patience, || self.one_move_deeper(&mut *afresh))? {
                return Ok(standing);
            }
            if let Some(wins) = checkpoint.answer(spell()?).and_then(|answer| answer.parse().ok()) {
                return Ok(Standing::known(wins));
            }
        }
        let standing = self.one_move_deeper(afresh)?;
        if standing.numbers().is_settled() && checkpoint.was_costly(start) {
            checkpoint.keep(spell()?, Some((standing.numbers() == ProofNumbers::WON).to_string()))?;
        }
        Ok(standing)
    }
}
