//! Notation from the books that means something else here.

use crate::base::error::{Error, Span};
use crate::base::number::Integer;
use crate::lang::compile::Compiler;
use crate::lang::compile::number_sums::is_number;
use crate::lang::syntax::offer;
use crate::lang::syntax::tree::{Expr, ExprKind, Operator};
use crate::value::NumberUpStar;

impl Compiler<'_> {
    /// `{0/1}` and `{0:1}`
    pub(super) fn bar_in_disguise(&self, braces: &Expr, option: &Expr) -> Option<Error> {
        let text = self.text(option.span);
        let is_partizan = |expr: &Expr| match &*expr.kind {
            ExprKind::Numeral(numeral) => !numeral.number.is_zero() || !numeral.ups.is_zero(),
            _ => is_number(expr),
        };
        let (sign, meaning) = match &*option.kind {
            _ if text.strip_prefix('0').is_some_and(|rest| rest.trim_start().starts_with('/')) => ('/', "a quotient"),
            ExprKind::Chain(base, rest)
                if let [(Operator::Ordinal, branch)] = &rest[..]
                    && (is_partizan(base) || is_partizan(branch))
                    && option.span.start == base.span.start =>
            {
                (':', "an ordinal sum")
            }
            _ => return None,
        };
        let before = self.text(Span { end: option.span.start, ..braces.span });
        let after = self.text(Span { start: option.span.end, ..braces.span });
        let (left, right) = text.split_once(sign)?;
        let with_bar = offer(format!("{before}{left}|{}{after}", right.trim_start_matches(sign)), "{0|1}");
        let as_it_is = offer(format!("{before}({text}){after}"), &format!("{{(0{sign}1)}}"));
        let error = Error::new(format!("this `{sign}` is no bar: it makes {meaning}, to which both players can move"));
        Some(
            error
                .help(format!("to split the options, write `{with_bar}`; for {meaning}, `{as_it_is}`"))
                .at(option.span),
        )
    }

    /// `6·↑*`, which in the books is six ups and one star. For an odd count the two readings agree.
    pub(super) fn multiple_of_up_star(&self, count: &Expr, numeral: &Expr) -> Option<Error> {
        let ExprKind::Numeral(NumberUpStar { number, ups, star }) = &*numeral.kind else { return None };
        let is_odd = matches!(&*count.kind, ExprKind::Number(n) if n.as_integer().is_some_and(|n| n.abs().bit(0)));
        let is_bookish = !self.between(count, numeral).contains('*') && !self.text(numeral.span).starts_with('(');
        if !number.is_zero() || ups.is_zero() || star.is_zero() || is_odd || !is_bookish {
            return None;
        }
        let counted = |sign: &str, n: &Integer| if *n == Integer::ONE { sign.into() } else { format!("{sign}{n}") };
        let (ups, star) = (counted(if ups.is_negative() { "↓" } else { "↑" }, &ups.abs()), counted("*", star));
        let count = self.text(count.span);
        let books = offer(format!("{count}·{ups} + {star}"), "n·↑ + *");
        let whole = offer(format!("{count}·({ups}{star})"), "n·(↑*)");
        let error = Error::new("this can be read in two ways: the star may be added once, or multiplied too");
        Some(
            error
                .help(format!("write `{books}` for one star, as in the books, or `{whole}` for copies of the whole"))
                .at(numeral.span),
        )
    }

    /// `G* + 1`, which is `G` times `+1`.
    pub(super) fn trailing_star(&self, game: &Expr, factor: &Expr) -> Option<Error> {
        let is_spaced_sign = ["+", "±", "- ", "− "].iter().any(|sign| self.text(factor.span).starts_with(sign));
        self.between(game, factor).strip_prefix('*').filter(|gap| !gap.is_empty() && is_spaced_sign)?;
        let (before, after) = (self.text(game.span), self.text(factor.span));
        let sum = offer(format!("{before} + * {after}"), "G + * + 1");
        let product = offer(format!("{before} * {after}"), "G * -1");
        let error = Error::new("this `*` multiplies: only a numeral can have a star joined to it");
        let star = Span { start: game.span.end, end: game.span.end + 1 };
        Some(error.help(format!("write `{sum}` to add a star, or `{product}` for the product")).at(star))
    }

    /// `↑^*`, unless it was read as LaTeX, where the `^` raises the star.
    pub(super) fn raised_star(&self, expr: &Expr, numeral: &NumberUpStar) -> Option<Error> {
        let text = self.text(expr.span);
        let arrows = text.matches('↑').count() + 2 * text.matches('⇑').count();
        let follows_arrow = text.contains("↑^") || text.contains("⇑^");
        (follows_arrow && !text.contains('{') && numeral.ups > arrows.into()).then(|| {
            Error::new("this `^` is another up, and raises nothing")
                .help("write `↑*` for up plus star, or `⇑*` for two ups plus star")
                .at(expr.span)
        })
    }

    /// `^<n>*`
    pub(super) fn order_of_up(&self, arrow: &Expr, order: &Expr) -> Option<Error> {
        let is_arrow =
            matches!(self.text(arrow.span), "^" | "v" | "↑" | "↓") && matches!(*arrow.kind, ExprKind::Numeral(_));
        (is_arrow && self.between(arrow, order) == "<" && self.text(order.span) != "on").then(|| {
            let power = offer(format!("up_power({})", self.text(order.span)), "up_power(n)");
            Error::new("these are two comparisons, and not a power of up")
                .help(format!("write `{power}` for the power, or put spaces round `<` and `>` to compare"))
                .at(order.span)
        })
    }

    /// `↑ *3` and `{1|0}*2`, which are multiples.
    pub(super) fn nimber_as_factor(&self, game: &Expr, factor: &Expr) -> Option<Error> {
        let is_written_out = matches!(*game.kind, ExprKind::Numeral(_) | ExprKind::Options(_) | ExprKind::Switch(_));
        let is_spaced_so = match self.between(game, factor) {
            " *" => is_written_out || is_number(game),
            "*" => is_written_out && !self.text(game.span).ends_with(')'),
            _ => false,
        };
        (is_spaced_so && matches!(*factor.kind, ExprKind::Number(_))).then(|| {
            let (before, size) = (self.text(game.span), self.text(factor.span));
            let sum = offer(format!("{before} + *{size}"), "G + *2");
            let product = offer(format!("{before} * {size}"), "G * 2");
            Error::new("this `*` multiplies, and is no star")
                .help(format!("write `{sum}` to add a nimber, or `{product}` for the product"))
                .at(Span { start: factor.span.start - 1, ..factor.span })
        })
    }

    /// `*ω·2`, which is two heaps and not one.
    pub(super) fn multiple_of_omega(&self, heap: &Expr, factor: &Expr) -> Option<Error> {
        let omega = self.text(heap.span).strip_prefix(['*', '∗']).filter(|size| matches!(*size, "ω" | "omega"))?;
        let count = self.text(factor.span);
        let (one, copies) =
            (offer(format!("*({omega} * {count})"), "*(ω * 2)"), offer(format!("(*{omega}) * {count}"), "(*ω) * 2"));
        let error = Error::new("this adds copies of a heap: the star covers only the name after it");
        Some(
            error
                .help(format!("write `{one}` for one larger heap, or `{copies}` for the copies"))
                .at(heap.span.to(factor.span)),
        )
    }

    /// `- 1↑`, where the space makes the sign cover the arrow.
    pub(super) fn detached_sign(&self, whole: &Expr, numeral: &Expr) -> Option<Error> {
        let ExprKind::Numeral(NumberUpStar { number, ups, .. }) = &*numeral.kind else { return None };
        let text = self.text(numeral.span);
        (!number.is_zero() && !ups.is_zero() && text.starts_with(char::is_numeric)).then(|| {
            let (joined, apart) = (offer(format!("-{text}"), "-1↑"), offer(format!("-({text})"), "-(1↑)"));
            Error::new("with a space after it, this sign negates the arrow too")
                .help(format!("write `{joined}` to negate the number alone, or `{apart}` for the whole"))
                .at(whole.span)
        })
    }
}
