//! The operators that make a new object.

use super::{MisereValue, NumberSum, Object, RelationValue, theory, words};
use crate::base::error::{Error, Result};
use crate::base::number::{Integer, Rational, nim_product};
use crate::engine::Engine;
use crate::form::{Compound, Game, moves};
use crate::lang::syntax::tree::{Operator, Unary};
use crate::theory::choice;
use crate::theory::loopy::{self, Link, Vertex};
use crate::value::{ByPlayer, Player, Sign, Value};
use std::sync::Arc;

/// Takes `a` by value, so that a list with one owner grows in place.
pub(crate) fn apply(engine: &Engine, operator: Operator, mut a: Object, b: &Object) -> Result<Object> {
    update(engine, operator, &mut a, b).map(|()| a)
}

/// `a = a op b`, which leaves `a` as it was if it fails.
pub(crate) fn update(engine: &Engine, operator: Operator, a: &mut Object, b: &Object) -> Result<()> {
    let budget = engine.budget();
    budget.poll()?;
    match (operator, &mut *a, b) {
        (_, Object::Int(a), Object::Int(b)) if let Some(result) = words::operate(operator, *a, *b) => *a = result,
        (_, Object::Int(a), Object::NumberSum(_))
            if let Some(result) = b.word().and_then(|b| words::operate(operator, *a, b)) =>
        {
            *a = result
        }
        (Operator::Add, Object::List(items), Object::List(more)) => {
            let (total, fits) = (items.len() + more.len(), items.capacity() - items.len() >= more.len());
            budget.reserve_list::<Object>(if fits && Arc::strong_count(items) == 1 { more.len() } else { total })?;
            Arc::make_mut(items).0.extend_from_slice(more);
        }
        (Operator::Add, Object::Text(text), Object::Text(more)) => {
            let total = text.len() + more.len();
            let is_cheap = Arc::strong_count(text) == 1 && total.leading_zeros() == text.len().leading_zeros();
            budget.reserve_text(if is_cheap { more.len() } else { total })?;
            Arc::make_mut(text).push(more);
        }
        (Operator::Add, Object::Text(_), _) if let Some((_, text)) = b.symbol() => {
            update(engine, operator, a, &text.into())?
        }
        (Operator::Add, symbol, Object::Text(_)) if let Some((_, text)) = symbol.symbol() => {
            *a = apply(engine, operator, text.into(), b)?
        }
        (Operator::Add, Object::Set(members), Object::Set(more)) => {
            budget.spend(more.len() + if Arc::strong_count(members) == 1 { 0 } else { members.len() })?;
            Arc::make_mut(members).0.extend(more.iter().cloned());
        }
        (Operator::Subtract, Object::Set(members), Object::Set(gone)) => {
            budget.spend(if Arc::strong_count(members) == 1 {
                members.len().min(gone.len())
            } else {
                members.len()
            })?;
            Arc::make_mut(members).0.remove_all(gone);
        }
        (Operator::Add, Object::Map(entries), Object::Map(more)) => {
            budget.spend(more.len() + if Arc::strong_count(entries) == 1 { 0 } else { entries.len() })?;
            Arc::make_mut(entries).0.extend(more.iter().map(|(key, value)| (key.clone(), value.clone())));
        }
        (Operator::Add | Operator::Multiply, Object::Range(_), _) => {
            *a = apply(engine, operator, a.listed(engine)?, b)?
        }
        (Operator::Add | Operator::Multiply, _, Object::Range(_)) => update(engine, operator, a, &b.listed(engine)?)?,
        _ => *a = combine(engine, operator, a, b)?,
    }
    Ok(())
}

