//! Arithmetic that stays within machine words, kept in registers.
//!
//! An integer expression has no effects. Whenever it meets anything but a word, or its calls go deeper than a few
//! hundred, it gives up, and the machine starts the call again.

use super::operand::Place;
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::lang::object::{Object, words};
use crate::lang::runtime::environment::{Environment, Routine};
use crate::lang::syntax::tree::{Comparison, Operator};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) const MAX_PARAMETERS: usize = 4;
/// How deep an expression may be, and its calls: together they fit in the stack that is made sure of.
pub(crate) const MAX_HEIGHT: usize = 12;
const MAX_CALLS: usize = 200;
const STACK: usize = 1 << 20;

/// Truth values are 1 and 0 here, and are only found where a condition is wanted.
pub(crate) enum IntExpr {
    Int(i64),
    Read(Place),
    Operation(Operator, Box<[IntExpr; 2]>),
    Comparison(Comparison, Box<[IntExpr; 2]>),
    If(Box<[IntExpr; 3]>),
    Call(Place, Vec<IntExpr>),
}

/// A function whose body is an integer expression.
pub(crate) struct IntFunction {
    body: Box<Compiled>,
    /// After one failure it is not tried again, so that no work is repeated twice.
    has_failed: AtomicBool,
}

type Registers = [i64; MAX_PARAMETERS];
type Compiled = dyn Fn(&Context, &Registers) -> Returned + Send + Sync;

/// An `Option<i64>` in one word, because WebAssembly returns two through memory. `i64::MIN` stands for `None`,
/// so a result that really is `i64::MIN` is worked out again by general arithmetic.
struct Returned(i64);

impl Returned {
    fn new(result: Option<i64>) -> Returned {
        Returned(result.unwrap_or(i64::MIN))
    }

    fn get(self) -> Option<i64> {
        (self.0 != i64::MIN).then_some(self.0)
    }
}

struct Context<'c> {
    environment: &'c Environment,
    budget: &'c Budget,
    depth: Cell<usize>,
    /// What ended the work, if that was no fault of the expression.
    signal: Cell<Option<Signal>>,
}

/// A compiled expression, with the commonest kinds inline.
enum Operand {
    Near(Near),
    Call(Box<GlobalCall>),
    Other(Box<Compiled>),
}

/// A constant, plus a parameter if the mask lets it through.
#[derive(Clone, Copy)]
struct Near {
    slot: usize,
    mask: i64,
    offset: i64,
}

/// A call of the function in a global variable.
struct GlobalCall {
    slot: usize,
    arguments: Vec<Operand>,
}

impl GlobalCall {
    #[inline(never)]
    fn run(&self, context: &Context, registers: &Registers) -> Returned {
        Returned::new(self.result(context, registers))
    }

    #[inline(always)]
    fn result(&self, context: &Context, registers: &Registers) -> Option<i64> {
        let Object::Function(closure) = &context.environment.global(self.slot)?.object else { return None };
        let mut given = Registers::default();
        for (word, argument) in given.iter_mut().zip(&self.arguments) {
            *word = argument.get(context, registers)?;
        }
        context.call(closure.routine(), self.arguments.len(), &given)
    }
}

impl Operand {
    #[inline(always)]
    fn get(&self, context: &Context, registers: &Registers) -> Option<i64> {
        match self {
            Operand::Near(near) => (registers[near.slot % MAX_PARAMETERS] & near.mask).checked_add(near.offset),
            Operand::Call(call) => call.run(context, registers).get(),
            Operand::Other(run) => run(context, registers).get(),
        }
    }

    fn constant(offset: i64) -> Operand {
        Operand::Near(Near { slot: 0, mask: 0, offset })
    }

    fn new(run: impl Fn(&Context, &Registers) -> Option<i64> + Send + Sync + 'static) -> Option<Operand> {
        Some(Operand::Other(Box::new(move |context, registers| Returned::new(run(context, registers)))))
    }

    fn choice(test: &IntExpr, yes: Operand, no: Operand) -> Option<Operand> {
        let (comparison, a, b) = match test {
            IntExpr::Comparison(comparison, operands) => {
                (*comparison, Operand::in_arithmetic(&operands[0])?, Operand::in_arithmetic(&operands[1])?)
            }
            _ => (Comparison::NotEqual, Operand::of(test)?, Operand::constant(0)),
        };
        let if_less_equal_greater =
            [words::compare(comparison, -1, 0)?, words::compare(comparison, 0, 0)?, words::compare(comparison, 1, 0)?];
        Operand::new(move |context, registers| {
            let order = a.get(context, registers)?.cmp(&b.get(context, registers)?);
            if if_less_equal_greater[(order as isize + 1) as usize] {
                yes.get(context, registers)
            } else {
                no.get(context, registers)
            }
        })
    }

    /// For an operand of an operator, where a sum of numbers is only its total.
    fn in_arithmetic(expr: &IntExpr) -> Option<Operand> {
        match *expr {
            IntExpr::Read(Place::Global(slot)) => {
                Operand::new(move |context, _| context.environment.global(slot)?.object.word())
            }
            _ => Operand::of(expr),
        }
    }

