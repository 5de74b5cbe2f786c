//! Everything that reaches the terminal. The answer goes to stdout, and progress to stderr.

mod answer;
mod choice;
mod grant;
mod modes;
mod panel;
mod streaming;
mod text;
mod timeline;

pub(super) use answer::print_answer;
pub(super) use choice::take_spare_key;
pub(super) use grant::{add_capabilities, can_ask, confirm};
use modes::LineInput;
pub(super) use modes::Modes;
pub(super) use panel::panel;
pub(super) use streaming::{Streaming, end_stream};
pub(super) use text::{BAD, BOLD, DIM, GOOD, PLACE, Text, WARNING, print_json};
pub(super) use timeline::Timeline;

use crate::Error;

pub(super) fn print_error(error: &Error) {
    let mut text = Text::default();
    text.styled(BAD, "error: ").lines(&error.message);
    if let Some(hint) = &error.hint {
        text.styled(BOLD, "hint: ").lines(hint);
    }
    text.eprint();
}

pub(super) fn print_warning(warning: &str) {
    Text::default().styled(WARNING, "warning: ").lines(warning).eprint();
}
