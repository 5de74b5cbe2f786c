//! Programs that were written against a release find all that they used.

use std::fs;

use crate::environment::{Environment, checkout};

#[path = "../../xtask/freeze/interface.rs"]
mod names;

#[test]
fn the_names_of_every_release_are_still_there() {
    let environment = Environment::new();
    let today = names::promises(checkout(), environment.sleuth(&[])).unwrap();
    for release in fs::read_dir(checkout().join("tests/frozen/interface")).unwrap() {
        let promised = fs::read_to_string(release.unwrap().path()).unwrap();
        let broken: Vec<_> = promised.lines().filter(|&line| !today.contains(line)).collect();
        assert!(!promised.is_empty() && broken.is_empty(), "{broken:#?}");
    }
}
