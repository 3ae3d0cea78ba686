//! Numbers, and numbers with ups and a star, such as `1/2↑3*`.

use super::output::{Output, Precedence};
use super::style::Notation;
use crate::base::error::Result;
use crate::base::number::{Integer, Rational};
use crate::value::NumberUpStar;

impl Output<'_> {
    pub(super) fn number(&mut self, number: &Rational) -> Result<Precedence> {
        let (numerator, denominator) = (number.numerator(), number.denominator());
        self.budget.spend((numerator.bits() + denominator.bits()) as usize)?;
        let sign = if numerator.is_negative() { "-" } else { "" };
        match number.as_integer() {
            None if self.style.notation == Notation::Latex => {
                self.put(&format!(r"{sign}\frac{{{}}}{{{denominator}}}", numerator.abs()))?;
            }
            _ => self.put(&number.to_string())?,
        }
        Ok(if sign.is_empty() {
            number.as_integer().map_or(Precedence::Product, |_| Precedence::Atom)
        } else {
            Precedence::Signed
        })
    }

    /// Writes the number that something is added to, unless it is zero.
    pub(super) fn leading_number(&mut self, number: &Rational, plus: bool) -> Result<Precedence> {
        if number.numerator().is_zero() {
            return Ok(Precedence::Atom);
        }
        let precedence = self.number(number)?;
        if plus { self.put("+").map(|()| Precedence::Sum) } else { Ok(precedence.min(Precedence::Product)) }
    }

    pub(super) fn closed_form(&mut self, NumberUpStar { number, ups, star }: &NumberUpStar) -> Result<Precedence> {
        if ups.is_zero() && star.is_zero() {
            return self.number(&number.into());
        }
        // `1*2` and `1^3` would look like arithmetic.
        let is_power = self.style.notation == Notation::Ascii && *ups > 2.into();
        let precedence = self.leading_number(&number.into(), is_power || ups.is_zero() && *star > Integer::ONE)?;
        match ups.to_i64() {
            Some(0) => {}
            Some(2) => self.symbol("⇑", "^^", r"{\Uparrow}")?,
            Some(-2) => self.symbol("⇓", "vv", r"{\Downarrow}")?,
            _ if ups.is_negative() => self.symbol("↓", "v", r"{\downarrow}")?,
            _ => self.symbol("↑", "^", r"{\uparrow}")?,
        }
        if ups.abs() > 2.into() {
            self.put(&ups.abs().to_string())?;
        }
        if !star.is_zero() {
            self.symbol("*", "*", r"{\ast}")?;
        }
        if *star > Integer::ONE {
            self.put(&star.to_string())?;
        }
        Ok(precedence)
    }
}
