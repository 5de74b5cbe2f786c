//! How `stack-trace` describes itself to planners.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let wordings = [
        "(explain|map|follow|read|locate) (this|the) (stack trace|traceback|backtrace|trace|panic) {text}",
    ];
    Descriptor::new(
        "stack-trace",
        "Maps the frames of a stack trace to today's files, and says which lines have moved.",
    )
    .title("Mapping the stack trace")
    .role("map-stack-trace")
    .phrase(Phrase::new(&wordings).reason("The question holds a stack trace."))
}
