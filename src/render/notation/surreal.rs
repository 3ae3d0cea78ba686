//! Transfinite numbers in normal form, such as `ω^2·3 - ω/2 + 5`.

use super::output::{Output, Precedence};
use crate::base::error::Result;
use crate::base::number::{Integer, Ordinal, Polynomial, Rational, Surreal};
use crate::render::Notation;

impl Output<'_> {
    fn is_latex(&self) -> bool {
        self.style.notation == Notation::Latex
    }

    fn enclosed(&mut self, is_needed: bool, write: impl FnOnce(&mut Self) -> Result<Precedence>) -> Result<()> {
        self.put(if is_needed { "(" } else { "" })?;
        write(self)?;
        self.put(if is_needed { ")" } else { "" })
    }

    fn power_of_omega(&mut self, exponent: &Ordinal) -> Result<()> {
        self.symbol("ω", "omega", r"\omega")?;
        if *exponent == Ordinal::finite(1) {
            return Ok(());
        }
        let is_bare = matches!(exponent.terms(), [(power, count)] if power.is_zero() || *count == Integer::ONE);
        self.symbol("^", "^", "^{")?;
        self.enclosed(!is_bare && !self.is_latex(), |out| out.polynomial(&exponent.into(), &Integer::ONE))?;
        self.symbol("", "", "}")
    }

    /// Each coefficient is divided by `divisor`.
    fn polynomial(&mut self, sum: &Polynomial, divisor: &Integer) -> Result<Precedence> {
        for (index, (exponent, coefficient)) in sum.terms().enumerate() {
            let signs = if index == 0 { ["", "-"] } else { [" + ", " - "] };
            self.put(signs[usize::from(coefficient.is_negative())])?;
            let size = Rational::from(coefficient.abs()).over(divisor, self.budget)?;
            if exponent.is_zero() {
                self.number(&size)?;
                continue;
            }
            self.power_of_omega(exponent)?;
            if *size.numerator() != Integer::ONE || self.is_latex() && size.as_integer().is_none() {
                self.symbol("·", " * ", r" \cdot ")?;
                self.number(&size)?;
            } else if size.as_integer().is_none() {
                self.put(&format!("/{}", size.denominator()))?;
            }
        }
        Ok(if sum.terms().len() > 1 { Precedence::Sum } else { Precedence::Signed })
    }

    pub(super) fn surreal(&mut self, number: &Surreal) -> Result<Precedence> {
        let (above, below, one) = (number.numerator(), number.denominator(), &Integer::ONE);
        if let Some(divisor) = below.as_integer() {
            return self.polynomial(above, &divisor);
        }
        let is_power = below.terms().len() == 1 && below.terms().all(|(_, coefficient)| coefficient == one);
        self.symbol("", "", r"\frac{")?;
        self.enclosed(above.terms().len() > 1 && !self.is_latex(), |out| out.polynomial(above, one))?;
        self.symbol("/", "/", "}{")?;
        self.enclosed(!is_power && !self.is_latex(), |out| out.polynomial(below, one))?;
        self.symbol("", "", "}").map(|()| Precedence::Signed)
    }

    pub(super) fn infinite_nimber(&mut self, size: &Surreal) -> Result<Precedence> {
        self.symbol("*", "*", r"{\ast}")?;
        let is_omega = size.as_ordinal() == Some(Ordinal::omega_to(Ordinal::finite(1)));
        self.enclosed(!is_omega, |out| out.surreal(size)).map(|()| Precedence::Atom)
    }
}
