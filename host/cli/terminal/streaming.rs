//! Prints an answer as soon as the evidence gives it, and then the model's words as they come.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use aho_corasick::AhoCorasick;
use anstyle::Style;

use super::answer::{cited_paths, print_body, with_places};
use super::{Text, Timeline};
use crate::{Event, Observer};

/// A timeline that also prints an answer that is being explained.
pub(in crate::cli) struct Streaming {
    timeline: Timeline,
    here: PathBuf,
    has_answered: Arc<AtomicBool>,
    paths: OnceLock<Option<AhoCorasick>>,
    has_explained: AtomicBool,
}

impl Streaming {
    /// It sets `has_answered` if it prints the answer.
    pub(in crate::cli) fn new(
        timeline: Timeline,
        here: PathBuf,
        has_answered: Arc<AtomicBool>,
    ) -> Self {
        has_answered.store(false, Ordering::Relaxed);
        Self { timeline, here, has_answered, paths: OnceLock::new(), has_explained: false.into() }
    }

    fn print_words(&self, words: &str) {
        let (mut text, paths) = (Text::default(), self.paths.get().and_then(Option::as_ref));
        if !self.has_explained.swap(true, Ordering::Relaxed) {
            text.end_line();
        }
        for (index, line) in words.split('\n').enumerate() {
            if index > 0 {
                text.end_line();
            }
            with_places(&mut text, line, Style::new(), paths, &self.here);
        }
        text.print();
    }
}

impl Observer for Streaming {
    fn event(&self, event: Event<'_>) {
        match event {
            Event::Explaining { session } => {
                self.paths.get_or_init(|| cited_paths(session));
                self.has_answered.store(true, Ordering::Relaxed);
                print_body(session, &self.here);
            }
            Event::Explanation { text } => self.print_words(text),
            _ => self.timeline.event(event),
        }
    }

    fn choose(&self, question: &str, options: &[String]) -> Option<usize> {
        self.timeline.choose(question, options)
    }

    fn grant(&self, plugin: &str, capabilities: &[&str]) -> bool {
        self.timeline.grant(plugin, capabilities)
    }
}

/// What is left to print of a session whose answer was streamed.
pub(in crate::cli) fn end_stream(session: &crate::InvestigationSession) {
    if session.explanation.is_some() {
        Text::default().end_line().print();
    }
    session.warnings.iter().for_each(|warning| super::print_warning(warning));
}
