//! How `grep` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let wordings = ["grep [for] {pattern}", "(find|search for) the (text|string) {pattern}"];
    Descriptor::new("grep", "Finds the lines that match a pattern.")
        .title("Searching text")
        .role("find-text")
        .examples_from_json(include_str!("../examples.json"))
        .phrase(
            Phrase::new(&wordings)
                .argument("literal", true)
                .reason("The question asks for an exact text."),
        )
}
