//! How `error-origin` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let wordings = [
        "where (does|did) [the|this] [error|exception|warning|log|panic] [message] {text} (come from|originate)",
        "where is (the|this) (error|exception|warning|message|panic) [message] {text} (raised|thrown|produced|printed|logged|generated|emitted|coming from)",
        "(what|who) (raises|throws|prints|logs|produces|causes|emits) [the|this] [error|exception|warning] [message] {text}",
        "why (do|am) i (get|getting|see|seeing) [the|this] [error|exception|warning] [message] {text}",
        "where (does|is) this [error|message|warning] (come|coming) from {text}",
    ];
    Descriptor::new(
        "error-origin",
        "Finds the format string that produced an error message, and the place that raises it.",
    )
    .title("Tracing the message")
    .role("find-error-origin")
    .examples_from_json(include_str!("../examples.json"))
    .phrase(Phrase::new(&wordings).reason("The question asks where a message comes from."))
}
