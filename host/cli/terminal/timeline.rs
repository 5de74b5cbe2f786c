//! Draws the engine's events on stderr as they happen.

use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};

use super::text::harmless;
use super::{BAD, BOLD, DIM, GOOD, Text};
use crate::words::first_words;
use crate::{Event, Observer, ToolTotal};

const LONGEST_QUESTION: usize = 160;

pub(in crate::cli) struct Timeline {
    verbose: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The title of the section that is open.
    section: String,
    /// How many tools have started and not finished. Each was called by the one before.
    running: usize,
    bar: Option<ProgressBar>,
}

impl Timeline {
    pub(in crate::cli) fn new(verbose: bool) -> Self {
        Self { verbose, state: Mutex::default() }
    }
}

impl Observer for Timeline {
    fn grant(&self, plugin: &str, capabilities: &[&str]) -> bool {
        super::grant::ask_for_grants(plugin, capabilities)
    }

    fn choose(&self, question: &str, options: &[String]) -> Option<usize> {
        super::choice::choose(question, options)
    }

    fn event(&self, event: Event<'_>) {
        let Ok(mut state) = self.state.lock() else { return };
        if let Event::Progress { label, done, total } = event {
            return state.show_progress(label, done, total);
        }
        // Dropping the bar clears it.
        state.bar = None;
        let mut text = Text::default();
        match event {
            Event::Step { reason } if self.verbose => {
                text.styled(DIM, format!("· {reason}")).end_line();
            }
            Event::ToolStarted { tool, title, arguments } => {
                if state.running == 0 {
                    state.open_section(title, &mut text);
                }
                state.running += 1;
                text.plain(state.indent());
                text.styled(DIM, format!("→ {tool} {arguments}").trim_end()).end_line();
            }
            Event::Delegating { planner, question } => {
                state.open_section(&format!("Asking planner {planner:.80}"), &mut text);
                text.styled(DIM, format!("  → {}", first_words(question, LONGEST_QUESTION)))
                    .end_line();
            }
            Event::Note { text: note } => {
                text.plain(format!("{}· {note}", state.indent())).end_line();
            }
            Event::ToolFinished { summary, failed, report, .. } => {
                // The cause of a failure comes once, with the answer.
                let (style, mark, summary) =
                    if failed { (BAD, "✗ ", "failed") } else { (GOOD, "✓ ", summary) };
                text.plain(state.indent()).styled(style, mark).plain(summary).end_line();
                state.running = state.running.saturating_sub(1);
                if self.verbose {
                    for line in format!("{:#}", report.to_json()).lines() {
                        text.styled(DIM, format!("    {line}")).end_line();
                    }
                }
            }
            Event::Collecting { totals } if !totals.is_empty() => {
                state.open_section("Collecting evidence", &mut text);
                text.styled(GOOD, "  ✓ ")
                    .plain(totals.iter().map(total).collect::<Vec<_>>().join(", "))
                    .end_line();
            }
            Event::AskingModel { model } => {
                state.open_section(&format!("Asking {model}"), &mut text)
            }
            Event::PreparingAnswer => state.open_section("Preparing answer", &mut text),
            _ => {}
        }
        text.eprint();
    }
}

impl State {
    fn indent(&self) -> String {
        "  ".repeat(self.running.max(1))
    }

    fn open_section(&mut self, title: &str, text: &mut Text) {
        if self.section != title {
            self.section = title.to_owned();
            text.styled(BOLD, format!("{title}…")).end_line();
        }
    }

    /// The bar draws nothing unless stderr is a terminal.
    fn show_progress(&mut self, label: &str, done: u64, total: Option<u64>) {
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        if bar.length() != total || bar.message() != label {
            let template = if total.is_some() {
                "  {bar:24} {pos}/{len} {wide_msg}"
            } else {
                "  {spinner} {pos} {wide_msg}"
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
            bar.set_message(harmless(label));
        }
        bar.set_position(done);
    }
}

fn total(total: &ToolTotal) -> String {
    format!("{}: {} result{}", total.tool, total.results, if total.results == 1 { "" } else { "s" })
}
