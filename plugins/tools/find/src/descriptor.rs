//! How `find` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let programs = [
        "(find|locate|where is) [the] [compiled|built] {query} (binary|executable)",
        "(find|locate|where is) the [compiled|built] (binary|executable|program) (for|of|named|called) {query}",
        "where is {query} installed",
    ];
    let files = [
        "(find|list|show|locate) [me] [all] [the] (files|file) (named|called|matching|like) {query}",
        "(which|what) files (are named|are called|match) {query}",
    ];
    Descriptor::new("find", "Finds files by name, and compiled programs.")
        .title("Locating files")
        .role("find-files")
        .examples_from_json(include_str!("../examples.json"))
        .phrase(
            Phrase::new(&programs)
                .argument("program", true)
                .reason("A compiled program is found by its name, in build folders and on PATH."),
        )
        .phrase(Phrase::new(&files).reason("The question asks for files by their name."))
}
