//! Embeds whatever `plugins/dist` holds, so that the host's source names no built-in.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=plugins/dist");
    let mut manifests = Vec::new();
    for entry in fs::read_dir("plugins/dist")? {
        manifests
            .extend(entry?.file_name().to_string_lossy().strip_suffix(".json").map(str::to_owned));
    }
    manifests.sort();

    let mut table = String::from("&[\n");
    for name in manifests {
        let file = |extension: &str| {
            format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/plugins/dist/{name}.{extension}")"#)
        };
        let _ =
            writeln!(table, "(include_str!({}), include_bytes!({})),", file("json"), file("wasm"));
    }
    table.push(']');
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("built_in.rs"), table)
}
