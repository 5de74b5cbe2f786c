//! Plugins built against a released interface keep working. `cargo xtask freeze` makes them.

use std::fs;
use std::path::{Path, PathBuf};

use wit_parser::Resolve;

use crate::environment::{Environment, checkout};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!entries.is_empty());
    entries
}

fn releases() -> Vec<PathBuf> {
    entries(&checkout().join("tests/frozen/plugins"))
}

/// The package in a folder as one text, without its `package` line.
fn package_body(folder: &Path) -> String {
    let text: String =
        entries(folder).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    text.split_inclusive('\n').filter(|line| !line.starts_with("package ")).collect()
}

/// Whether whatever targets a world of `old` also fits that world of `new`.
fn check(old: &str, new: &str) -> anyhow::Result<()> {
    let mut resolve = Resolve::default();
    // The check leaves versions aside, but a `Resolve` cannot hold the same one twice.
    let old = resolve.push_str("old.wit", &format!("package sleuth:plugin@1.0.0; {old}"))?;
    let new = resolve.push_str("new.wit", &format!("package sleuth:plugin@1.1.0; {new}"))?;
    for (name, &world) in &resolve.packages[old].worlds {
        wit_component::semver_check(
            resolve.clone(),
            world,
            resolve.select_world(&[new], Some(name))?,
        )?;
    }
    Ok(())
}

#[test]
fn frozen_components_still_pass_their_scenarios() {
    let environment = Environment::new();
    for plugin in releases().iter().flat_map(|release| entries(release)) {
        if !plugin.ends_with("wit") {
            let run =
                environment.sleuth(&["plugin", "test"]).current_dir(&plugin).output().unwrap();
            let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
            assert!(run.status.success(), "{}: {printed}", plugin.display());
        }
    }
}

#[test]
fn the_wit_is_compatible_with_every_release() {
    for release in releases() {
        check(&package_body(&release.join("wit")), &package_body(&checkout().join("wit"))).unwrap();
    }
}

#[test]
fn the_check_allows_additions_and_catches_changes() {
    let wit = package_body(&checkout().join("wit"));
    let after = |anchor: &str, addition: &str| {
        assert!(wit.contains(anchor));
        wit.replace(anchor, &format!("{anchor} {addition}"))
    };
    check(&wit, &after("interface files {", "count: func() -> u32;")).unwrap();
    let with_interface =
        after("world capabilities {", "import more;") + "interface more { go: func(); }";
    check(&wit, &with_interface).unwrap();
    for changed in
        [after("record span {", "column: u32,"), after("interface tool-api {", "stop: func();")]
    {
        assert!(check(&wit, &changed).unwrap_err().to_string().contains("not semver-compatible"));
    }
}
