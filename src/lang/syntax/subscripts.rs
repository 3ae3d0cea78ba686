//! The index of a tiny, a miny or a nimber as the books write it: `+₂`, `⧿_{1|0}`, `*_3`, `miny-8`.
//!
//! Some of these are spelt like names, or like a difference. A variable of that name keeps its meaning.

use super::expression::Setting;
use super::operators::{Infix, Piece, Prefix};
use super::tree::{Expr, ExprKind, Operator, Statement, Unary};
use super::{Pair, Reader, Rule, range_of};
use crate::base::error::{Error, Result};

fn tiny_or_miny(word: &str) -> Option<Unary> {
    match word {
        "tiny" | "Tiny" => Some(Unary::Tiny),
        "miny" | "Miny" => Some(Unary::Miny),
        _ => None,
    }
}

/// Whether one of these names may become a variable before a statement has finished with it.
fn may_bind(statement: &Pair, names: &[String]) -> bool {
    let is_bound = |pair: Pair| names.iter().any(|name| name == pair.as_str());
    statement.clone().into_inner().flatten().any(|pair| match pair.as_rule() {
        Rule::definition | Rule::lambda => true,
        Rule::pattern => pair.into_inner().any(is_bound),
        Rule::assignment => {
            let mut parts = pair.into_inner();
            parts.len() > 1 && parts.next().is_some_and(|target| target.into_inner().flatten().any(is_bound))
        }
        _ => false,
    })
}

/// A term that is only a name or brackets, with no call or index.
fn bare<'a>(term: &Pair<'a>) -> Option<Pair<'a>> {
    let mut parts = term.clone().into_inner();
    parts.next().filter(|_| parts.is_empty())
}

impl Reader<'_> {
    /// Reads a top-level statement, in both ways if it has a word like `tiny-2`.
    pub(super) fn whole_statement(&mut self, pair: Pair) -> Result<Statement> {
        (self.downs, self.hyphenated) = Default::default();
        let as_notation = self.statement(pair.clone());
        let names = std::mem::take(&mut self.hyphenated.words);
        if names.is_empty() {
            return as_notation;
        }
        self.hyphenated.are_names = true;
        match (as_notation, self.statement(pair.clone())) {
            (Ok(statement), Ok(other)) if !may_bind(&pair, &names) => {
                Ok(Statement { with_variables: Some(Box::new((names, other.kind))), ..statement })
            }
            (_, Ok(other)) => Ok(other),
            (as_notation, Err(_)) => as_notation,
        }
    }

    /// The variable of this name if it has a value when the code runs, and otherwise the `operator` on the `index` in the name.
    fn unless_variable(&self, name: &Pair, index: &str, operator: Unary) -> Result<ExprKind> {
        let (span, variable) = (self.span(name), || name.as_str().to_string());
        let index = match index.bytes().all(|byte| byte.is_ascii_digit()) {
            true => ExprKind::Number(self.rational(index)?),
            false => ExprKind::Name(index.into()),
        };
        let case = (Expr::new(span, ExprKind::HasValue(variable())), Expr::new(span, ExprKind::Name(variable())));
        Ok(ExprKind::If(vec![case], Expr::new(span, ExprKind::Unary(operator, Expr::new(span, index)))))
    }

    /// If a term is a subscript, the `operator` on its index.
    pub(super) fn subscript(&mut self, term: &Pair, operator: Unary) -> Result<Option<Expr>> {
        let Some(primary) = bare(term) else { return Ok(None) };
        let (span, text) = (self.span(&primary), primary.as_str());
        let is_label = |inner: Pair| inner.as_rule() == Rule::choice && inner.as_str() == "_";
        let kind = match (primary.as_rule(), text.strip_prefix('_')) {
            (Rule::lowered, _) => ExprKind::Unary(operator, self.number(&primary)?),
            (Rule::name, Some(index)) if !index.is_empty() => self.unless_variable(&primary, index, operator)?,
            (Rule::labelled, Some(rest))
                if rest.starts_with('{') && !primary.clone().into_inner().flatten().any(is_label) =>
            {
                let braces = primary.into_inner().next_back().expect("brackets");
                let index = match &Vec::from_iter(braces.clone().into_inner())[..] {
                    [only, _] if only.as_rule() == Rule::choice && only.clone().into_inner().len() == 1 => {
                        self.closed(&braces)?;
                        self.nested(span, |reader| reader.item(Setting::Option, only.clone()))?.value
                    }
                    _ => self.nested(span, |reader| reader.game(braces))?,
                };
                ExprKind::Unary(operator, index)
            }
            _ => return Ok(None),
        };
        Ok(Some(Expr::new(span, kind)))
    }

    /// Adds a term that is a tiny or a miny, or the index of one, and says whether it was that.
    pub(super) fn subscripted(&mut self, term: &Pair, pieces: &mut Vec<Piece>) -> Result<bool> {
        let (span, text) = (self.span(term), term.as_str());
        let follows_sign = self.text[..range_of(term).start].ends_with(|last: char| !last.is_whitespace());
        let operand = match pieces.last() {
            Some(&Piece::Prefix(sign, Prefix::Unary(operator @ (Unary::Tiny | Unary::Miny))))
                if let Some(index) = self.subscript(term, Unary::Positive)? =>
            {
                pieces.pop();
                Expr::new(sign.to(span), ExprKind::Unary(operator, index))
            }
            // A miny is minus a tiny, so the sign can stay.
            Some(
                Piece::Prefix(_, Prefix::Unary(Unary::Positive | Unary::Negative))
                | Piece::Infix(_, Infix::Operator(Operator::Add | Operator::Subtract)),
            ) if follows_sign && let Some(tiny) = self.subscript(term, Unary::Tiny)? => tiny,
            _ if let Some((word, rest)) = text.split_at_checked(4)
                && let (Some(operator), Some(index)) = (tiny_or_miny(word), rest.strip_prefix('_'))
                && index.parse::<u32>().is_ok() =>
            {
                Expr::new(span, self.unless_variable(term, index, operator)?)
            }
            _ => return Ok(false),
        };
        pieces.push(Piece::Operand(operand));
        Ok(true)
    }

    /// Makes one sign of `tiny-`, if the pieces end in that word and `hyphen` joins it to what follows.
    pub(super) fn joins_hyphen(&mut self, hyphen: &Pair, pieces: &mut Vec<Piece>) -> bool {
        let range = range_of(hyphen);
        let is_joined = Operator::from_symbol(hyphen.as_str()) == Some(Operator::Subtract)
            && self.text[..range.start].ends_with("iny")
            && !self.text[range.end..].starts_with(char::is_whitespace);
        if is_joined
            && let Some(Piece::Operand(word)) = pieces.last()
            && let ExprKind::Name(name) = &*word.kind
            && let Some(operator) = tiny_or_miny(name)
            && !self.hyphenated.are_names
        {
            self.hyphenated.words.push(name.clone());
            let sign = Piece::Prefix(word.span.to(self.span(hyphen)), Prefix::Unary(operator));
            pieces.pop();
            pieces.push(sign);
            return true;
        }
        false
    }

    pub(super) fn stray_subscript(&self, lowered: &Pair) -> Error {
        Error::new("a subscript has no meaning here").help(super::SUBSCRIPT_HELP).at(self.span(lowered))
    }
}
