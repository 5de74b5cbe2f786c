//! How `show` describes itself to planners.

use sleuth_sdk::Descriptor;

pub fn descriptor() -> Descriptor {
    let purpose = "Prints a whole definition with its comment, by name, PATH:LINE or PATH#NAME.";
    Descriptor::new("show", purpose)
        .title("Reading the definition")
        .role("show-definition")
        .examples_from_json(include_str!("../examples.json"))
}
