//! Outcomes, relations, genera and infinite Smith values: the objects that print as strings.
//!
//! Each has its own type, but a program writes one as a string, as in `outcome(G) == "N"`. So wherever a string meets a
//! symbol it is read as one of that kind, and a string that spells none is an error rather than unequal.

use super::RelationValue;
use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::lang::object::Object;
use crate::theory::loopy::Smith;
use crate::theory::misere::Genus;
use crate::value::{Outcome, Relation};

/// The kinds of object that print as a string, and can be compared with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// Such as `N`.
    Outcome,
    /// Such as `‖`.
    Relation,
    /// Such as `4^146`.
    Genus,
    /// An infinite Grundy value, such as `∞(0, 2)`.
    Smith,
}

impl SymbolKind {
    const ALL: [SymbolKind; 4] = [SymbolKind::Outcome, SymbolKind::Relation, SymbolKind::Genus, SymbolKind::Smith];

    /// `outcome`, `relation`, `genus` or `smith`.
    pub fn name(self) -> &'static str {
        match self {
            SymbolKind::Outcome => "outcome",
            SymbolKind::Relation => "relation",
            SymbolKind::Genus => "genus",
            SymbolKind::Smith => "smith",
        }
    }

    /// The inverse of [`Self::name`].
    pub fn named(name: &str) -> Option<SymbolKind> {
        SymbolKind::ALL.into_iter().find(|kind| kind.name() == name)
    }

    fn try_read(self, text: &str) -> Option<Object> {
        match self {
            SymbolKind::Outcome => Outcome::read(text).map(Object::from),
            SymbolKind::Relation => Relation::read(text).map(|relation| RelationValue::plain(relation).into()),
            SymbolKind::Genus => Genus::read(text).map(Object::of_theory),
            SymbolKind::Smith => Integer::read(text).map(Object::from).or_else(|| Smith::read(text).map(Object::from)),
        }
    }

    pub(crate) fn read(self, text: &str) -> Result<Object> {
        self.try_read(text).ok_or_else(|| {
            let (kind, help) = match self {
                SymbolKind::Outcome => (
                    "an outcome",
                    r#"write `"L"` if Left wins, `"R"` if Right does, `"N"` if the first player does, or `"P"` if the second"#,
                ),
                SymbolKind::Relation => ("a relation", r#"write `"<"`, `">"`, `"="` or `"‖"`"#),
                SymbolKind::Genus => {
                    ("a genus", r#"write it as far as the two values that alternate, as in `"2^20"` or `"4^{146}"`"#)
                }
                SymbolKind::Smith => ("a Grundy value", r#"write an infinite one as in `"∞(0, 2)"`"#),
            };
            let shown: String = text.chars().take(40).collect();
            Error::new(format!("{kind} is never the string {shown:?}")).help(help)
        })
    }
}

impl Object {
    pub fn symbol(&self) -> Option<(SymbolKind, String)> {
        self.theory()?.symbol()
    }
}

/// For a symbol and a string in either order: the same two, with the string read.
pub(in crate::lang::object) fn with_string_read(a: &Object, b: &Object) -> Result<Option<[Object; 2]>> {
    Ok(match (a, b) {
        (_, Object::Text(text)) if let Some((kind, _)) = a.symbol() => Some([a.clone(), kind.read(text)?]),
        (Object::Text(text), _) if let Some((kind, _)) = b.symbol() => Some([kind.read(text)?, b.clone()]),
        _ => None,
    })
}

/// How the symbol prints that a string spells in another way, as `||` spells `‖`. A key hashes as that.
pub(in crate::lang::object) fn usual_spelling(text: &str) -> Option<String> {
    // Every string key comes this way, and nearly all are ruled out by their start.
    let kind = match text.as_bytes() {
        [b'0'..=b'9', ..] => SymbolKind::Genus,
        [b'i', b'n', b'f', ..] => SymbolKind::Smith,
        _ if text.starts_with('∞') => SymbolKind::Smith,
        [b'|' | b'<' | b'=', _] => SymbolKind::Relation,
        _ if text == "∥" => SymbolKind::Relation,
        _ => return None,
    };
    Some(kind.try_read(text)?.symbol()?.1)
}
