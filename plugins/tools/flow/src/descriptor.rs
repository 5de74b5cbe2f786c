//! How `flow` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let paths = [
        "how (does|do|is|are) {subject} (get|go|flow|travel|move|passed|routed|dispatched) from {from} to {to}",
        "how (does|do) (we|i|you|control|execution) get from {from} to {to}",
        "how does {from} (reach|get to|lead to|call|end up calling|end up in) {to}",
        "(does|can) {from} [ever] (call|reach) {to}",
        "[show|find|trace|what is|show me] [the|a] [call|code] (path|chain|flow|calls) (from|between) {from} (to|and) {to}",
        "trace [from] {from} to {to}",
    ];
    let callees = [
        "what [functions|methods] does {from} call",
        "[show|list] [the] (callees|call tree|call graph) (of|for|from) {from}",
    ];
    Descriptor::new(
        "flow",
        "Finds the path of calls from one function to another, or lists what a function calls.",
    )
    .title("Following calls")
    .role("find-flow")
    .examples_from_json(include_str!("../examples.json"))
    .phrase(Phrase::new(&paths).reason("The question asks for a path of calls."))
    .phrase(Phrase::new(&callees).reason("The question asks what a function calls."))
}
