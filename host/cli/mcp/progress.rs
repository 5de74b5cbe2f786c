//! Turns the engine's events into progress messages. It asks nothing and grants nothing.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use crate::words::first_words;
use crate::{Event, Observer};

/// A client that reads slowly misses messages, and never holds up the work.
const MOST_WAITING: usize = 64;
const LONGEST_MESSAGE: usize = 200;
/// A tool may count thousands of steps a second.
const BETWEEN_COUNTS: Duration = Duration::from_millis(200);

pub(super) struct Progress {
    messages: mpsc::Sender<String>,
    last_count: Mutex<Option<Instant>>,
}

impl Progress {
    pub(super) fn channel() -> (Self, mpsc::Receiver<String>) {
        let (messages, receiver) = mpsc::channel(MOST_WAITING);
        (Self { messages, last_count: Mutex::default() }, receiver)
    }

    fn is_count_due(&self) -> bool {
        let Ok(mut last) = self.last_count.lock() else { return false };
        let is_due = last.is_none_or(|last| last.elapsed() >= BETWEEN_COUNTS);
        if is_due {
            *last = Some(Instant::now());
        }
        is_due
    }
}

impl Observer for Progress {
    fn event(&self, event: Event<'_>) {
        let message = match event {
            Event::ToolStarted { title, arguments, .. } => format!("{title}: {arguments}"),
            Event::ToolFinished { summary: text, .. } | Event::Note { text } => text.to_owned(),
            Event::Progress { label, done, total } if self.is_count_due() => match total {
                Some(total) => format!("{label}: {done} of {total}"),
                None => format!("{label}: {done}"),
            },
            Event::AskingModel { model } => format!("Asking {model}"),
            Event::PreparingAnswer => "Preparing answer".to_owned(),
            _ => return,
        };
        let _ = self.messages.try_send(first_words(&message, LONGEST_MESSAGE));
    }
}
