//! What is committed for the build's sake agrees with the sources.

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

#[test]
fn the_headers_that_cargo_is_pointed_at_are_those_of_the_locked_wasmtime() {
    let read = |path| -> toml::Value {
        toml::from_str(&std::fs::read_to_string(checkout().join(path)).unwrap()).unwrap()
    };
    let (lock, config) = (read("Cargo.lock"), read(".cargo/config.toml"));
    let mut packages = lock["package"].as_array().unwrap().iter();
    let locked = packages.find(|it| it["name"].as_str() == Some("wasmtime-c-api-impl")).unwrap();
    assert_eq!(
        config["target"]["x86_64-unknown-linux-gnu"]["wasmtime-c-api"]["include"].as_str().unwrap(),
        format!("../wasmtime-c-api-impl-{}/include", locked["version"].as_str().unwrap()),
    );
}
