//! `sleuth plugin new`

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use serde_json::json;

use super::Kind;
use crate::Error;
use crate::cli::terminal::{self, GOOD, Text};
use crate::cli::{Context, Exit};
use crate::sandbox::Catalog;
use crate::session::{Descriptor, PluginKind};

/// The Rust SDK under `sdk/` and the WIT package under `wit/`, from `cargo xtask plugins`.
const ARCHIVE: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/plugins/dist/sdk.tar"));

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("templates/", $path))
    };
}

/// Start a plugin: a working project with its WIT, a scenario and a README
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder to create. Its name is the plugin's: lower-case letters, digits and `-`
    name: PathBuf,
    /// A tool does one job; a planner decides which tools to run
    #[arg(long, default_value = "tool")]
    kind: Kind,
    /// The language to write it in
    #[arg(long = "lang", value_name = "LANG", default_value = "rust")]
    language: Language,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    Rust,
    Python,
    #[value(alias = "javascript")]
    Js,
}

/// What differs between languages. The texts may hold `{{placeholders}}`.
struct Project {
    files: Vec<(&'static str, &'static str)>,
    set_up: &'static str,
    build: &'static str,
    component: &'static str,
    /// Where each folder of the archive goes.
    unpacked: &'static [(&'static str, &'static str)],
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    let (folder, kind) = (&args.name, PluginKind::from(args.kind));
    let name = checked_name(folder, kind)?;
    let project = Project::new(args.language, kind);
    let (question, options) = match kind {
        PluginKind::Tool => ("what is left to do", "--allow search"),
        PluginKind::Planner => ("what gives the total price of a basket", "--planner {{name}}"),
    };
    let is_tool = kind == PluginKind::Tool;
    // Each may hold the ones after it.
    let placeholders = [
        ("set_up", project.set_up),
        ("build", project.build),
        ("component", project.component),
        ("source", project.files[0].0),
        ("question", question),
        ("options", options),
        ("grants", if is_tool { " --allow search" } else { "" }),
        ("kind", kind.noun()),
        ("library", &name.replace('-', "_")),
        ("name", name),
    ];
    let fill = |text: &str| {
        let fill_one = |text: String, (key, value): &(&str, &str)| {
            text.replace(&format!("{{{{{key}}}}}"), value)
        };
        placeholders.iter().fold(text.to_owned(), fill_one)
    };
    let write_all = || -> io::Result<()> {
        for (path, text) in &project.files {
            write(&folder.join(path), fill(text).as_bytes())?;
        }
        project.unpack_into(folder)
    };
    write_all().with_context(|| format!("cannot write into {}", folder.display()))?;

    if context.options.json {
        let [set_up, build, component] =
            [project.set_up, project.build, project.component].map(fill);
        terminal::print_json(
            &json!({ "folder": folder, "set_up": set_up, "build": build, "component": component }),
        );
    } else {
        let steps = format!(
            "  cd {}\n{}",
            folder.display(),
            fill("  {{set_up}}\n  {{build}}\n  sleuth plugin test")
        );
        let mut text = Text::default();
        text.styled(GOOD, "✓ ")
            .lines(&fill("Wrote {{kind}} `{{name}}`, whose code is {{source}}. Next:"));
        text.lines(&steps).print();
    }
    Ok(Exit::Success)
}

impl Project {
    /// The plugin's source comes first among the files.
    fn new(language: Language, kind: PluginKind) -> Self {
        let by_kind = |tool, planner| if kind == PluginKind::Tool { tool } else { planner };
        let world = (
            "wit/world.wit",
            by_kind(template!("shared/tool.wit"), template!("shared/planner.wit")),
        );
        let mut project = match language {
            Language::Rust => Self {
                files: vec![
                    (
                        "src/lib.rs",
                        by_kind(template!("rust/tool.rs"), template!("rust/planner.rs")),
                    ),
                    ("Cargo.toml", template!("rust/manifest.toml")),
                    (".cargo/config.toml", template!("rust/config.toml")),
                    (".gitignore", "/target\n"),
                ],
                set_up: "rustup target add wasm32-unknown-unknown",
                build: "cargo build --release",
                component: "target/wasm32-unknown-unknown/release/{{library}}.wasm",
                // The SDK looks for the WIT two folders up.
                unpacked: &[("wit", "wit"), ("sdk", "vendor/sleuth-sdk")],
            },
            Language::Python => Self {
                files: vec![
                    (
                        "app.py",
                        by_kind(template!("python/tool.py"), template!("python/planner.py")),
                    ),
                    world,
                    ("requirements.txt", template!("python/requirements.txt")),
                    (".gitignore", "/*.wasm\n/.venv\n__pycache__\n"),
                ],
                set_up: "python3 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt",
                build: "componentize-py -d wit -w plugin componentize app -o {{name}}.wasm",
                component: "{{name}}.wasm",
                unpacked: &[("wit", "wit/deps/sleuth")],
            },
            Language::Js => Self {
                files: vec![
                    ("index.js", by_kind(template!("js/tool.js"), template!("js/planner.js"))),
                    world,
                    ("package.json", template!("js/package.json")),
                    (".gitignore", "/*.wasm\n/node_modules\n"),
                ],
                set_up: "npm install",
                build: "npm run build",
                component: "{{name}}.wasm",
                unpacked: &[("wit", "wit/deps/sleuth")],
            },
        };
        project.files.extend([
            ("README.md", template!("shared/README.md")),
            (
                "scenarios.jsonl",
                by_kind(template!("shared/tool.jsonl"), template!("shared/planner.jsonl")),
            ),
            ("sample/src/basket.py", template!("shared/basket.py")),
        ]);
        project
    }

    fn unpack_into(&self, folder: &Path) -> io::Result<()> {
        for entry in tar::Archive::new(ARCHIVE).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            for (from, to) in self.unpacked {
                if let Ok(rest) = entry.path()?.strip_prefix(from) {
                    write(&folder.join(to).join(rest), &bytes)?;
                }
            }
        }
        Ok(())
    }
}

fn checked_name(folder: &Path, kind: PluginKind) -> Result<&str, Error> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    if !Descriptor::is_valid_name(name) {
        return Err(Error::new(format!("`{}` cannot be a plugin's name", folder.display()))
            .with_hint("use up to 40 lower-case letters, digits and `-`, starting with a letter"));
    }
    if Catalog::built_in().get(kind, name).is_ok() {
        return Err(Error::new(format!("a built-in {} is named `{name}`", kind.noun()))
            .with_hint("choose another name"));
    }
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Error::new(format!("{} exists already", folder.display()))
            .with_hint("choose another name, or move it away"));
    }
    Ok(name)
}

fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, bytes)
}
