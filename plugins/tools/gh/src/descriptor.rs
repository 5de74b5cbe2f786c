//! How `gh` describes itself to planners.

use sleuth_sdk::Descriptor;

use crate::phrases;

pub fn descriptor() -> Descriptor {
    let purpose = "Reads the project's pull requests, issues and CI runs from GitHub, through the user's `gh`.";
    let descriptor = Descriptor::new("gh", purpose).title("Asking GitHub").role("read-forge");
    phrases::all().into_iter().fold(descriptor, Descriptor::phrase)
}
