//! One function on many items, on every core, with a journal of the results.
//!
//! A journal knows the function, and each item, by the digest of its [parcel](super::parcel). So a result is used again
//! only for the same question, wherever its item now stands in the list, and only if no [mend](mends) has outdated it.

mod heading;
mod journal;
mod mends;
mod record;
mod resume;
mod rows;
mod spot_check;
mod writer;

pub(crate) use rows::rows;

use crate::base::error::{Error, Result, unless_mistaken};
use crate::base::signal::Stop;
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::engine::Engine;
use crate::io::FileSystem;
use crate::lang::object::{Deep, Entries, Object, Progression, explain_loopy};
use crate::lang::parcel::{Digest, Parcel};
use crate::lang::runtime::{Machine, Shard};
use crate::theory::choice;
use journal::Journal;
use record::{ANSWERED, Record, Tried, item_text};
use smallvec::SmallVec;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// How much of an item or a function a message quotes.
const QUOTED: usize = 200;

/// What is asked. The function, and any among the items, are bound to their variables.
#[derive(Clone)]
pub(crate) struct Question {
    pub items: Items,
    pub function: Object,
    /// For each item.
    pub time: Option<Duration>,
}

/// The members of a long family are made one at a time, as they are asked about.
#[derive(Clone)]
pub(crate) enum Items {
    Listed(Arc<Deep<Vec<Object>>>),
    Unlisted(Arc<Progression>),
}

impl Items {
    pub fn of(engine: &Engine, list: &Object) -> Result<Items> {
        if let Object::Range(range) = list {
            Ok(Items::Unlisted(range.clone()))
        } else {
            list.to_list(engine).map(Items::Listed)
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Items::Listed(items) => items.len(),
            Items::Unlisted(range) => range.size(),
        }
    }

    fn get(&self, index: usize) -> Object {
        match self {
            Items::Listed(items) => items[index].clone(),
            Items::Unlisted(range) => range.element(&index.into()),
        }
    }
}

struct Finding {
    index: usize,
    result: Object,
    record: Option<Record>,
}

pub(crate) struct Survey {
    question: Question,
    results: Vec<Option<Object>>,
    /// Of each item, where there are records, and the places of the items that have each.
    keys: Arc<[Digest]>,
    places: Map<Digest, SmallVec<[usize; 1]>>,
    journal: Option<Journal>,
    shard: Option<Shard>,
    /// Whether the items stand where the user has them, and are not a batch of those.
    is_whole: bool,
    /// Whether other machines do the items.
    pub is_done_elsewhere: bool,
    /// See [`Engine::safe_point`].
    pub is_at_safe_point: bool,
}

/// The same with each game replaced by its value. One that prints as written stays so.
fn evaluated(engine: &Engine, object: &Object) -> Result<Object> {
    engine.budget().poll()?;
    let inner = |object| deeper(|| evaluated(engine, object));
    Ok(match object {
        Object::Nothing => Object::None,
        Object::Game(game) => Object::of_game(engine, choice::shown_form(engine, game)?),
        Object::List(items) if !items.iter().all(Object::is_unboxed) => {
            items.iter().map(inner).collect::<Result<_>>()?
        }
        Object::Map(entries) => {
            entries.iter().map(|(key, value)| Ok((key.clone(), inner(value)?))).collect::<Result<Entries>>()?.into()
        }
        _ => object.clone(),
    })
}

impl Question {
    fn allowed(&self) -> Tried {
        self.time.map_or(f64::MAX, |time| time.as_secs_f64())
    }

    /// `None` if the item has run out of time.
    fn answer(&self, engine: &Engine, item: &Object, time: Option<Duration>) -> Result<Option<Object>> {
        let work = || {
            let result = Machine::new(engine, None).apply(&self.function, std::slice::from_ref(item))?;
            evaluated(engine, &result)
        };
        engine.budget().spend(64)?;
        match time.map_or_else(work, |time| engine.budget().within(time, work)) {
            // The statement's own limit is not the item's.
            Err(error) if error.stop() == Some(Stop::TimeLimit) && time.is_some() => {
                Ok(engine.budget().check().map(|()| None)?)
            }
            result => result.map(Some).map_err(|error| explain_loopy(engine, error, "this", &[])),
        }
    }

    fn find(&self, engine: &Engine, index: usize, key: Option<Digest>) -> Result<Finding> {
        let (item, start) = (&self.items.get(index), key.map(|_| Instant::now()));
        let result = self.answer(engine, item, self.time)?;
        let seconds = start.map_or(0, |start| start.elapsed().as_secs());
        let record = |key| Record::new(engine, key, item, result.as_ref().ok_or(self.allowed()), seconds);
        let record = key.map(record).transpose()?;
        Ok(Finding { index, result: result.unwrap_or(Object::None), record })
    }

