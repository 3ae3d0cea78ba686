//! Infinitesimals.

use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::lang::builtins::running::sandbox;
use crate::lang::object::{Object, unary};
use crate::lang::runtime::Call;
use crate::lang::syntax::tree::Unary;
use crate::value::Uptimal;

topic! { "Small games";
    /// The game `{0||0|-G}`, a positive infinitesimal far smaller than `↑` when `G` is a positive number.
    "tiny(G)" ["0 < tiny(2) < tiny(1) < ↑"] .by_form() => |call| operator(call, Unary::Tiny);
    /// The negative of `tiny(G)`.
    "miny(G)" ["{{2|0}|0}"] .by_form() => |call| operator(call, Unary::Miny);
    /// CGSuite's spelling of `tiny`.
    "Tiny(G)" ["Tiny(2)"] .by_form() => |call| operator(call, Unary::Tiny);
    /// CGSuite's spelling of `miny`.
    "Miny(G)" ["Miny(2)"] .by_form() => |call| operator(call, Unary::Miny);
    /// How many ups an infinitesimal is worth. Every all-small game has such a weight, and so do some others.
    "atomic_weight(G)" ["atomic_weight(⇑*)", "atomic_weight({0|tiny(3)})"] => |call| {
        let (values, value) = (&call.engine.values, call.value(0)?);
        let reason = match values.atomic_weight_if_any(value)? {
            Some(weight) => return call.of_value(weight),
            None if values.nearby_number(value)?.is_some_and(|number| number.is_zero()) => "no multiple of `↑` is close enough to it",
            None => "only an all-small game or another infinitesimal can have one",
        };
        Err(Error::new("this game has no atomic weight").help(reason).in_argument(0))
    };
    /// The game with the options' companions as its options, and a further move to 0 for each player who wins `G` going
    /// second. It exchanges 0 with `*` and `↑` with `↑*`.
    "companion(G)" ["companion(↑)"] => |call| call.of_value(call.engine.values.companion(call.value(0)?)?);
    /// The Norton product: `G` measured in units of `U`.
    "norton(G, U)" ["norton(1/2, ↑)"] => |call| call.of_value(call.engine.values.norton(call.value(0)?, call.value(1)?)?);
    /// `↑ⁿ`, for `n` from 1. Each power is infinitesimal beside the one before.
    "up_power(n)" ["up_power(2)"] => |call| operator(call, Unary::UpPower);
    /// The game with the given digits for `↑`, `↑²`, `↑³` and so on. A digit outside 0 to 9 goes in square brackets.
    /// A sign may come first and a star last; `"1/2+0.12"` adds a number.
    "uptimal(digits)" ["uptimal(\"0.12\") == ↑ + 2 * ↑²", "uptimal(\"0.2*\")"] => |call| {
        let uptimal = read_uptimal(call, &call.text(0)?)?.ok_or_else(|| {
            Error::new("this is not an uptimal").help("write digits after a point, as in \"0.12\" or \"0.1[-2]*\"").in_argument(0)
        })?;
        call.of_value(call.engine.values.uptimal(&uptimal)?)
    };
    /// The digits of `G` as an uptimal, in the spelling that `uptimal` reads.
    "uptimal_expansion(G)" ["uptimal_expansion({↑|*})"] => |call| {
        let found = call.engine.values.uptimal_expansion(call.value(0)?)?;
        let uptimal = found.ok_or_else(|| Error::new("this game is not an uptimal").in_argument(0))?;
        Ok(spell(&uptimal).into())
    };
}

fn operator(call: &Call, operator: Unary) -> Result<Object> {
    call.read(0, |object, engine| unary(engine, operator, object))
}

fn spell(Uptimal { number, star, digits }: &Uptimal) -> String {
    let is_negative = digits.iter().find(|digit| !digit.is_zero()).is_some_and(Integer::is_negative);
    let digit = |digit: &Integer| match if is_negative { -digit } else { digit.clone() }.to_string() {
        text if text.len() == 1 => text,
        text => format!("[{text}]"),
    };
    let digits: String = if digits.is_empty() { "0".into() } else { digits.iter().map(digit).collect() };
    let number = if number.is_zero() { String::new() } else { number.to_string() };
    let sign = if is_negative {
        "-"
    } else if number.is_empty() {
        ""
    } else {
        "+"
    };
    let star = match star.to_i64() {
        Some(0) => String::new(),
        Some(1) => "*".into(),
        _ => format!("*{star}"),
    };
    format!("{number}{sign}0.{digits}{star}")
}

fn read_uptimal(call: &Call, text: &str) -> Result<Option<Uptimal>> {
    let text = text.replace('−', "-").replace('·', ".").replace(' ', "");
    let Some((front, back)) = text.split_once('.') else { return Ok(None) };
    let front = front.strip_suffix('0').filter(|rest| rest.is_empty() || rest.ends_with(['+', '-'])).unwrap_or(front);
    let Some(number) = front.strip_suffix(['+', '-']).or(front.is_empty().then_some("")) else { return Ok(None) };
    let (mut rest, star) =
        back.split_once('*').map_or((back, "0"), |(rest, star)| (rest, if star.is_empty() { "1" } else { star }));
    let mut digits = Vec::new();
    while !rest.is_empty() {
        let split = rest.strip_prefix('[').map_or(rest.split_at_checked(1), |inner| inner.split_once(']'));
        let Some((Ok(digit), after)) = split.map(|(digit, after)| (digit.parse::<i32>(), after)) else {
            return Ok(None);
        };
        digits.push(Integer::from(i64::from(digit) * if front.ends_with('-') { -1 } else { 1 }));
        rest = after;
    }
    let (Ok(star), true) = (star.parse::<u64>(), number.chars().all(|letter| "-/0123456789".contains(letter))) else {
        return Ok(None);
    };
    let number =
        sandbox::evaluate(call.engine, if number.is_empty() { "0" } else { number })?.to_dyadic(call.engine)?;
    Ok(Some(Uptimal { number, star: star.into(), digits }))
}
