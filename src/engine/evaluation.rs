//! Evaluation: the value of a part from the values of all its options.
//!
//! An option is a sum of parts, so its value is the sum of theirs. The part's value is then the canonical form of
//! `{Left's options | Right's options}`, or for an impartial part with nimbers for options, their mex. The followers are
//! visited depth first on a stack of our own, so a game may be millions of moves deep.
//!
//! 1. The parts on the stack are claimed by this thread, and each is a summand of an option of the one before it.
//!    So meeting one of them again shows a cycle, which all of them can reach.
//! 2. A part is settled only after all its followers, or by a theorem. So play from a settled part always ends.

use super::checkpoint::{Checkpoint, about_value};
use super::claim::{Claim, OnBusy};
use super::{Change, Engine, Mover, Oracle, Part, PositionTable, Record, Rules, Wanted};
use crate::base::error::{CALLS_SHOWN, Error, Result};
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::{Lossy, Set};
use crate::value::{ByPlayer, Mex, OptionList, PackedValue, Player, RunningTotal, Sign, Value, Values};
use std::cmp::Reverse;
use std::ops::ControlFlow;

/// A part that is being evaluated. Its moves and unknowns run to the start of the next frame's.
struct Frame<P> {
    part: P,
    first_move: usize,
    first_unknown: usize,
    /// The unknown that is being worked on.
    next: usize,
    /// The unknowns from here on have been deferred once.
    deferred: usize,
    /// The budget's steps when it was opened.
    start: u64,
}

struct Move {
    mover: Mover,
    /// The value of its parts so far.
    total: RunningTotal,
}

/// A part of an option whose value has not been seen lately.
#[derive(Clone)]
struct Unknown<P> {
    part: P,
    standard: P,
    /// The sign of the standard form in the part, and that of the part in the option.
    sign: [Sign; 2],
    /// Counted from the first move of the frame.
    move_number: u32,
}

struct Stack<P> {
    frames: Vec<Frame<P>>,
    moves: Vec<Move>,
    unknowns: Vec<Unknown<P>>,
    /// The deep parts on the stack that bear another thread's mark.
    joined: Set<P>,
}

enum Entered {
    Known(PackedValue),
    /// Another thread has it.
    Busy,
    /// It is on the stack now.
    Opened,
}

/// One thread's evaluation of the parts of one ruleset.
pub(super) struct Evaluator<'a, P: Part> {
    engine: &'a Engine,
    rules: &'a dyn Rules<P>,
    table: &'a dyn PositionTable<P>,
    stack: Stack<P>,
    /// The values of parts as they turn up, so that a hit needs neither symmetry nor a lock.
    recent: Lossy<P, PackedValue>,
    /// What the tables were last told.
    is_saving_memory: Option<bool>,
}

impl<'a, P: Part> Evaluator<'a, P> {
    pub fn new(engine: &'a Engine, rules: &'a dyn Rules<P>) -> Self {
        Evaluator {
            engine,
            rules,
            table: rules.table(),
            stack: Stack { frames: Vec::new(), moves: Vec::new(), unknowns: Vec::new(), joined: Set::default() },
            recent: Lossy::new(engine.params.recent_parts.min(engine.params.cache_limit)),
            is_saving_memory: None,
        }
    }

    #[inline]
    pub fn recent_value(&self, part: &P) -> Option<PackedValue> {
        self.recent.get(part)
    }

    /// The value of a part, if the table has it.
    #[inline]
    pub fn settled_value(&mut self, part: &P) -> Result<Option<PackedValue>, Signal> {
        let (standard, sign) = self.rules.normalise(part);
        let Some(value) = self.table.get(&standard).value() else { return Ok(None) };
        let value = self.engine.values.packed_signed(sign, value)?;
        self.recent.insert(part.clone(), value);
        Ok(Some(value))
    }

    #[inline]
    pub fn value(&mut self, part: &P) -> Result<PackedValue> {
        self.recent.get(part).map_or_else(|| self.evaluate_afresh(part), Ok)
    }

    /// The value of a position that may yet fall apart.
    pub fn value_of_position(&mut self, position: P) -> Result<Value> {
        let (values, sum) = (&self.engine.values, self.rules.split(position));
        let mut total = PackedValue::ZERO;
        for (part, sign) in &sum.open {
            total = values.add_packed(total, values.packed_signed(*sign, self.value(part)?)?)?;
        }
        Ok(values.unpack(values.add_packed(total, sum.settled(values)?)?)?)
    }

