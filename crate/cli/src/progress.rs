//! A progress bar that appears only on a terminal, and only once a run is taking a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    /// Dropping the sender ends the thread that draws.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn on_terminal() -> Option<Self> {
        io::stderr().is_terminal().then_some(())?;
        let style = ProgressStyle::with_template("{spinner} {bar:24} step {pos} of {len}: {msg} ({elapsed})").ok()?;
        let bar = ProgressBar::hidden().with_style(style);
        let ((finished, until_finished), shown) = (mpsc::channel(), bar.clone());
        let painter = thread::spawn(move || {
            let mut wait = DELAY;
            while until_finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                // Before the first step, the person may still be typing the data.
                if shown.length().is_some() && shown.is_hidden() {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
                wait = TICK;
            }
            shown.finish_and_clear();
        });
        Some(Self { bar, painter: Some((finished, painter)) })
    }

    pub fn show(&self, step: &str, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64 + 1);
        self.bar.set_message(step.to_owned());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((finished, painter)) = self.painter.take() {
            drop(finished);
            let _ = painter.join();
        }
    }
}
