//! How `gh` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::Descriptor;

use crate::phrases;

pub fn descriptor() -> Descriptor {
    let purpose = "Reads the project's pull requests, issues and CI runs from GitHub, through the user's `gh`.";
    let descriptor = Descriptor::new("gh", purpose)
        .title("Asking GitHub")
        .role("read-forge")
        .examples_from_json(include_str!("../examples.json"))
        .examples_from_json(include_str!("../examples/changes.json"));
    phrases::all().into_iter().fold(descriptor, Descriptor::phrase)
}
