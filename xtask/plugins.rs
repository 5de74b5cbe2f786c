//! `cargo xtask plugins`

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};

use crate::{checkout, output, sources};

const TARGET: &str = "wasm32-unknown-unknown";

/// Rebuild what is out of date in plugins/dist: the built-in components and the SDK's archive
#[derive(clap::Args)]
pub struct Args {
    /// Build all of them, even if no source has changed
    #[arg(long)]
    all: bool,
    /// Write nothing, and fail if any is out of date. With --all, compare their bytes too
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let dist = checkout().join("plugins/dist");
    let built_ins = sources::built_ins(checkout())?;
    let are_fresh = built_ins.iter().all(|built_in| built_in.is_fresh(checkout()));
    let archive = sources::sdk_archive(checkout())?;
    let has_archive = fs::read(dist.join("sdk.tar")).is_ok_and(|kept| kept == archive);
    ensure!(
        !args.check || (are_fresh && has_archive),
        "plugins/dist is older than its sources: run `cargo xtask plugins`"
    );
    if !has_archive {
        fs::write(dist.join("sdk.tar"), archive)?;
    }
    if are_fresh && !args.all {
        return Ok(());
    }
    // Cargo joins the features of all that it builds at once, so a subset would give other bytes.
    let packages: Vec<_> =
        built_ins.iter().map(|built_in| format!("sleuth-{}", built_in.stem)).collect();
    for (built_in, built) in built_ins.into_iter().zip(build(&packages)?) {
        let (component, file) = (fs::read(&built)?, dist.join(format!("{}.wasm", built_in.stem)));
        if built_in.is_fresh(checkout()) && fs::read(&file).is_ok_and(|kept| kept == component) {
            continue;
        }
        ensure!(
            !args.check,
            "{} is not what its sources build: run `cargo xtask plugins --all` with the toolchain that .ci/run names",
            file.display()
        );
        // The manifest spares the host from compiling a plugin just to learn what it is for.
        let manifest = output(
            Command::new(env::current_exe()?)
                .args(["plugin", "check", "--json", "--no-questions"])
                .arg(&built),
        )?;
        let mut manifest: serde_json::Value = serde_json::from_str(&manifest)?;
        let repeated = ["name", "purpose"];
        manifest
            .as_object_mut()
            .context("no manifest")?
            .retain(|key, _| !repeated.contains(&&**key));
        manifest["sources"] = built_in.digest.into();
        fs::write(file, &component)?;
        fs::write(dist.join(format!("{}.json", built_in.stem)), format!("{manifest}\n"))?;
        println!("{:<20} {:>4} KB", built_in.stem, component.len() / 1000);
    }
    Ok(())
}

/// Builds these packages of the workspace, and returns the path of each one's component.
pub fn build(packages: &[String]) -> anyhow::Result<Vec<PathBuf>> {
    let target_folder = crate::target_folder().join("plugins");
    let mut build = wasm_cargo()?;
    build
        .args(["build", "--locked", "--profile", "plugin", "--target", TARGET, "--target-dir"])
        .arg(&target_folder);
    output(build.args(packages.iter().map(|package| format!("--package={package}"))))?;
    let component = |package: &String| {
        target_folder.join(format!("{TARGET}/plugin/{}.wasm", package.replace('-', "_")))
    };
    Ok(packages.iter().map(component).collect())
}

/// A cargo that can build for wasm: the one in SLEUTH_WASM_TOOLCHAIN, or else the usual one.
fn wasm_cargo() -> anyhow::Result<Command> {
    let mut cargo = Command::new("cargo");
    if let Some(toolchain) = env::var_os("SLEUTH_WASM_TOOLCHAIN") {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders =
            [Path::new(&toolchain).join("bin")].into_iter().chain(env::split_paths(&path));
        // Cargo points the loader at its own compiler's libraries, which would clash.
        cargo.env("PATH", env::join_paths(folders)?).env_remove("LD_LIBRARY_PATH");
    }
    // Panic messages hold the paths of sources, which are no business of the component's users.
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(env::home_dir().map(|home| home.join(".cargo")));
    let registries = fs::read_dir(home.context("there is no home folder")?.join("registry/src"))
        .into_iter()
        .flatten()
        .flatten();
    let flags: Vec<_> = registries
        .map(|registry| format!("--remap-path-prefix={}=crates", registry.path().display()))
        .collect();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).current_dir(checkout());
    Ok(cargo)
}
