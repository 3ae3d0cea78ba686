//! Tables that are kept between questions, until their memory is needed.

use crate::base::gauge::give_back_free_memory;
use std::sync::Arc;

/// Tables that fewer questions have filled are mostly the live work, and would only be filled again.
const MANY_QUESTIONS: u32 = 8;

pub(crate) struct Kept<T: ?Sized> {
    tables: Arc<T>,
    questions: u32,
    /// Memory ran short while a question had them.
    is_due: bool,
}

impl<T: ?Sized> Kept<T> {
    pub fn new(tables: Arc<T>) -> Self {
        Kept { tables, questions: 0, is_due: false }
    }

    pub fn peek(&self) -> &T {
        &self.tables
    }

    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.tables) == 1
    }

    /// The tables for one more question, or for one more thread of it.
    pub fn lend(&mut self, fresh: impl FnOnce() -> Option<Arc<T>>) -> Arc<T> {
        if self.is_idle() {
            self.questions = self.questions.saturating_add(1);
            if std::mem::take(&mut self.is_due)
                && self.questions > MANY_QUESTIONS
                && let Some(tables) = fresh()
            {
                *self = Kept::new(tables);
                give_back_free_memory();
            }
        }
        self.tables.clone()
    }

    /// Whether they can be dropped now. If not, they are once their question has been answered.
    pub fn give_up(&mut self) -> bool {
        self.is_due = true;
        self.is_idle()
    }
}
