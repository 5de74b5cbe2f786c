//! Embeds whatever `plugins/dist` and `languages` hold, so that the host's source lists neither.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The code that reads, masks, splits, parses and stores text for the index.
const INDEX_SOURCES: &[&str] = &[
    "files/load.rs",
    "git/message_cache.rs",
    "files/index/document.rs",
    "files/index/tokens.rs",
    "notebook.rs",
    "terms.rs",
    "secrets",
    "syntax",
    "text.rs",
];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rustc-env=SLEUTH_INDEX_VERSION={:016x}", index_version()?);
    fs::write(out.join("built_in.rs"), plugins()?)?;
    fs::write(out.join("precompiled.rs"), precompiled()?)?;
    fs::write(out.join("languages.rs"), languages()?)
}

/// Each plugin's manifest and component.
fn plugins() -> io::Result<String> {
    println!("cargo::rerun-if-changed=plugins/dist");
    let mut table = String::from("&[\n");
    for name in names_in("plugins/dist")?.iter().filter_map(|name| name.strip_suffix(".json")) {
        let file = |extension: &str| absolute(&format!("plugins/dist/{name}.{extension}"));
        let _ =
            writeln!(table, "(include_str!({}), include_bytes!({})),", file("json"), file("wasm"));
    }
    Ok(table + "]")
}

/// The digest and the native code of each built-in, if `cargo xtask dist` has compiled them.
fn precompiled() -> io::Result<String> {
    println!("cargo::rerun-if-env-changed=SLEUTH_PRECOMPILED");
    let mut table = String::from("&[\n");
    if let Ok(folder) = env::var("SLEUTH_PRECOMPILED") {
        println!("cargo::rerun-if-changed={folder}");
        for digest in names_in(&folder)? {
            let file = Path::new(&folder).join(&digest);
            let _ = writeln!(table, "({digest:?}, include_bytes!({file:?})),");
        }
    }
    Ok(table + "]")
}

/// Each language's folder, with the name and text of its manifest and queries.
fn languages() -> io::Result<String> {
    println!("cargo::rerun-if-changed=languages");
    let mut table = String::from("&[\n");
    for folder in names_in("languages")? {
        let _ = write!(table, "({folder:?}, &[");
        for name in names_in(&format!("languages/{folder}"))? {
            if name == "language.toml" || name.ends_with(".scm") {
                let file = absolute(&format!("languages/{folder}/{name}"));
                let _ = write!(table, "({name:?}, include_str!({file})),");
            }
        }
        table.push_str("]),\n");
    }
    Ok(table + "]")
}

/// A hash of all that decides what an index holds, so that nobody has to remember to change it.
fn index_version() -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    let capabilities = INDEX_SOURCES.iter().map(|path| format!("host/capability/{path}"));
    for path in capabilities.chain(["languages", "Cargo.lock"].map(str::to_owned)) {
        println!("cargo::rerun-if-changed={path}");
        hash_files(&path, &mut hasher)?;
    }
    Ok(hasher.finish())
}

fn hash_files(path: &str, hasher: &mut DefaultHasher) -> io::Result<()> {
    if Path::new(path).is_dir() {
        return names_in(path)?
            .iter()
            .try_for_each(|name| hash_files(&format!("{path}/{name}"), hasher));
    }
    hasher.write(&fs::read(path)?);
    Ok(())
}

/// Sorted, and without hidden files.
fn names_in(folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn absolute(path: &str) -> String {
    format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{path}")"#)
}
