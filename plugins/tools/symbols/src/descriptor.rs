//! How `symbols` describes itself to planners.
//!
//! The default planner learns from `examples.json`. The phrases serve planners that match words
//! exactly, as all those built against 1.0.0 do.

use sleuth_sdk::{Descriptor, Phrase};

pub fn descriptor() -> Descriptor {
    let outline = [
        "[show|show me|give me] [the|an] outline [of] {path}",
        "(what|which) [symbols|functions|classes|types] (does|is in|are in|is defined in|are defined in) {path} [define|contain]",
        "list [the] (symbols|functions|classes|types|definitions) (in|of) {path}",
    ];
    let subtypes = [
        "(who|what) (implements|extends|subclasses|inherits from|derives from|conforms to) [the] {name} [interface|trait|protocol|class]",
        "(which|what) (types|classes|structs) (implement|extend|subclass|inherit from|derive from|conform to) [the] {name} [interface|trait|protocol|class]",
        "[find|show|list|what are] [all] [the] (subclasses|subtypes|implementers|implementors) of {name}",
    ];
    Descriptor::new(
        "symbols",
        "Finds where a name is defined and what extends it, or outlines a file.",
    )
    .title("Checking symbols")
    .role("find-definitions")
    .examples_from_json(include_str!("../examples.json"))
    .phrase(Phrase::new(&outline).reason("A file's outline lists what it defines."))
    .phrase(
        Phrase::new(&subtypes)
            .argument("subtypes", true)
            .reason("Each type's definition names what it extends."),
    )
}
