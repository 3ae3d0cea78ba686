//! Many questions at once: each thread of a pool takes the next job, over tables that all of them share.
//!
//! The thread that asked does no job. It collects the results, and polls the budget for the front end. A thread that
//! finds no job left gives its core to the questions that are still open. When values are to be reclaimed, the threads finish
//! their jobs and leave, and new ones go on after the sweep.

use super::Engine;
use super::helpers::THREAD_STACK;
use super::idle_cores::IdleCores;
use crate::base::error::{Error, Result};
use parking_lot::{Condvar, Mutex};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const COLLECTION_INTERVAL: Duration = Duration::from_millis(10);

type Job<'j, T> = dyn Fn(&Engine, usize) -> Result<T> + Sync + 'j;

struct Member {
    job: usize,
    dismissed: Arc<AtomicBool>,
}

struct Jobs<T> {
    /// Those that are still to be handed out.
    waiting: Range<usize>,
    /// The first of those that are left for the next pool.
    rest: usize,
    members: Vec<Member>,
    working: usize,
    finished: Vec<T>,
    /// The earliest job that has failed.
    failure: Option<(usize, Error)>,
}

impl<T> Jobs<T> {
    /// Gives up on the jobs from this one on.
    fn end_at(&mut self, job: usize) {
        self.waiting.end = self.waiting.end.min(job);
        self.members.iter().filter(|member| member.job >= job).for_each(|member| member.dismissed.store(true, Relaxed));
    }

    fn hand_in(&mut self, job: usize, result: Result<T>) {
        match result {
            Ok(result) => self.finished.push(result),
            Err(_) if self.failure.as_ref().is_some_and(|&(earlier, _)| earlier < job) => {}
            Err(error) => {
                self.end_at(job);
                self.failure = Some((job, error));
            }
        }
    }
}

struct Pool<'j, T> {
    job: &'j Job<'j, T>,
    jobs: Mutex<Jobs<T>>,
    all_done: Condvar,
    idle_cores: Arc<IdleCores>,
    is_at_safe_point: bool,
}

impl<T> Pool<'_, T> {
    fn work(&self, engine: &Engine, member: usize) {
        scopeguard::defer! {
            let mut jobs = self.jobs.lock();
            if std::thread::panicking() {
                jobs.end_at(0);
            }
            jobs.working -= 1;
            self.all_done.notify_one();
            self.idle_cores.add(1);
        }
        let mut jobs = self.jobs.lock();
        while let Some(job) = jobs.waiting.next() {
            jobs.members[member].job = job;
            drop(jobs);
            let result = (self.job)(engine, job);
            jobs = self.jobs.lock();
            jobs.hand_in(job, result);
            if self.is_at_safe_point && engine.wants_safe_point() {
                jobs.rest = jobs.waiting.start.min(jobs.rest);
                jobs.waiting.end = jobs.waiting.start;
            }
        }
    }

    /// Hands on what has been finished, until every member has left. What is finished is handed on even after a limit.
    fn collect(&self, engine: &Engine, take: &mut dyn FnMut(Vec<T>) -> Result<()>) -> Result<()> {
        scopeguard::defer! { self.jobs.lock().end_at(0) }
        let mut limit = Ok(());
        loop {
            let mut jobs = self.jobs.lock();
            if limit.is_err() {
                jobs.end_at(0);
            }
            self.all_done.wait_while_for(&mut jobs, |jobs| jobs.working > 0, COLLECTION_INTERVAL);
            let (finished, is_over) = (std::mem::take(&mut jobs.finished), jobs.working == 0);
            drop(jobs);
            take(finished)?;
            if is_over {
                return Ok(limit?);
            }
            limit = limit.and_then(|()| engine.budget().check());
        }
    }
}

impl Engine {
    /// Does the jobs numbered below `count`, and gives their results to `take` in any order, on this thread.
    ///
    /// It fails as the earliest job does that fails, however many threads there are. If the caller is at a
    /// [safe point](Self::safe_point), there are more of those between the jobs.
    pub fn share_out<T: Send>(
        &self,
        count: usize,
        is_at_safe_point: bool,
        job: &Job<T>,
        take: &mut dyn FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let (threads, mut next) = (self.thread_count(), 0);
        while next < count {
            if is_at_safe_point {
                self.safe_point();
            }
            let (members, finished, left) = (Vec::new(), Vec::new(), count - next);
            let jobs = Jobs { waiting: next..count, rest: count, members, working: 0, finished, failure: None };
            let (all_done, idle_cores) = Default::default();
            let pool = Pool { job, jobs: jobs.into(), all_done, idle_cores, is_at_safe_point };
            if threads > 1 && left > 1 {
                pool.idle_cores.add(threads.saturating_sub(left));
                self.employ(&pool, threads.min(left), take)?;
            }
            next = match pool.jobs.into_inner() {
                Jobs { failure: Some((_, error)), .. } => return Err(error),
                Jobs { members, rest, .. } if !members.is_empty() => rest,
                _ => take(vec![job(self, next)?]).map(|()| next + 1)?,
            };
        }
        Ok(())
    }

    /// A member for whom the system has no thread is left out.
    fn employ<T: Send>(&self, pool: &Pool<T>, size: usize, take: &mut dyn FnMut(Vec<T>) -> Result<()>) -> Result<()> {
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for _ in 0..size {
                let (dismissed, mut jobs) = (Arc::<AtomicBool>::default(), pool.jobs.lock());
                let Some(engine) = self.fork(self.budget().for_helper(dismissed.clone()), 0) else { break };
                engine.pool.set(Some(pool.idle_cores.clone()));
                let (builder, member) = (std::thread::Builder::new().stack_size(THREAD_STACK), threads.len());
                let Ok(thread) = builder.spawn_scoped(scope, move || pool.work(&engine, member)) else { break };
                jobs.members.push(Member { job: 0, dismissed });
                jobs.working += 1;
                threads.push(thread);
            }
            let result = pool.collect(self, take);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            result
        })
    }
}
