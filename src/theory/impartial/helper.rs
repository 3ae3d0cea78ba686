//! A thread that does one job after another, in the order given. With no thread to be had, the caller does each job.

use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::thread::JoinHandle;

type Job = Box<dyn FnOnce() + Send>;

/// The thread starts with the first job.
#[derive(Default)]
pub(super) struct Helper {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

/// Waits for the jobs that were given, so that those of a later helper cannot overtake them.
impl Drop for Helper {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Helper {
    pub fn start<T: Send + 'static>(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
        let jobs = self.jobs.get_or_insert_with(|| {
            let (jobs, queue) = channel::<Job>();
            self.thread = std::thread::Builder::new().spawn(move || queue.into_iter().for_each(|job| job())).ok();
            jobs
        });
        let (reply, result) = channel();
        // If the system refused the thread, its queue is gone and the job comes back.
        if let Err(SendError(job)) = jobs.send(Box::new(move || drop(reply.send(work())))) {
            job();
        }
        result
    }
}
