//! Tests of the `git` capability, on repositories that the `git` program makes.

mod against_git;
mod containment;
mod generator;
mod layouts;
mod moves;
mod submodules;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Blamed, Git};
use crate::capability::secrets::Secrets;
use crate::capability::{Deadline, Result};
use crate::wit::git::{Attributions, Changes, Commits, Comparison, FoundStringChanges, Selection};

/// A repository in a temporary folder, with room beside it for clones.
pub(crate) struct Sample {
    folder: TempDir,
    pub(crate) root: PathBuf,
}

impl Sample {
    pub(crate) fn new(init_options: &[&str]) -> Self {
        let sample = Self::uninitialised();
        sample.git(&[&["init", "--initial-branch=main"], init_options].concat());
        sample
    }

    fn uninitialised() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("repository");
        std::fs::create_dir(&root).unwrap();
        Self { folder, root }
    }

    fn generated(seed: u64, commits: usize, init_options: &[&str]) -> Self {
        let sample = Self::new(init_options);
        let mut import =
            sample.command(&["fast-import", "--quiet"]).stdin(Stdio::piped()).spawn().unwrap();
        import
            .stdin
            .take()
            .unwrap()
            .write_all(generator::history(seed, commits, 12).as_bytes())
            .unwrap();
        assert!(import.wait().unwrap().success());
        sample.git(&["reset", "--hard"]);
        sample
    }

    fn cloned(&self, options: &[&str]) -> Self {
        let clone = Self::uninitialised();
        self.git(&["config", "uploadpack.allowFilter", "true"]);
        clone.git(
            &[&["clone"], options, &[&format!("file://{}", self.root.display()), "."]].concat(),
        );
        clone
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command
            .env("HOME", self.folder.path())
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_LITERAL_PATHSPECS", "1");
        for setting in [
            "user.name=Tess",
            "user.email=tess@example.com",
            "protocol.file.allow=always",
            "core.quotePath=false",
        ] {
            command.args(["-c", setting]);
        }
        command.args(arguments);
        command
    }

    /// Runs `git`, which must succeed, and returns the lines that it printed.
    pub(crate) fn git(&self, arguments: &[&str]) -> Vec<String> {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "git {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned).collect()
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// Writes files, commits everything, and returns the commit's id.
    pub(crate) fn commit(&self, message: &str, files: &[(&str, &str)]) -> String {
        files.iter().for_each(|(path, content)| self.write(path, content));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message", message]);
        self.git(&["rev-parse", "HEAD"]).remove(0)
    }

    pub(crate) fn open(&self) -> Git {
        open(&self.root)
    }
}

fn open(root: &Path) -> Git {
    Git::open(root, Secrets::Hidden).unwrap()
}

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

fn under(paths: &[&str]) -> Selection {
    Selection {
        revisions: Vec::new(),
        excluding: Vec::new(),
        paths: strings(paths),
        author: None,
        message: None,
        since: None,
        before: None,
        options: Vec::new(),
    }
}

fn log(git: &Git, selection: &Selection) -> Commits {
    git.log(selection, u32::MAX, &Deadline::distant(), &|_| {}).unwrap()
}

fn logged_ids(git: &Git, selection: &Selection) -> Vec<String> {
    log(git, selection).commits.into_iter().map(|commit| commit.id).collect()
}

fn diff(git: &Git, old: &str, new: &str) -> Result<Changes> {
    let comparison =
        Comparison { old: old.into(), new: new.into(), paths: Vec::new(), options: Vec::new() };
    git.diff(&comparison, u32::MAX, u32::MAX, &Deadline::distant())
}

fn show(git: &Git, revision: &str) -> Result<Changes> {
    git.show(revision, &[], u32::MAX, u32::MAX, &Deadline::distant()).map(|shown| shown.changes)
}

fn blame(git: &Git, path: &str) -> Result<Attributions> {
    git.blame(&Blamed::file(path), &[], u32::MAX, &Deadline::distant(), &|_| {})
}

/// For each line, the id of its commit or else its origin.
fn line_origins(blame: &Attributions) -> Vec<String> {
    let lines = blame
        .runs
        .iter()
        .flat_map(|run| (run.span.start_line..=run.span.end_line).map(move |_| run));
    lines
        .map(|run| run.commit.map_or(&run.origin, |at| &blame.commits[at as usize].id).clone())
        .collect()
}

fn search(git: &Git, text: &str, options: &[&str]) -> FoundStringChanges {
    git.string_changes(
        text,
        &under(&[]),
        &strings(options),
        u32::MAX,
        &Deadline::distant(),
        &|_| {},
    )
    .unwrap()
}

/// The status in the form of `git status --porcelain`.
fn porcelain(git: &Git) -> Vec<String> {
    let letter = |kind: &Option<String>| {
        kind.as_ref().map_or(" ".to_owned(), |kind| kind[..1].to_uppercase())
    };
    let paths = git.status(u32::MAX, &Deadline::distant()).unwrap().paths;
    let line = |it: &crate::wit::git::Pending| {
        let code = match it.unstaged.as_deref() {
            Some("untracked") => "??".to_owned(),
            Some("conflicted") => "UU".to_owned(),
            _ => letter(&it.staged) + &letter(&it.unstaged),
        };
        format!(
            "{code} {}{}",
            it.old_path.as_ref().map_or(String::new(), |old| format!("{old} -> ")),
            it.path
        )
    };
    paths.iter().map(line).collect()
}
