//! How `impact` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let tests = [
        "(which|what) (tests|test) (cover|covers|exercise|exercises|reach|call|hit|test) {name}",
        "(which|what) tests (should|do|must) (i|we) [need to] run (for|after changing|if i change|when i change) {name}",
        "is {name} (tested|covered by tests|covered by a test|covered by any test)",
    ];
    let changes = [
        "what [will|would|could|might] (breaks|break|is affected|be affected) (if|when) (i|we|you) (change|modify|remove|delete|rename|edit|touch) {name}",
        "what (is|would be|will be) affected by (changing|a change to|removing) {name}",
        "[what is|show] [the] (impact|blast radius) of [changing|removing|renaming|a change to] {name}",
        "is it safe to (change|remove|delete|rename) {name}",
    ];
    Descriptor::new(
        "impact",
        "Follows a name's callers a few levels up, and ranks the tests that reach it.",
    )
    .title("Following callers")
    .role("find-impact")
    .examples_from_json(include_str!("../examples.json"))
    .phrase(
        Phrase::new(&tests)
            .argument("tests", true)
            .reason("The question asks which tests reach some code."),
    )
    .phrase(Phrase::new(&changes).reason("The question asks what a change would affect."))
}
