//! Sends the outputs of one run to the page, as many as it can show without freezing.

use super::{host, shapes};
use cgt_lang::{Answer, Console, Match, Object, Statistics, Warning};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const MAX_OUTPUTS: usize = 2000;
const MAX_BYTES: usize = 4 << 20;
const MAX_OVERFLOW: usize = 32 << 20;
/// Each holds a large result alive, so only the latest are kept.
const MAX_SHORTENED: usize = 64;

/// What the page may ask about later, each by its run and its rank among those of its kind in that.
#[derive(Default)]
pub struct Held {
    /// The games that `play` began.
    pub matches: BTreeMap<(u32, u32), Match>,
    /// The results that were too long to show.
    pub shortened: BTreeMap<(u32, u32), Object>,
}

pub struct Page<'a> {
    run: u32,
    /// How many more statements may run.
    statements: u32,
    interrupt: Arc<AtomicBool>,
    held: &'a mut Held,
    matches_begun: u32,
    shortened: u32,
    outputs: usize,
    bytes: usize,
    /// The text of what came after the page was full.
    overflow: String,
    is_overflow_whole: bool,
}

impl<'a> Page<'a> {
    pub fn new(run: u32, statements: u32, interrupt: Arc<AtomicBool>, held: &'a mut Held) -> Self {
        let (matches_begun, shortened, outputs, bytes, overflow) = Default::default();
        Page {
            run,
            statements,
            interrupt,
            held,
            matches_begun,
            shortened,
            outputs,
            bytes,
            overflow,
            is_overflow_whole: true,
        }
    }

    fn send(&mut self, text: &str, output: impl FnOnce() -> Json) {
        if self.overflow.is_empty() && self.outputs < MAX_OUTPUTS && text.len() < MAX_BYTES {
            let output = output().to_string();
            (self.outputs, self.bytes) = (self.outputs + 1, self.bytes + output.len());
            if self.bytes <= MAX_BYTES {
                return host::output(&output);
            }
        }
        self.is_overflow_whole &= self.overflow.len() + text.len() < MAX_OVERFLOW;
        if self.is_overflow_whole {
            self.overflow.extend([text, "\n"]);
        }
    }

    pub fn finish(self) {
        if !self.overflow.is_empty() || !self.is_overflow_whole {
            let overflow = json!({ "type": "overflow", "text": self.overflow, "isWhole": self.is_overflow_whole });
            host::output(&overflow.to_string());
        }
    }
}

impl Console for Page<'_> {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        let key = answer.whole().map(|whole| {
            self.shortened += 1;
            self.held.shortened.insert((self.run, self.shortened), whole.clone());
            (self.run, self.shortened)
        });
        if self.held.shortened.len() > MAX_SHORTENED {
            self.held.shortened.pop_first();
        }
        self.send(&answer.text, || json!({ "type": "answer", "answer": shapes::answer(answer), "whole": key }));
        Ok(())
    }

    fn warn(&mut self, warning: &Warning) {
        let text = format!("warning: {}", warning.details().message());
        self.send(&text, || json!({ "type": "warning", "report": shapes::report(warning.details()) }));
    }

    fn play(&mut self, game: Match) -> bool {
        // The key is the same when the run is repeated in a new worker.
        let key = (self.run, self.matches_begun);
        let terms = shapes::terms(key, &game);
        self.held.matches.insert(key, game);
        self.matches_begun += 1;
        self.send("(a game to play)", || json!({ "type": "match", "terms": terms }));
        true
    }

    fn measured(&mut self, _: Statistics) {
        self.statements = self.statements.saturating_sub(1);
        self.interrupt.fetch_or(host::ended() || self.statements == 0, Relaxed);
    }
}
