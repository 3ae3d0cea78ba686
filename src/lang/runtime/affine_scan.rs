//! Options such as `f(a - k, b) for k in 1..a`, whose values lie along a line of the table.

use super::Machine;
use super::code::{Clause, Cursor, Item, Place};
use super::int_fast_path::IntExpr;
use super::machine::CallFrame;
use super::step::Pattern;
use crate::base::error::Result;
use crate::engine::Line;
use crate::lang::object::Object;
use smallvec::SmallVec;

/// A shorter range is not worth planning for, and a longer one leaves the table.
const LENGTHS: std::ops::Range<i64> = 6..1 << 22;

impl Item {
    /// Notes the options for both players, and says whether it could. Those that are not known yet go to `take`.
    pub fn scan(
        &self,
        machine: &mut Machine,
        frame: &CallFrame,
        take: impl Fn(&mut Machine, Object) -> Result<()>,
    ) -> Result<bool> {
        let (Some(calls), [Clause::For(pattern @ Pattern::Name(Place::Local(slot)), sequence)], Some(instance)) =
            (&self.summed_calls, &self.clauses[..], frame.within)
        else {
            return Ok(false);
        };
        let cursor = sequence.open(machine, frame)?;
        let plan = |range: &std::ops::Range<i64>| {
            let length = range.end.checked_sub(range.start).filter(|length| LENGTHS.contains(length))?;
            let line = |(callee, arguments): &(Place, Vec<IntExpr>)| {
                let lines = arguments.iter().map(|argument| argument.line(*slot, range.start, machine, frame));
                instance.dense.line(lines, length).filter(|_| callee.is_running_function(machine, frame))
            };
            calls.iter().map(line).collect::<Option<SmallVec<[Line; 2]>>>()
        };
        let lines =
            if let Cursor::Small(range) = &cursor { plan(range).map(|lines| (lines, range.clone())) } else { None };
        let run = |machine: &mut Machine, element| {
            machine.engine.budget().poll()?;
            pattern.bind(element, machine, &mut &*frame)?;
            let option = self.value.eval(machine, frame)?;
            take(machine, option).map_err(|error| error.at(self.span))
        };
        let Some((lines, range)) = lines else {
            return cursor.into_iter().try_for_each(|element| run(machine, element)).map(|()| true);
        };
        let (length, mut done) = ((range.end - range.start) as usize, 0);
        while done < length {
            done = instance.dense.scan(&lines, done..length, &mut machine.notes.nimbers);
            if done < length {
                run(machine, (range.start + done as i64).into())?;
                done += 1;
            }
        }
        machine.engine.budget().spend(length / 4)?;
        Ok(true)
    }
}
