//! What the solver keeps in a checkpoint, and when it looks there.
//!
//! A result is kept if it took many steps. It is looked for only once the work on its question has taken a good part of that,
//! so the countless cheap positions pay nothing. A question names its rules and its positions in full, and holds no id.

use super::{Engine, Part, Rules, State};
use crate::base::error::Result;
use crate::base::keeper::Keeper;
use crate::base::sort::Arrange;
use crate::value::{PackedValue, Sign};

#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'e> {
    engine: &'e Engine,
    keeper: &'e dyn Keeper,
}

impl<'e> Checkpoint<'e> {
    pub fn of(engine: &'e Engine) -> Option<Self> {
        engine.budget().keeper().map(|keeper| Checkpoint { engine, keeper })
    }

    /// The steps after which a question is looked up, if there is anything to find.
    #[inline]
    pub fn patience(self) -> Option<u64> {
        self.keeper.has_answers().then_some(self.engine.params.least_kept_steps / 4)
    }

    /// Whether the work since the budget had this count is worth keeping. A longer run asks for more, so that its file stays small.
    #[inline]
    pub fn was_costly(self, start: u64) -> bool {
        let (steps, params) = (self.engine.budget().steps(), &self.engine.params);
        steps - start >= (steps / params.kept_share).clamp(params.least_kept_steps, params.surely_kept_steps)
    }

    pub fn answer(self, question: Option<String>) -> Option<String> {
        self.keeper.answer(&question?)
    }

    pub fn value(self, question: Option<String>) -> Result<Option<PackedValue>> {
        let (values, Some(text)) = (&self.engine.values, self.answer(question)) else { return Ok(None) };
        Ok(values.budget.in_one_piece(|| values.read(&text))?.map(|value| values.pack(value)))
    }

    pub fn keep_value(self, question: Option<String>, value: PackedValue) -> Result<()> {
        let values = &self.engine.values;
        self.keep(question, values.budget.in_one_piece(|| values.text(values.unpack(value)?))?)
    }

    pub fn keep(self, question: Option<String>, answer: Option<impl AsRef<str>>) -> Result<()> {
        let (Some(question), Some(answer)) = (question, answer) else { return Ok(()) };
        let budget = self.engine.budget();
        self.keeper.keep(&question, answer.as_ref(), &|| Ok(budget.in_one_piece(|| budget.check())?))
    }
}

/// The value of a part in standard form, from the checkpoint if it is there, or else by `find`. The part need not end.
pub(super) fn value<P: Part>(
    engine: &Engine,
    rules: &dyn Rules<P>,
    part: &P,
    find: impl FnOnce() -> Result<Option<PackedValue>>,
) -> Result<Option<PackedValue>> {
    let Some(checkpoint) = Checkpoint::of(engine) else { return find() };
    let (values, start) = (&engine.values, engine.budget().steps());
    let question = values.budget.in_one_piece(|| rules.spell(part))?.map(|part| format!("equal to\n{part}"));
    if let Some(value) = checkpoint.value(question.clone())? {
        rules.skip_followers();
        return Ok(Some(value));
    }
    let found = find()?;
    if let Some(value) = found.filter(|_| checkpoint.was_costly(start)) {
        checkpoint.keep_value(question, value)?;
    }
    Ok(found)
}

pub(super) fn about_value<P: Part>(rules: &dyn Rules<P>, part: &P) -> Result<Option<String>> {
    Ok(rules.spell(part)?.map(|part| format!("value\n{part}")))
}

pub(super) fn about_nim_sum<P: Part>(rules: &dyn Rules<P>, part: &P, size: u32) -> Result<Option<String>> {
    Ok(rules.spell(part)?.map(|part| format!("wins beside *{size}\n{part}")))
}

pub(super) fn about_sum<P: Part>(engine: &Engine, rules: &dyn Rules<P>, state: &State<P>) -> Result<Option<String>> {
    let mut terms = Vec::new();
    for (part, sign) in &state.terms.large {
        terms.push(rules.spell(part)?.map(|part| format!("{}{part}", if *sign == Sign::Plus { '+' } else { '-' })));
    }
    for value in state.terms.small.iter().map(|it| it.value).chain([engine.values.number_at(state.number)?]) {
        terms.push(engine.values.text(value)?);
    }
    terms.arrange();
    let measured = terms.into_iter().map(|term| term.map(|term| format!("\n{} {term}", term.len())));
    Ok(measured.collect::<Option<String>>().map(|terms| format!("Left wins first{terms}")))
}