    /// Accounts for one position, and tells the tables whether they must forget rather than grow.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Signal> {
        let is_short = self.engine.budget().is_short_of_memory();
        if self.is_saving_memory.replace(is_short) != Some(is_short) {
            self.rules.save_memory(is_short);
        }
        self.engine.budget().visit()
    }

    #[inline(never)]
    fn evaluate_afresh(&mut self, part: &P) -> Result<PackedValue> {
        // A theorem may ask for a value in the middle of an evaluation, whose frames then stay below this base.
        let ((standard, sign), base) = (self.rules.normalise(part), self.stack.frames.len());
        let value = deeper(|| self.run(standard, base)).map_err(|error| self.abandon(base, error))?;
        let value = self.engine.values.packed_signed(sign, value)?;
        self.recent.insert(part.clone(), value);
        Ok(value)
    }

    fn run(&mut self, root: P, base: usize) -> Result<PackedValue> {
        let mut entered = self.enter(root, OnBusy::Join)?;
        // The frames below this have been sought in the checkpoint.
        let (checkpoint, mut sought) = (Checkpoint::of(self.engine), base);
        loop {
            if let Some(checkpoint) = checkpoint
                && let Some(value) = self.recall(checkpoint, &mut sought)?
            {
                entered = Entered::Known(value);
            }
            match entered {
                Entered::Known(value) if self.stack.frames.len() == base => return Ok(value),
                Entered::Known(value) => self.add_to_move(value)?,
                Entered::Busy => self.defer(),
                Entered::Opened => {}
            }
            let frame = self.stack.frames.last().expect("the root is still open");
            let on_busy = if frame.next < frame.deferred { OnBusy::Defer } else { OnBusy::Join };
            entered = match self.stack.unknowns.get(frame.next) {
                Some(unknown) => self.enter(unknown.standard.clone(), on_busy)?,
                None => {
                    let value = value_of_moves(&self.engine.values, &self.stack.moves[frame.first_move..])?;
                    if let Some(checkpoint) = checkpoint.filter(|checkpoint| checkpoint.was_costly(frame.start)) {
                        checkpoint.keep_value(about_value(self.rules, &frame.part)?, value)?;
                    }
                    Entered::Known(self.settle(value))
                }
            };
        }
    }

    /// Looks in the checkpoint for the lowest part that has not been sought, once that has been open for long. If its value is
    /// there, the work on it ends.
    #[inline(never)]
    fn recall(&mut self, checkpoint: Checkpoint, sought: &mut usize) -> Result<Option<PackedValue>> {
        *sought = self.stack.frames.len().min(*sought);
        let (values, Some(frame), Some(patience)) =
            (&self.engine.values, self.stack.frames.get(*sought), checkpoint.patience())
        else {
            return Ok(None);
        };
        if values.budget.steps() < frame.start + patience {
            return Ok(None);
        }
        *sought += 1;
        let Some(value) = checkpoint.value(about_value(self.rules, &frame.part)?)? else { return Ok(None) };
        while self.stack.frames.len() > *sought {
            self.close(Change::Release(self.engine.worker));
        }
        self.rules.skip_followers();
        *sought -= 1;
        Ok(Some(self.settle(value)))
    }

    #[inline]
    fn enter(&mut self, part: P, on_busy: OnBusy) -> Result<Entered> {
        let worker = self.engine.worker;
        match self.table.change(&part, Change::Claim(worker, on_busy)) {
            Record::Known(value) => Ok(Entered::Known(value)),
            Record::Loopy => Err(Signal::Loopy.into()),
            Record::Open(mut earlier) => match earlier.owner.claim(worker, on_busy) {
                Claim::Own => Err(Signal::Loopy.into()),
                Claim::Busy => Ok(Entered::Busy),
                Claim::Granted if earlier.owner != worker => self.join(part),
                Claim::Granted => self.open(part),
            },
        }
    }

    fn join(&mut self, part: P) -> Result<Entered> {
        if self.stack.frames.len() > self.engine.params.unwatched_depth && !self.stack.joined.insert(part.clone()) {
            return Err(Signal::Loopy.into());
        }
        self.open(part)
    }

    #[inline(never)]
    fn open(&mut self, part: P) -> Result<Entered> {
        let (engine, rules) = (self.engine, self.rules);
        engine.go_down().inspect_err(|_| self.unmark(&part, Change::Release(engine.worker)))?;
        let (first_move, first_unknown) = (self.stack.moves.len(), self.stack.unknowns.len());
        self.stack.frames.push(Frame {
            part: part.clone(),
            first_move,
            first_unknown,
            next: first_unknown,
            deferred: 0,
            start: engine.budget().steps(),
        });
        let evaluate = &mut |position| self.value_of_position(position);
        if let Some(value) = rules.value_by_theorem(&part, &mut Oracle { engine, evaluate })? {
            return Ok(Entered::Known(self.settle(value)));
        }
        self.visit()?;
        self.list_moves(&part, first_move)?;
        if self.stack.unknowns.len() - first_unknown > engine.params.many_unknowns {
            self.put_farthest_first(&part, first_unknown);
        }
        let listed = self.stack.unknowns.len();
        self.top().deferred = listed;
        Ok(Entered::Opened)
    }

    /// Lists all the moves before any is looked up in the table, so that the waits for memory overlap.
    #[inline]
    fn list_moves(&mut self, part: &P, first_move: usize) -> Result<()> {
        let Evaluator { engine: Engine { values, .. }, rules, table, recent, stack, .. } = self;
        rules.options(part, Wanted::Value, &mut |mover, option| {
            let mut total = RunningTotal::ZERO;
            total.add(values, option.settled(values)?)?;
            while let Some((part, sign)) = option.open.pop() {
                if let Some(value) = recent.get(&part) {
                    total.add(values, values.packed_signed(sign, value)?)?;
                    continue;
                }
                let (standard, standard_sign) = rules.normalise(&part);
                table.prefetch(&standard);
                let move_number = (stack.moves.len() - first_move) as u32;
                stack.unknowns.push(Unknown { part, standard, sign: [standard_sign, sign], move_number });
            }
            stack.moves.push(Move { mover, total });
            Ok(ControlFlow::Continue(()))
        })
    }

    /// A heap of `n` that can become any smaller one would stack up `n²/2` unknowns if the largest came first.
    /// With the smallest first, each finds its own options known. Without distances, bisection stacks up only `2n`.
    #[cold]
    fn put_farthest_first(&mut self, part: &P, first_unknown: usize) {
        let rules = self.rules;
        self.stack.unknowns[first_unknown..].sort_by_cached_key(|unknown| {
            (Reverse(rules.distance(part, &unknown.standard)), (unknown.move_number + 1).reverse_bits())
        });
    }

    #[inline]
    fn top(&mut self) -> &mut Frame<P> {
        self.stack.frames.last_mut().expect("a part is open")
    }

    /// Takes the value of the unknown that is being worked on.
    #[inline]
    fn add_to_move(&mut self, value: PackedValue) -> Result<()> {
        let (values, &mut Frame { first_move, next, .. }) = (&self.engine.values, self.top());
        let Unknown { ref part, sign, move_number, .. } = self.stack.unknowns[next];
        let value = values.packed_signed(sign[0], value)?;
        self.recent.insert(part.clone(), value);
        self.stack.moves[first_move + move_number as usize].total.add(values, values.packed_signed(sign[1], value)?)?;
        self.top().next += 1;
        Ok(())
    }

    fn defer(&mut self) {
        let next = self.top().next;
        self.stack.unknowns.push(self.stack.unknowns[next].clone());
        self.top().next += 1;
    }

    #[inline]
    fn settle(&mut self, value: PackedValue) -> PackedValue {
        self.close(Change::Settle(Record::Known(value)));
        value
    }

    /// Takes the last part off the stack, and with it the claim.
    fn close(&mut self, change: Change) -> P {
        let Frame { part, first_move, first_unknown, .. } = self.stack.frames.pop().expect("a part is open");
        self.stack.moves.truncate(first_move);
        self.stack.unknowns.truncate(first_unknown);
        self.unmark(&part, change);
        self.engine.go_up();
        part
    }

    #[inline]
    fn unmark(&mut self, part: &P, change: Change) {
        self.table.change(part, change);
        if !self.stack.joined.is_empty() {
            self.stack.joined.remove(part);
        }
    }

    /// Closes the frames above `base`, and tells the error which positions led to it.
    #[cold]
    fn abandon(&mut self, base: usize, mut error: Error) -> Error {
        let is_loopy = error.is(Signal::Loopy);
        let change = if is_loopy { Change::Settle(Record::Loopy) } else { Change::Release(self.engine.worker) };
        let (mut path, mut untraced) = (Vec::new(), 0);
        while self.stack.frames.len() > base {
            let next = self.top().next;
            let follower = self.stack.unknowns.get(next).map(|unknown| unknown.part.clone());
            let part = self.close(change);
            match follower.filter(|_| error.is_about_the_program() && !is_loopy) {
                Some(follower) if path.len() < CALLS_SHOWN => path.push((part, follower)),
                Some(_) => untraced += 1,
                None => {}
            }
        }
        for (part, follower) in path {
            error = self.rules.trace(&part, &follower, error);
        }
        error.0.further_calls += if error.0.calls.is_empty() { 0 } else { untraced };
        error
    }
}

