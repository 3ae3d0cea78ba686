//! A line on the terminal that shows how long work is going.

use cgt_lang::Progress;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use std::time::Duration;

const DELAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Meter(Mutex<Option<ProgressBar>>);

impl Meter {
    pub fn update(&self, progress: Progress) {
        if progress.elapsed < DELAY {
            return;
        }
        let seconds = progress.elapsed.as_secs_f64();
        let rate = HumanCount((progress.positions as f64 / seconds) as u64);
        let positions = if progress.positions > 0 {
            format!("{} positions, {rate}/s, ", HumanCount(progress.positions))
        } else {
            String::new()
        };
        let template = if progress.steps.is_some() { "{bar:20} {percent}% {wide_msg}" } else { "{spinner} {wide_msg}" };
        let (done, total) = progress.steps.unwrap_or_default();
        let mut slot = self.0.lock();
        let bar = slot.get_or_insert_with(ProgressBar::no_length);
        bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.set_message(format!("{seconds:.0} s, {positions}{}", HumanBytes(progress.memory as u64)));
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.lock().take() {
            bar.finish_and_clear();
        }
    }
}
