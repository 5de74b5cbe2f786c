//! `cargo xtask dist`

mod archive;
mod licences;
mod wheel;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use sha2::{Digest, Sha256};

use crate::{checkout, output, target_folder};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "sleuth.bash"),
    ("elvish", "sleuth.elv"),
    ("fish", "sleuth.fish"),
    ("powershell", "_sleuth.ps1"),
    ("zsh", "_sleuth"),
];

/// Write an archive and a Python wheel for this machine's platform to target/dist
#[derive(clap::Args)]
pub struct Args {}

/// A file in an archive or a wheel.
#[derive(Clone)]
struct Entry {
    path: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Entry {
    fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), mode: 0o644 }
    }

    fn below(self, folder: &str) -> Self {
        Self { path: format!("{folder}/{}", self.path), ..self }
    }
}

pub fn run(Args {}: Args) -> anyhow::Result<()> {
    let target = output(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
    let built = build(&target)?;
    let name = format!("sleuth{}", env::consts::EXE_SUFFIX);
    let program = Entry { mode: 0o755, ..Entry::new(name, fs::read(&built)?) };
    let licences = licences::collect(&target)?;
    let manual = Entry::new("sleuth.1", output(Command::new(&built).arg("man"))?);
    let readme = Entry::new("README.md", fs::read(checkout().join("README.md"))?);
    let mut entries = [&[program.clone(), manual.clone(), readme], &licences[..]].concat();
    for (shell, name) in COMPLETIONS {
        let script = output(Command::new(&built).args(["completions", shell]))?;
        entries.push(Entry::new(name, script).below("completions"));
    }

    let (folder, stem) = (target_folder().join("dist"), format!("sleuth-{VERSION}-{target}"));
    fs::create_dir_all(&folder)?;
    let entries: Vec<_> = entries.into_iter().map(|entry| entry.below(&stem)).collect();
    let packed = if cfg!(windows) {
        Entry::new(format!("{stem}.zip"), archive::zip(&entries)?)
    } else {
        Entry::new(format!("{stem}.tar.gz"), archive::tar_gz(&entries)?)
    };
    for Entry { path, bytes, .. } in [packed, wheel::build(&target, program, manual, licences)?] {
        fs::write(folder.join(format!("{path}.sha256")), format!("{}  {path}\n", sha256(&bytes)))?;
        fs::write(folder.join(&path), &bytes)?;
        println!("{} ({} MB)", folder.join(path).display(), bytes.len() / 1_000_000);
    }
    Ok(())
}

/// Builds the program with the built-in plugins compiled, so that no question waits for that.
fn build(target: &str) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--locked", "--release", "--package", "sleuth", "--bin", "sleuth"]);
    if cfg!(target_os = "linux") {
        // Only the last link differs, so the dependencies of an ordinary release build serve.
        cargo.args(["--", "-C", "target-feature=+crt-static"]);
    }
    output(cargo.env("SLEUTH_PRECOMPILED", precompile(target)?).current_dir(checkout()))?;
    Ok(target_folder().join(format!("release/sleuth{}", env::consts::EXE_SUFFIX)))
}

/// Returns a folder with each built-in's native code, under the digest of its component.
fn precompile(target: &str) -> anyhow::Result<PathBuf> {
    let folder = std::path::absolute(target_folder().join("precompiled"))?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    for entry in fs::read_dir(checkout().join("plugins/dist"))? {
        let file = entry?.path();
        if file.extension().is_some_and(|extension| extension == "wasm") {
            compile(&file, target, &folder.join(sha256(&fs::read(&file)?)))?;
        }
    }
    Ok(folder)
}

fn compile(component: &Path, target: &str, to: &Path) -> anyhow::Result<()> {
    let (seconds, memory_mib) = ("600", "4096");
    let status = Command::new(env::current_exe()?)
        .args(["plugin", "compile", seconds, memory_mib, "--target", target])
        .stdin(File::open(component)?)
        .stdout(File::create(to)?)
        .status()
        .context("cannot run the compiler")?;
    ensure!(status.success(), "cannot compile {}", component.display());
    Ok(())
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