fn combine(engine: &Engine, operator: Operator, a: &Object, b: &Object) -> Result<Object> {
    if let Some(result) = theory::ask([a, b], |value| value.operate(engine, operator, [a, b]))? {
        return Ok(result);
    }
    let budget = engine.budget();
    let games = || Ok::<_, Error>((a.to_game(engine)?, b.to_game(engine)?));
    let quotient = || {
        let divisor = b.to_number(engine)?.reciprocal().ok_or_else(|| Error::new("this divides by zero"))?;
        Ok::<_, Error>(a.to_number(engine)?.times(&divisor, budget)?)
    };
    Ok(match operator {
        Operator::Add => add(engine, Player::Left, a, b)?,
        Operator::Subtract => add(engine, Player::Right, a, b)?,
        Operator::Multiply => multiply(engine, a, b)?,
        Operator::Divide => quotient()?.into(),
        Operator::FloorDivide => quotient()?.floor().into(),
        Operator::Remainder => {
            let whole = Rational::from(quotient()?.floor()).times(&b.to_number(engine)?, budget)?;
            a.to_number(engine)?.plus(&-&whole, budget)?.into()
        }
        Operator::Power => {
            let (base, exponent) = (a.to_number(engine)?, b.to_integer(engine)?);
            let base = if exponent.is_negative() { base.reciprocal() } else { Some(base) };
            base.ok_or_else(|| Error::new("this divides by zero"))?.pow(&exponent.abs(), budget)?.into()
        }
        Operator::NimSum => (&a.to_natural(engine)? ^ &b.to_natural(engine)?).into(),
        Operator::NimProduct => nim_product(&a.to_natural(engine)?, &b.to_natural(engine)?, budget)?.into(),
        Operator::Relation => RelationValue::between(engine, a, b)?.into(),
        Operator::Ordinal => {
            games().map(|(base, branch)| Object::Game(Game::compound(Compound::Ordinal, &base, &branch)))?
        }
        Operator::Sides if a.as_number().is_some() && b.as_number().is_some() => {
            return Err(Error::new("`&` between two numbers can be read in two ways").help(
                "write `bit_and(a, b)` for their common bits, or `sides(S, T)` for the loopy game with this onside and offside",
            ));
        }
        Operator::Sides => sides(engine, a, b)?,
    })
}

/// The loopy game `onside & offside`.
pub(crate) fn sides(engine: &Engine, onside: &Object, offside: &Object) -> Result<Object> {
    let (onside, offside) = (onside.total().to_game(engine)?, offside.total().to_game(engine)?);
    Ok(Object::of_game(engine, loopy::join_sides(engine, onside, offside)?))
}

/// `a + b` for Left, and `a - b` for Right.
fn add(engine: &Engine, side: Player, a: &Object, b: &Object) -> Result<Object> {
    let is_game_only = |object: &Object| object.as_number().is_none_or(|number| number.to_dyadic().is_some());
    match (a, b) {
        (Object::Graph(g), Object::Graph(h)) if side == Player::Left => {
            Ok(g.disjoint_union(h, engine.budget())?.into())
        }
        _ if !a.is_game() || !b.is_game() => {
            let (verb, word, first, second) = side.pick(("add", "and", a, b), ("subtract", "from", b, a));
            let error = Error::new(format!("cannot {verb} {} {word} {}", first.kind(), second.kind()));
            Err(match (side, a, b) {
                (Player::Left, Object::List(_), _) => error.help("to add one element, put it in brackets: `xs + [x]`"),
                (_, Object::Builtin(_), _) => {
                    error.help("a function takes its arguments in parentheses, as in `tiny(2)`")
                }
                (_, Object::Text(_), _) | (_, _, Object::Text(_)) => error.help("`str(x)` gives the text of anything"),
                _ => theory::advised(error, &[a, b]),
            })
        }
        _ if (a.as_number().is_none() || b.as_number().is_none()) && is_game_only(a) && is_game_only(b) => {
            Ok(Object::Game(Game::sum([
                a.to_game(engine)?,
                moves::signed(engine, Sign::favouring(side), &b.to_game(engine)?)?,
            ])))
        }
        _ => match (a.as_rational(engine)?, b.as_rational(engine)?) {
            (Some(x), Some(y)) => Ok(x.plus(&side.pick(y.clone(), -&y), engine.budget())?.into()),
            _ => a.to_game(engine).and(b.to_game(engine)).map(Object::Game),
        },
    }
}

