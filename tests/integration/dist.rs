//! The committed components are those that the sources would build.

use crate::environment::checkout;

#[path = "../../xtask/sources.rs"]
mod sources;

#[test]
fn built_in_components_are_up_to_date() {
    let built_ins = sources::built_ins(checkout()).unwrap();
    let stale: Vec<_> = built_ins
        .iter()
        .filter(|built_in| !built_in.is_fresh(checkout()))
        .map(|built_in| &built_in.stem)
        .collect();
    assert!(stale.is_empty(), "{stale:?} are older than their sources: run `cargo xtask plugins`");
}

#[test]
fn the_sdk_archive_is_up_to_date() {
    let kept = std::fs::read(checkout().join("plugins/dist/sdk.tar")).unwrap();
    let is_fresh = kept == sources::sdk_archive(checkout()).unwrap();
    assert!(is_fresh, "sdk.tar is older than its sources: run `cargo xtask plugins`");
}
