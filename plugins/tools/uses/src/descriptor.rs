//! How `uses` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let callers = [
        "(who|what) (calls|invokes|is calling|instantiates|constructs) {name}",
        "(which|what) (functions|methods|code|files) (call|calls|invoke) {name}",
        "[from] where (is|are|does) {name} [get|being] (called|invoked|instantiated|constructed) [from]",
        "[find|show|list|show me|what are|who are] [all] [the] (callers|call sites) (of|for) {name}",
        "[find|show|list|show me] [all] [the] calls (to|of) {name}",
        "is {name} [ever] called [anywhere]",
    ];
    let uses = [
        "(who|what) (uses|references|reads) {name}",
        "(who|what) (imports|depends on) {name}",
        "(which|what) (files|modules) (import|imports) {name}",
        "where (is|are) {name} [being] (used|referenced)",
        "where do (we|i|you) (use|call) {name}",
        "[find|show|list|show me] [all] [the] (uses|usages|references) (of|to|for) {name}",
        "is {name} [ever|still] used [anywhere]",
    ];
    Descriptor::new(
            "uses",
            "Lists the callers and uses of a name, each marked as resolved or as matching by name only.",
        )
        .title("Finding uses")
        .role("find-uses")
        .examples_from_json(include_str!("../examples.json"))
        .phrase(Phrase::new(&callers).argument("calls", true).reason("The question asks for a function's callers."))
        .phrase(Phrase::new(&uses).reason("The question asks where a name is used."))
}
