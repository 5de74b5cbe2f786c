//! How `dependents` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    const REASON: &str = "The question asks what depends on a module.";
    let of_a_module = [
        "(what|who) imports {module}",
        "(which|what) (files|modules|packages|crates|projects|code) (import|imports) {module}",
        "(which|what) (packages|crates|projects) (depend on|depends on|use|uses) {module}",
        "(what|who) uses {module} (module|package|crate|library|file|folder)",
        "where is {module} (module|package|crate|library|file|folder) used",
        "where is {module} imported",
    ];
    let of_anything = [
        "(what|who) (depends on|includes|requires|relies on) {module}",
        "(which|what) (files|modules|packages|crates|projects|code) (depend on|depends on|include|require|use|uses) {module}",
        "where is {module} (included|required)",
        "[find|show|list|what are] [all] [the] (dependents|importers|reverse dependencies) of {module}",
    ];
    let dependencies = [
        "what does {module} (depend on|import)",
        "[show|list|what are] [the] (dependencies|imports) of {module}",
    ];
    Descriptor::new(
        "dependents",
        "Lists the files and packages that depend on a module, from imports and manifests.",
    )
    .title("Following imports")
    .role("find-dependents")
    .examples_from_json(include_str!("../examples.json"))
    .phrase(Phrase::new(&of_a_module).reason(REASON))
    .phrase(Phrase::new(&of_anything).argument("unstable_maybe_prose", true).reason(REASON))
    .phrase(
        Phrase::new(&dependencies)
            .argument("imports", true)
            .reason("The question asks what a module depends on."),
    )
}
