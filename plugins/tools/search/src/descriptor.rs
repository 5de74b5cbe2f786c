//! How `search` describes itself to planners.

use sleuth_sdk::Descriptor;

pub fn descriptor() -> Descriptor {
    Descriptor::new("search", "Ranks the places that answer a question in prose, or a bug report.")
        .title("Ranking files")
        .role("ranked-search")
        .examples_from_json(include_str!("../examples.json"))
}