impl<P: Part> Drop for Evaluator<'_, P> {
    /// Only a panic leaves parts on the stack.
    fn drop(&mut self) {
        while !self.stack.frames.is_empty() {
            self.close(Change::Release(self.engine.worker));
        }
    }
}

fn value_of_moves(values: &Values, moves: &[Move]) -> Result<PackedValue, Signal> {
    let (mut shared_nimbers, mut options) = (Mex::default(), ByPlayer::<OptionList>::default());
    for &Move { mover, total } in moves {
        let value = total.value(values)?;
        match mover {
            Mover::Nobody => return Ok(value),
            Mover::Only(player) => options[player].push(values.unpack(value)?),
            Mover::Either if let Some(size) = values.nim_value(value) => shared_nimbers.insert(size),
            Mover::Either => {
                let value = values.unpack(value)?;
                Player::BOTH.into_iter().for_each(|player| options[player].push(value));
            }
        }
    }
    if options.left.is_empty() && options.right.is_empty() {
        return Ok(PackedValue::nimber(shared_nimbers.least_missing()));
    }
    for size in shared_nimbers.members() {
        let nimber = values.unpack(PackedValue::nimber(size))?;
        Player::BOTH.into_iter().for_each(|player| options[player].push(nimber));
    }
    Ok(values.pack(values.value_from_options(options)?))
}