    fn of(expr: &IntExpr) -> Option<Operand> {
        let pair = |[a, b]: &[IntExpr; 2]| Operand::in_arithmetic(a).zip(Operand::in_arithmetic(b));
        match expr {
            IntExpr::Int(n) => Some(Operand::constant(*n)),
            &IntExpr::Read(Place::Local(slot)) => Some(Operand::Near(Near { slot, mask: !0, offset: 0 })),
            &IntExpr::Read(Place::Global(slot)) => {
                Operand::new(move |context, _| plain_word(&context.environment.global(slot)?.object))
            }
            &IntExpr::Operation(operator, ref operands) => match (operator, pair(operands)?) {
                (Operator::Add | Operator::Subtract, (Operand::Near(a), Operand::Near(b))) if b.mask == 0 => {
                    Some(Operand::Near(Near { offset: words::operate(operator, a.offset, b.offset)?, ..a }))
                }
                (Operator::Add, (a, b)) => Operand::new(move |context, registers| {
                    a.get(context, registers)?.checked_add(b.get(context, registers)?)
                }),
                (_, (a, b)) => Operand::new(move |context, registers| {
                    words::operate(operator, a.get(context, registers)?, b.get(context, registers)?)
                }),
            },
            IntExpr::Comparison(..) => Operand::choice(expr, Operand::constant(1), Operand::constant(0)),
            IntExpr::If(parts) => Operand::choice(&parts[0], Operand::of(&parts[1])?, Operand::of(&parts[2])?),
            &IntExpr::Call(Place::Global(slot), ref arguments) => Some(Operand::Call(Box::new(GlobalCall {
                slot,
                arguments: arguments.iter().map(Operand::of).collect::<Option<_>>()?,
            }))),
            IntExpr::Read(_) | IntExpr::Call(..) => None,
        }
    }
}

/// A sum of numbers is none, since it could be passed on, and would lose its parts.
fn plain_word(object: &Object) -> Option<i64> {
    if let Object::Int(n) = object { Some(*n) } else { None }
}

impl Context<'_> {
    #[inline(always)]
    fn call(&self, routine: &Routine, count: usize, registers: &Registers) -> Option<i64> {
        let (function, depth) = (routine.on_ints.as_ref()?, self.depth.get());
        if count != routine.parameters.len() || depth == MAX_CALLS {
            return None;
        }
        self.budget.poll().map_err(|signal| self.signal.set(Some(signal))).ok()?;
        self.depth.set(depth + 1);
        let result = (function.body)(self, registers);
        self.depth.set(depth);
        result.get()
    }
}

impl IntFunction {
    /// The local variables of the expression are the parameters.
    pub fn new(expr: &IntExpr) -> Option<IntFunction> {
        let body = match Operand::of(expr)? {
            Operand::Other(body) => body,
            simple => {
                Box::new(move |context: &Context, registers: &Registers| Returned::new(simple.get(context, registers)))
            }
        };
        Some(IntFunction { body, has_failed: false.into() })
    }

    #[inline]
    pub fn is_worth_trying(&self) -> bool {
        !self.has_failed.load(Relaxed)
    }

    /// Calls the routine whose body this is. `None` if the call needs more than machine words.
    #[inline(always)]
    pub fn call(
        &self,
        routine: &Routine,
        arguments: &[Object],
        environment: &Environment,
        budget: &Budget,
    ) -> Result<Option<i64>, Signal> {
        let mut registers = Registers::default();
        for (slot, argument) in registers.iter_mut().zip(arguments) {
            let Some(word) = plain_word(argument) else { return Ok(None) };
            *slot = word;
        }
        self.call_on_words(routine, &registers, environment, budget)
    }

    #[inline(never)]
    fn call_on_words(
        &self,
        routine: &Routine,
        registers: &Registers,
        environment: &Environment,
        budget: &Budget,
    ) -> Result<Option<i64>, Signal> {
        let context = Context { environment, budget, depth: Cell::new(0), signal: Cell::new(None) };
        let result = crate::base::stack::with_room(STACK, 16 * STACK, || {
            context.call(routine, routine.parameters.len(), registers)
        });
        if let Some(signal) = context.signal.get() {
            return Err(signal);
        }
        if result.is_none() {
            self.has_failed.store(true, Relaxed);
        }
        Ok(result)
    }
}

impl IntExpr {
    /// If this is linear in the local variable `slot`: its value when that is `start`, and its slope.
    pub fn line(&self, slot: usize, start: i64, word_in: &dyn Fn(Place) -> Option<i64>) -> Option<(i64, i64)> {
        match self {
            IntExpr::Int(n) => Some((*n, 0)),
            IntExpr::Read(place) if *place == Place::Local(slot) => Some((start, 1)),
            IntExpr::Read(place) => Some((word_in(*place)?, 0)),
            IntExpr::Operation(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| operand.line(slot, start, word_in));
                let ((a, a_slope), (b, b_slope)) = (a?, b?);
                let slope = match (operator, a_slope, b_slope) {
                    (_, 0, 0) => 0,
                    (Operator::Add | Operator::Subtract, ..) => words::operate(*operator, a_slope, b_slope)?,
                    (Operator::Multiply, 0, _) => a.checked_mul(b_slope)?,
                    (Operator::Multiply, _, 0) => b.checked_mul(a_slope)?,
                    _ => return None,
                };
                Some((words::operate(*operator, a, b)?, slope))
            }
            _ => None,
        }
    }
}
