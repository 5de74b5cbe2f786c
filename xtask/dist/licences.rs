//! sleuth's licences, and those of the crates that are compiled into it and its plugins.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use serde_json::Value;

use super::Entry;
use crate::{checkout, output};

const GLIBC: &str = "The Linux program is linked statically with the GNU C Library, which is under the \
    LGPL 2.1 or later (https://www.gnu.org/software/libc/). `cargo xtask dist` links it again from source.\n\n";

pub fn collect(target: &str) -> anyhow::Result<Vec<Entry>> {
    let mut entries = vec![Entry::new("LICENSE-THIRD-PARTY", third_party(target)?)];
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        entries.push(Entry::new(name, fs::read(checkout().join(name))?));
    }
    Ok(entries)
}

fn third_party(target: &str) -> anyhow::Result<String> {
    let cargo = |arguments: &str| {
        output(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(checkout()))
    };
    let tree = cargo(&format!(
        "tree --locked --workspace --edges normal --prefix none --target {target}"
    ))?;
    let linked: BTreeSet<Vec<_>> = tree.lines().map(|it| it.split(' ').take(2).collect()).collect();
    let metadata: Value =
        cargo(&format!("metadata --locked --format-version 1 --filter-platform {target}"))?
            .parse()?;

    let mut notice = String::from(if target.contains("linux") { GLIBC } else { "" });
    let mut crates_by_text: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, version) = (field("name"), format!("v{}", field("version")));
        if package["source"].is_null() || !linked.contains(&vec![name, &version]) {
            continue;
        }
        notice += &format!("{name} {version}: {}\n", field("license"));
        for entry in fs::read_dir(Path::new(field("manifest_path")).with_file_name(""))? {
            let file = entry?.path();
            let own = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if file.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|it| own.starts_with(it))
            {
                let text = String::from_utf8_lossy(&fs::read(file)?).trim().to_owned();
                crates_by_text.entry(text).or_default().push(name);
            }
        }
    }
    for (text, crates) in crates_by_text {
        notice += &format!("\n---- {}\n\n{text}\n", crates.join(", "));
    }
    Ok(notice)
}