    fn blame(&self, engine: &Engine, index: usize, is_whole: bool, mut error: Error) -> Error {
        if error.is_about_the_program() {
            let item = item_text(engine, &self.items.get(index), QUOTED).unwrap_or("…".into());
            let place = if is_whole { format!(" at index {index}") } else { String::new() };
            error.0.message += &format!(", for the item {item}{place}");
            error.0.culprit = None;
        }
        error.in_argument(1)
    }
}

impl Survey {
    pub fn new(question: Question) -> Survey {
        let (results, keys, places) = (vec![None; question.items.count()], Arc::default(), Map::default());
        let (journal, shard, is_done_elsewhere, is_at_safe_point) = Default::default();
        Survey { question, results, keys, places, journal, shard, is_whole: true, is_done_elsewhere, is_at_safe_point }
    }

    /// Gives each item its key, so that results have records.
    pub fn with_keys(mut self, engine: &Engine) -> Result<Survey> {
        let count = self.question.items.count();
        engine.budget().reserve_table::<(Digest, SmallVec<[usize; 1]>)>(count)?;
        self.places.reserve(count);
        let key = |index| Parcel::of(engine, &self.question.items.get(index))?.digest(engine.budget());
        self.keys = (0..count).map(key).collect::<Result<_>>().map_err(|error| error.in_argument(0))?;
        for (index, &key) in self.keys.iter().enumerate() {
            engine.budget().spend(16)?;
            self.places.entry(key).or_default().push(index);
        }
        Ok(self)
    }

    /// The places of the items whose results the record could be.
    fn places_for(&self, record: &Record) -> &[usize] {
        self.places.get(&record.key).filter(|_| record.tried >= self.question.allowed()).map_or(&[], |places| places)
    }

    fn accept(&mut self, record: &Record, result: &Object) {
        for index in SmallVec::<[usize; 1]>::from(self.places_for(record)) {
            if record.tried == ANSWERED || self.results[index].is_none() {
                self.results[index] = Some(result.clone());
            }
        }
    }

    /// The places of the items that are still to be done here.
    pub fn pending(&self) -> impl Iterator<Item = usize> {
        let is_ours = |&index: &usize| self.shard.is_none_or(|shard| shard.has(index));
        (0..self.results.len()).filter(|&index| self.results[index].is_none()).filter(is_ours)
    }

    /// Does those items. `keep` gets their records as they arrive.
    fn work(&mut self, engine: &Engine, keep: writer::Keep) -> Result<()> {
        let (pending, mut done): (Vec<usize>, _) = (self.pending().collect(), 0);
        let Survey { question, keys, results, is_whole, is_at_safe_point, .. } = self;
        let job = |engine: &Engine, number: usize| {
            let index = pending[number];
            question
                .find(engine, index, keys.get(index).copied())
                .map_err(|error| question.blame(engine, index, *is_whole, error))
        };
        scopeguard::defer! { engine.budget().report_steps(0, 0) }
        engine.share_out(pending.len(), *is_at_safe_point, &job, &mut |findings| {
            done += findings.len();
            engine.budget().report_steps(done, pending.len());
            let mut records = Vec::new();
            for Finding { index, result, record } in findings {
                results[index] = Some(result);
                records.extend(record);
            }
            keep(records)
        })
    }

    /// Does what is pending, and writes it to the journal if there is one.
    pub fn run(&mut self, engine: &Engine, files: &dyn FileSystem) -> Result<()> {
        match self.journal.take() {
            Some(journal) => writer::writing_to(journal, files, engine.budget(), |keep| self.work(engine, keep)),
            None => self.work(engine, &mut |_| Ok(())),
        }
    }

    /// Does a batch of a survey that is kept elsewhere, and writes the lines for its journal.
    pub fn write_lines(mut self, engine: &Engine, lines: &mut String) -> Result<()> {
        self.is_whole = false;
        self.work(engine, &mut |records| {
            records.iter().for_each(|record| lines.extend([&record.line, "\n"]));
            Ok(())
        })
    }

    /// Takes the results in such lines, and writes them to the journal if there is one.
    pub fn take_lines(&mut self, engine: &Engine, files: &dyn FileSystem, lines: &str) -> Result<()> {
        let mut records = Vec::new();
        for line in lines.lines() {
            let unsound = || Error::new("this is no line of a journal");
            let record = Record::read(line.as_bytes()).ok_or_else(unsound)?;
            if record.mends < mends::KNOWN {
                return Err(Error::new("this result comes from an older cgt").help("give every worker this version"));
            }
            self.accept(&record, &unless_mistaken(record.result(engine))?.ok_or_else(unsound)?);
            records.push(record);
        }
        let Some(journal) = &mut self.journal else { return Ok(()) };
        journal.append(files, &records, engine.budget())?;
        journal::sync(files, &journal.path)
    }

    /// An item that has not been done gives `none`.
    pub fn results(&self, engine: &Engine) -> Result<Object> {
        Ok(engine.budget().collect(self.results.iter().map(|result| result.clone().unwrap_or(Object::None)))?.into())
    }
}
