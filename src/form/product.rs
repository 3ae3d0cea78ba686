//! The factors for which Conway's product depends only on their values.
//!
//! Those are two numbers, each with only numbers for followers, or two impartial games. Both kinds are closed under sums,
//! negatives and products. By Conway's theorems the first kind multiplies as numbers do, and the second as nimbers do.

use super::{Compound, Form, Game, Impartiality};
use crate::base::error::Result;
use crate::base::number::{Rational, nim_product};
use crate::base::table::Set;
use crate::engine::Engine;
use crate::value::Value;

/// Whether a form is put together by sums, negatives and products from forms that pass a test.
fn is_made_of(engine: &Engine, game: &Game, passes: impl Fn(&Form) -> Result<bool>) -> Result<bool> {
    let (mut pending, mut seen) = (vec![game], Set::default());
    while let Some(game) = pending.pop() {
        engine.budget().poll()?;
        match game.form() {
            form @ (Form::Sum(_) | Form::Negative(_) | Form::Multiple(..) | Form::Compound(Compound::Product, _)) => {
                pending.extend(form.inner().filter(|&inner| seen.insert(inner)))
            }
            form if passes(form)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// Whether it is made of nimbers, and of positions whose rulesets are impartial.
pub(super) fn is_plainly_impartial(engine: &Engine, game: &Game) -> Result<bool> {
    is_made_of(engine, game, |form| match form {
        Form::Value(value) => Ok(engine.values.as_nimber(*value).is_some()),
        Form::Position(position) => Ok(position.state().impartiality(engine)? == Impartiality::Proved),
        _ => Ok(false),
    })
}

fn is_made_of_numbers(engine: &Engine, game: &Game) -> Result<bool> {
    is_made_of(engine, game, |form| Ok(matches!(form, Form::Value(value) if engine.values.as_number(*value).is_some())))
}

/// The value of a product from the values of its factors, where those decide it.
pub(super) fn value_by_theorem(
    engine: &Engine,
    product: &Game,
    value_of: impl Fn(&Game) -> Result<Value>,
) -> Result<Option<Value>> {
    let (values, budget) = (&engine.values, engine.budget());
    let Form::Compound(Compound::Product, [g, h]) = product.form() else { return Ok(None) };
    if !is_made_of_numbers(engine, product)? && !is_plainly_impartial(engine, product)? {
        return Ok(None);
    }
    let (g, h) = (value_of(g)?, value_of(h)?);
    if let Some((x, y)) = values.as_number(g).zip(values.as_number(h)) {
        let number = Rational::from(x).times(&Rational::from(y), budget)?;
        return Ok(Some(values.number(number.to_dyadic().expect("a product of dyadic numbers is dyadic"))?));
    }
    let Some((a, b)) = values.as_nimber(g).zip(values.as_nimber(h)) else { return Ok(None) };
    Ok(Some(values.nimber(nim_product(a, b, budget)?)?))
}
