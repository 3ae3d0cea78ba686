//! Sessions at work without the GIL. All are forks of one, so they share their games and their tables.

use crate::console::{PyConsole, Watch};
use crate::errors::exception;
use crate::{foreign, memory};
use cgt_lang::{Checkpoint, Error, Object, Operation, Session, Settings, SystemFiles};
use parking_lot::Mutex;
use pyo3::prelude::*;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// It has no limits, and does only what takes a moment.
static FIRST: LazyLock<Mutex<Session>> = LazyLock::new(|| Mutex::new(Session::new(Settings::default())));
static MACHINE_LIMIT: LazyLock<Option<usize>> = LazyLock::new(cgt_lang::default_memory_limit);
static CONFIGURED: Mutex<Limits> = Mutex::new(Limits::NONE);
static CHECKPOINTS: Mutex<Vec<Checkpoint>> = Mutex::new(Vec::new());
/// Each call of a function borrows one of these, or forks another. So no thread waits for another's work.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

/// Python has checked them.
#[derive(Clone, Copy, PartialEq, FromPyObject)]
pub struct Limits {
    pub threads: Option<usize>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<usize>,
    /// Its place among the checkpoints that have been opened.
    pub checkpoint: Option<usize>,
}

impl Limits {
    pub const NONE: Limits = Limits { threads: None, time_limit: None, memory_limit: None, checkpoint: None };

    pub fn or_configured(self) -> Limits {
        let configured = *CONFIGURED.lock();
        Limits {
            threads: self.threads.or(configured.threads),
            time_limit: self.time_limit.or(configured.time_limit),
            memory_limit: self.memory_limit.or(configured.memory_limit),
            checkpoint: self.checkpoint.or(configured.checkpoint),
        }
    }
}

#[pyfunction]
pub fn configure(limits: Limits) {
    *CONFIGURED.lock() = limits;
}

/// Gives the number by which limits name it.
#[pyfunction]
pub fn open_checkpoint(py: Python, path: PathBuf) -> PyResult<usize> {
    let checkpoint = py.detach(|| Checkpoint::open(Arc::new(SystemFiles), path));
    let mut opened = CHECKPOINTS.lock();
    opened.push(checkpoint.map_err(|error| exception(py, &error))?);
    Ok(opened.len() - 1)
}

pub struct Worker {
    pub session: Box<Session>,
    watch: Arc<Watch>,
    /// Those that its settings were made from.
    limits: Option<Limits>,
}

impl Worker {
    pub fn new(py: Python) -> PyResult<Worker> {
        let session = FIRST.lock().fork(Settings::default());
        Ok(Worker {
            session: Box::new(session.map_err(|error| exception(py, &error))?),
            watch: Arc::default(),
            limits: None,
        })
    }

    fn settings(&self, limits: Limits) -> Settings {
        let (mut settings, watch) = (Settings::default(), self.watch.clone());
        settings.threads = limits.threads.and_then(NonZeroUsize::new);
        settings.time_limit = limits.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        settings.memory_limit = limits.memory_limit.or(*MACHINE_LIMIT);
        settings.checkpoint = limits.checkpoint.and_then(|place| CHECKPOINTS.lock().get(place).cloned());
        settings.memory_meter = Some(Arc::new(memory::in_use));
        settings.interrupt = watch.interrupt.clone();
        settings.observer = Some(Arc::new(move |progress| watch.observe(progress)));
        settings.rich = true;
        settings
    }

    /// Without a console, output goes where Python's does.
    pub fn run<T: Send>(
        &mut self,
        py: Python,
        limits: Limits,
        console: Option<Py<PyAny>>,
        work: impl FnOnce(&mut Session, &mut PyConsole) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let limits = limits.or_configured();
        if self.limits.replace(limits) != Some(limits) {
            self.session.configure(self.settings(limits));
        }
        self.session.work_for(foreign::caller());
        self.watch.begin(console);
        let (session, mut console) = (&mut *self.session, PyConsole(&self.watch));
        let result = py.detach(|| work(session, &mut console));
        self.watch.end(py)?;
        result.map_err(|error| exception(py, &error))
    }
}

pub fn work_within<T: Send>(
    py: Python,
    limits: Limits,
    console: Option<Py<PyAny>>,
    work: impl FnOnce(&mut Session, &mut PyConsole) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let idle = IDLE.lock().pop();
    let mut worker = idle.map_or_else(|| Worker::new(py), Ok)?;
    let result = worker.run(py, limits, console, work);
    IDLE.lock().push(worker);
    result
}

/// Does some work that needs no variables.
pub fn work<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Session, &mut PyConsole) -> Result<T, Error> + Send,
) -> PyResult<T> {
    work_within(py, Limits::NONE, None, work)
}

pub fn operate(py: Python, operation: Operation, a: &Object, b: &Object) -> PyResult<Object> {
    let result = FIRST.lock().operate_at_once(operation, a, b);
    result.map_or_else(|| work(py, |session, _| session.operate(operation, a, b)), Ok)
}
