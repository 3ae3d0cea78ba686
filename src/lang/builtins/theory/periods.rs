//! `period`, of a list or of a ruleset.

use super::nim_values::sequence;
use crate::base::error::{Error, ErrorKind, Result, unless_loopy};
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::form::evaluate;
use crate::lang::builtins::games::heap_rulesets::{built_in_heaps, heap};
use crate::lang::object::{Object, apply};
use crate::lang::runtime::{Call, RulesetObject};
use crate::lang::syntax::tree::Operator;
use crate::theory::impartial::{Period, Repeat};

fn record(period: usize, preperiod: usize, saltus: Object, proved: bool) -> Object {
    let fields =
        [("period", period.into()), ("preperiod", preperiod.into()), ("saltus", saltus), ("proved", proved.into())];
    Object::record(fields)
}

fn of_nim_sequence(found: Option<Period>) -> Object {
    found.map_or(Object::None, |found| record(found.period, found.preperiod, found.saltus.into(), found.proved))
}

/// Equal items get equal numbers.
fn numbered(engine: &Engine, items: impl Iterator<Item = Result<Object>>) -> Result<Vec<u32>> {
    let mut distinct = OrderedSet::default();
    items.map(|item| Ok(distinct.insert_full(item?.to_key(engine)?).0 as u32)).collect()
}

/// With `reach`, each item is a fixed function of so many before it, and a repeat of that many goes on for ever.
fn of_list(engine: &Engine, items: &[Object], reach: Option<usize>) -> Result<Object> {
    let (budget, count) = (engine.budget(), items.len());
    let is_proof = |seen: &Repeat| reach.is_some_and(|reach| seen.preperiod + seen.period + reach <= count);
    let numbers = numbered(engine, items.iter().cloned().map(Ok))?;
    let plain = Repeat::find(count, |index| numbers[index], is_proof, |seen| seen.is_convincing(count), budget)?;
    let mut can_subtract = plain.is_none_or(|(seen, proved)| !proved && seen.preperiod > 0);
    for item in items {
        can_subtract = can_subtract
            && (item.as_number().is_some()
                || item.is_game() && unless_loopy(evaluate::value(engine, &item.to_game(engine)?))?.is_some());
    }
    let rise = |from: usize, to: usize| apply(engine, Operator::Subtract, items[to].clone(), &items[from]);
    if can_subtract {
        let steps = numbered(engine, (1..count).map(|index| rise(index - 1, index)))?;
        let rising =
            Repeat::find(steps.len(), |index| steps[index], |_| false, |seen| seen.is_convincing(count), budget)?;
        if let Some((Repeat { period, preperiod }, _)) = rising
            && plain.is_none_or(|(seen, _)| preperiod < seen.preperiod)
        {
            return Ok(record(period, preperiod, rise(preperiod, preperiod + period)?.to_key(engine)?.0, false));
        }
    }
    Ok(plain.map_or(Object::None, |(seen, proved)| record(seen.period, seen.preperiod, Object::Int(0), proved)))
}

fn of_partizan_heaps(call: &mut Call) -> Result<Object> {
    let (engine, last) = (call.engine, call.size(1)?);
    let reach = match call.arguments[0].unnamed() {
        Object::Ruleset(ruleset) if let RulesetObject::PartizanSubtraction(rules) = &**ruleset => Some(rules.reach()),
        _ => None,
    };
    let value = |size| {
        engine.budget().report_steps(size, last);
        Ok(Object::Game(heap(call, size)?).to_key(engine)?.0)
    };
    of_list(engine, &(0..=last).map(value).collect::<Result<Vec<_>>>()?, reach)
}

pub(super) fn period(call: &mut Call) -> Result<Object> {
    if !call.has(1) {
        let items =
            call.list(0).map_err(|error| error.help("for a ruleset, give a limit too: `period(kayles, 1000)`"))?;
        return of_list(call.engine, &items, None);
    }
    if let Some(rules) = built_in_heaps(call)? {
        return Ok(of_nim_sequence(rules.period(call.engine, call.size(1)?)?));
    }
    let values = match sequence(call) {
        Err(error) if error.kind() == ErrorKind::NotImpartial => return of_partizan_heaps(call),
        values => values?.to_list(call.engine)?,
    };
    let small = |value: &Object| match value.total() {
        Object::Int(n) if let Ok(n) = u32::try_from(*n) => Ok(n),
        _ => Err(Error::new("a period is only sought among finite Grundy values below 2^32")
            .help("for other values, write `period(nim_sequence(R, n))`")),
    };
    let values = values.iter().map(small).collect::<Result<Vec<_>>>()?;
    Ok(of_nim_sequence(Period::find(&values, |_| false, call.engine.budget())?))
}
