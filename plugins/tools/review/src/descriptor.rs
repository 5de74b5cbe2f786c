//! How `review` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_review_report as review;
use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    const FIND: &str = "[find|list|show|show me|check for|look for|is there|are there|what is|what are|where is|where are] [any|all] [the]";
    const HERE: &str =
        "[here|in this repo|in this repository|in this project|in this codebase|in the codebase]";
    let phrase = |category: &str, things: &str| {
        Phrase::new(&[&format!("{FIND} ({things}) {HERE}")])
            .argument("category", category)
            .reason("The question asks for one kind of review finding.")
    };
    let whole = [
        "(review|audit) [the|this|my|our] [project's] (architecture|codebase|code base|code|repo|repository|project)",
        "(review|audit) the architecture of (this|the) (codebase|repo|repository|project)",
        "[do|run|give me] [a|an] (architecture|architectural|codebase) review",
    ];
    let folder = Phrase::new(&["review the (folder|directory) {path}"])
        .reason("The question asks for a review of one folder.");
    let change = Phrase::new(&[
        "review the changes since {since}",
        "review the folder {path} for changes since {since}",
    ])
    .reason("The question asks for a review of a change.");
    Descriptor::new("review", "Reports unused code, source that no test reaches, import cycles and hotspots, in all code or only in a change.")
            .title("Reviewing the code")
            .role(review::ROLE)
        .examples_from_json(include_str!("../examples.json"))
            .phrase(Phrase::new(&whole).reason("The question asks for a review."))
            .phrase(folder)
            .phrase(change)
            .phrase(phrase("unused", "dead code|unused code|unused functions|unused types|unused constants|unused files|unused enums"))
            .phrase(phrase("untested", "untested code|untested files|untested modules"))
            .phrase(phrase("cycles", "import cycles|circular imports|cyclic imports|circular dependencies|dependency cycles"))
            .phrase(phrase("oversized", "oversized files|oversized functions|longest functions"))
}
