//! Comparisons and logic.

use super::Compiler;
use crate::base::error::{Result, Span};
use crate::lang::object::{CONFUSED_GLOSS, Object, compare, relation};
use crate::lang::runtime::Machine;
use crate::lang::runtime::code::{Code, Test};
use crate::lang::runtime::machine::CallFrame;
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Unary};
use crate::value::Relation;

/// A gloss is not worth more work than this.
const GLOSS_STEPS: u64 = 1 << 18;

/// A run of comparisons, such as `0 < G < 1`.
pub(super) struct Chain {
    first: (Code, Span),
    rest: Vec<(Comparison, Code, Span)>,
}

impl Chain {
    /// `None` if all hold. Otherwise what `describe` makes of the first two neighbours for which one fails.
    #[inline(always)]
    pub fn failure<T>(
        &self,
        machine: &mut Machine,
        frame: &CallFrame,
        describe: impl FnOnce([(Object, Span); 2]) -> T,
    ) -> Result<Option<T>> {
        let mut before = (self.first.0.eval(machine, frame)?, self.first.1);
        for (comparison, code, span) in &self.rest {
            let after = (code.eval(machine, frame)?, *span);
            let holds = match (&before.0, &after.0) {
                (a, b)
                    if let Some(truth) =
                        a.word().zip(b.word()).and_then(|(a, b)| compare::small(*comparison, a, b)) =>
                {
                    truth
                }
                (a, b) => {
                    compare::holds(machine.engine, *comparison, a, b).map_err(|error| error.at(before.1.to(*span)))?
                }
            };
            if !holds {
                return Ok(Some(describe([before, after])));
            }
            std::mem::replace(&mut before, after).0.discard();
        }
        Ok(None)
    }
}

impl Compiler<'_> {
    pub(super) fn chain(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Result<Chain> {
        let first = (self.expr(first)?, first.span);
        let rest = rest.iter().map(|(comparison, next)| Ok((*comparison, self.expr(next)?, next.span)));
        Ok(Chain { first, rest: rest.collect::<Result<_>>()? })
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Result<Test> {
        let span = expr.span;
        self.refuse_slips(expr)?;
        crate::base::stack::deeper(|| {
            Ok(match &*expr.kind {
                ExprKind::Comparison(member, rest)
                    if let [(comparison @ (Comparison::In | Comparison::NotIn), range)] = &rest[..]
                        && matches!(*range.kind, ExprKind::Range { .. }) =>
                {
                    let (member, range, wanted) =
                        (self.expr(member)?, self.sequence(range)?, *comparison == Comparison::In);
                    Test::new(move |machine, frame| {
                        let number = member.eval(machine, frame)?.as_rational(machine.engine)?;
                        let range = range.open(machine, frame)?.range().expect("it is a range");
                        Ok(number.is_some_and(|x| x.as_integer().is_some_and(|n| range.contains(n))) == wanted)
                    })
                }
                ExprKind::Comparison(first, rest) => {
                    let chain = self.chain(first, rest)?;
                    let quick = match &chain.rest[..] {
                        [(comparison, code, _)] => {
                            chain.first.0.leaf().zip(code.leaf()).map(|(a, b)| (*comparison, [a, b]))
                        }
                        _ => None,
                    };
                    let forget = |sides: [(Object, Span); 2]| sides.into_iter().for_each(|side| side.0.discard());
                    Test {
                        quick,
                        ..Test::new(move |machine, frame| Ok(chain.failure(machine, frame, forget)?.is_none()))
                    }
                }
                ExprKind::Logic(decisive, parts) => {
                    let (decisive, parts) =
                        (*decisive, parts.iter().map(|part| self.test(part)).collect::<Result<Vec<_>>>()?);
                    Test::new(move |machine, frame| {
                        for part in &parts {
                            if crate::base::stack::deeper(|| part.holds(machine, frame))? == decisive {
                                return Ok(decisive);
                            }
                        }
                        Ok(!decisive)
                    })
                }
                ExprKind::Unary(Unary::Not, inner) => {
                    let inner = self.test(inner)?;
                    Test::new(move |machine, frame| Ok(!crate::base::stack::deeper(|| inner.holds(machine, frame))?))
                }
                _ => {
                    let code = self.expr(expr)?;
                    Test::new(move |machine, frame| {
                        code.eval(machine, frame)?.to_bool().map_err(|error| error.at(span))
                    })
                }
            })
        })
    }

    /// A comparison that is a whole statement. If it is false because the games are confused, the host hears so.
    pub(super) fn glossed(&mut self, whole: &Expr) -> Result<Option<Code>> {
        let ExprKind::Comparison(first, rest) = &*whole.kind else { return Ok(None) };
        let [(Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast, _)] = rest[..] else {
            return Ok(None);
        };
        let chain = self.chain(first, rest)?;
        Ok(Some(Code::new(move |machine, frame| {
            let Some([(a, _), (b, _)]) = chain.failure(machine, frame, |sides| sides)? else { return Ok(true.into()) };
            let engine = machine.engine;
            if let Some(host) = machine.host.as_mut().filter(|_| a.is_game() && b.is_game())
                && let Ok(Some(Relation::Confused)) =
                    engine.budget().run_slice(GLOSS_STEPS, || relation(engine, &a, &b))
            {
                host.gloss(CONFUSED_GLOSS);
            }
            Ok(false.into())
        })))
    }
}
