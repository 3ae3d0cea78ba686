//! A thread that does one job after another.

use std::sync::mpsc::{Receiver, SendError, Sender, channel};

type Job = Box<dyn FnOnce() + Send>;

/// The thread starts with the first job, and ends when it has done those given before the helper was dropped.
#[derive(Default)]
pub(super) struct Helper(Option<Sender<Job>>);

impl Helper {
    pub fn start<T: Send + 'static>(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
        let jobs = self.0.get_or_insert_with(|| {
            let (jobs, queue) = channel::<Job>();
            let _ = std::thread::Builder::new().spawn(move || queue.into_iter().for_each(|job| job()));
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