fn multiply(engine: &Engine, a: &Object, b: &Object) -> Result<Object> {
    let budget = engine.budget();
    let count = |object: &Object| Ok::<_, Error>(object.to_integer(engine)?.max(Integer::ZERO));
    match (a, b) {
        (Object::Text(text), times) | (times, Object::Text(text)) => {
            let times = if text.is_empty() { 0 } else { count(times)?.to_usize().unwrap_or(usize::MAX) };
            budget.reserve_text(text.len().saturating_mul(times))?;
            return Ok(text.repeat(times).into());
        }
        (Object::List(items), times) | (times, Object::List(items)) => {
            let length = items.len().saturating_mul(count(times)?.to_usize().unwrap_or(usize::MAX));
            budget.reserve_list::<Object>(length)?;
            return Ok((0..length)
                .map(|index| budget.poll().map(|()| items[index % items.len()].clone()))
                .collect::<Result<_, _>>()?);
        }
        _ if !a.is_game() || !b.is_game() => {
            return Err(theory::advised(Error::new(format!("cannot multiply {} by {}", a.kind(), b.kind())), &[a, b]));
        }
        _ => {}
    }
    // A plain factor comes first, so that no form is evaluated needlessly.
    let (a, b) = if a.as_number().is_none() && b.as_number().is_some() { (b, a) } else { (a, b) };
    let copies = |count: &Integer, game: &Game| {
        let copies = game.copies(count.abs());
        Ok(Object::of_game(engine, if count.is_negative() { moves::negative(engine, &copies)? } else { copies }))
    };
    let x = a.as_rational(engine)?;
    if let (Some(count), Object::Game(game) | Object::Form(game)) = (x.as_ref().and_then(Rational::as_integer), b) {
        return copies(count, game);
    }
    match (x, b.as_rational(engine)?) {
        (Some(x), Some(y)) => Ok(x.times(&y, budget)?.into()),
        (None, Some(ref y)) if let Some(count) = y.as_integer() => copies(count, &a.to_game(engine)?),
        _ => Err(Error::new("a game that is no number can only be multiplied by an integer")
            .help("for other products, write `norton(G, U)` or `conway_product(G, H)`")),
    }
}

pub(crate) fn unary(engine: &Engine, operator: Unary, object: &Object) -> Result<Object> {
    let of_value = |value| Object::of_value(engine, value);
    Ok(match operator {
        _ if let Object::Theory(theory) = object
            && let Some(result) = theory.0.unary(engine, operator)? =>
        {
            result
        }
        Unary::Misere => MisereValue::of(engine, &object.to_game(engine)?)?,
        Unary::Not => (!object.to_bool()?).into(),
        Unary::Negative if let Object::NumberSum(_) = object => NumberSum::of(engine, [(Player::Right, object)])?,
        Unary::Negative if let Some(number) = object.as_number() => (-&number).into(),
        Unary::Negative => Object::Game(moves::negative(engine, &object.to_game(engine)?)?),
        Unary::Positive if object.is_game() => object.clone(),
        Unary::Positive => return Err(object.is_not("a game")),
        Unary::Nimber => of_value(engine.values.nimber(object.to_natural(engine)?)?),
        Unary::Tiny => Object::Game(tiny(engine, Player::Left, &object.to_game(engine)?)?),
        Unary::Miny => Object::Game(tiny(engine, Player::Right, &object.to_game(engine)?)?),
        Unary::UpPower => match object.to_size(engine)? {
            0 => return Err(Error::new("the powers of up start at 1")),
            order => of_value(engine.values.up_power(order)?),
        },
        Unary::UpPowersTo => of_value(engine.values.up_powers_to(object.to_size(engine)?)?),
        Unary::Upon(owner) | Unary::UpOnth(owner) => {
            let game = if operator == Unary::Upon(owner) { loopy::constant("upon") } else { up_onth() };
            let (base, game) = (object.to_game(engine)?, moves::signed(engine, Sign::favouring(owner), &game)?);
            Object::Game(if base.as_value() == Some(Value::ZERO) { game } else { Game::sum([base, game]) })
        }
        Unary::Over | Unary::Under => {
            let (owner, base) =
                (if operator == Unary::Over { Player::Left } else { Player::Right }, object.to_game(engine)?);
            if object.as_number().is_none() {
                return Ok(Object::Game(Game::sum([base, loopy::constant(owner.pick("over", "under"))])));
            }
            let link = |player| if player == owner { Link::Exit(base.clone()) } else { Link::Vertex(0) };
            Object::Game(Vertex::first_of(vec![ByPlayer::new(|player| vec![link(player)])]))
        }
        Unary::Canonical => Object::of_game(engine, choice::best_form(engine, &object.to_game(engine)?)?.0),
    })
}

/// `{0||0|0, pass}`
fn up_onth() -> Game {
    let zero = || Link::Exit(Game::zero());
    let sides = |right| ByPlayer { left: vec![zero()], right };
    Vertex::first_of(vec![sides(vec![Link::Vertex(1)]), sides(vec![zero(), Link::Vertex(1)])])
}

/// `{0||0|-G}` for Left, and its negative for Right.
fn tiny(engine: &Engine, owner: Player, size: &Game) -> Result<Game> {
    let against = |reply: Game| {
        Game::with_options(ByPlayer::new(|player| vec![if player == owner { Game::zero() } else { reply.clone() }]))
    };
    Ok(against(against(moves::signed(engine, Sign::favouring(owner.opponent()), size)?)))
}
