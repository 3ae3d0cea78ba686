//! The place that a loop has reached.

use super::{Deep, Object, Progression};
use crate::base::error::{Result, Span};
use crate::engine::Engine;
use std::sync::Arc;

/// The elements that are left. A range is never made into a list for a loop.
pub(crate) enum Cursor {
    Small(std::ops::Range<i64>),
    Big(Box<Progression>),
    Items(Arc<Deep<Vec<Object>>>, usize),
}

impl Cursor {
    #[inline]
    pub fn over(list: &Object, engine: &Engine) -> Result<Cursor> {
        Ok(match list {
            Object::Range(range) => Cursor::Big(Box::new((**range).clone())),
            _ => Cursor::Items(list.to_list(engine)?, 0),
        })
    }

    /// Over the range between two objects, which are written at these spans.
    pub fn between(engine: &Engine, ends: &[Object], spans: [Span; 2], inclusive: bool) -> Result<Cursor> {
        if let [Object::Int(start), Object::Int(end)] = *ends
            && let Some(end) = end.checked_add(inclusive.into())
        {
            return Ok(Cursor::Small(start..end));
        }
        let range = Progression::written(engine, ends, spans, inclusive)?;
        let end = &range.first + &range.length;
        Ok(match range.first.to_i64().zip(end.to_i64()) {
            Some((start, end)) => Cursor::Small(start..end),
            None => Cursor::Big(Box::new(range)),
        })
    }

    pub fn remaining(&self) -> usize {
        match self {
            Cursor::Small(range) => range.size_hint().0,
            Cursor::Big(range) => range.size(),
            Cursor::Items(items, next) => items.len().saturating_sub(*next),
        }
    }
}

impl Iterator for Cursor {
    type Item = Object;

    #[inline(always)]
    fn next(&mut self) -> Option<Object> {
        match self {
            Cursor::Small(range) => range.next().map(Object::Int),
            Cursor::Big(range) => range.next(),
            Cursor::Items(items, next) => items.get(std::mem::replace(next, *next + 1)).cloned(),
        }
    }
}
