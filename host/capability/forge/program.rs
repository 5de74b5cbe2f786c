//! Runs `gh`: outside the repository, with no terminal, under a deadline and a cap on its output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::capability::secrets::Secrets;
use crate::capability::{Deadline, Error, Result, text};

const LARGEST_OUTPUT: u64 = 32 * 1024 * 1024;
/// The exit status by which `gh` asks for a login.
const NEEDS_LOGIN: i32 = 4;
/// These would point `gh` at a repository, or change the form of what it prints.
const UNSET: &[&str] =
    &["GH_REPO", "GIT_DIR", "GIT_WORK_TREE", "GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG", "DEBUG"];
/// `gh` offers these to hosts that the user never logged in to.
const TOKENS: &[&str] =
    &["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

pub(super) struct Gh {
    program: PathBuf,
    ssh: Option<PathBuf>,
    environment: Vec<(OsString, OsString)>,
}

impl Gh {
    /// Finds `gh` on the PATH of `environment`, leaving out folders that the repository controls.
    pub(super) fn find(root: &Path, mut environment: Vec<(OsString, OsString)>) -> Result<Self> {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let is_outside =
            |path: &Path| path.canonicalize().is_ok_and(|real| !real.starts_with(&root));
        let mut folders = Vec::new();
        if let Some((_, path)) =
            environment.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case("PATH"))
        {
            folders.extend(
                std::env::split_paths(path).filter(|it| it.is_absolute() && is_outside(it)),
            );
            // `gh` runs programs of its own, such as `git`.
            *path = std::env::join_paths(&folders).unwrap_or_default();
        }
        let find = |name: &str| {
            let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
            let mut candidates = folders.iter().map(|folder| folder.join(&name));
            candidates.find(|path| path.is_file() && is_outside(path))
        };
        let program = find("gh").ok_or_else(|| {
            Error::unavailable(
                "GitHub is read through the `gh` program, which is not installed; see https://cli.github.com",
            )
        })?;
        environment.retain(|(name, _)| !UNSET.iter().any(|unset| name == unset));
        Ok(Self { program, ssh: find("ssh"), environment })
    }

    /// Whether the user has named `host` to `gh`. This reads only `gh`'s own settings.
    pub(super) fn is_logged_in(&self, host: &str, deadline: &Deadline) -> Result<bool> {
        if self
            .environment
            .iter()
            .any(|(name, value)| name == "GH_HOST" && value.eq_ignore_ascii_case(host))
        {
            return Ok(true);
        }
        let mut command = self.command(&self.program, &["auth", "token", "--hostname", host]);
        for name in TOKENS {
            command.env_remove(name);
        }
        Ok(wait_for(command.stdout(Stdio::null()).stderr(Stdio::null()), &[], deadline)?.success())
    }

    /// The host that the user's SSH settings put behind an alias. `ssh -G` connects to nothing.
    pub(super) fn ssh_host_name(&self, alias: &str, deadline: &Deadline) -> Option<String> {
        let settings = self.output_of(self.ssh.as_ref()?, &["-G", alias], deadline).ok()?;
        let settings = String::from_utf8_lossy(&settings);
        settings.lines().find_map(|line| line.strip_prefix("hostname ")).map(str::to_owned)
    }

    pub(super) fn output(&self, arguments: &[&str], deadline: &Deadline) -> Result<Vec<u8>> {
        self.output_of(&self.program, arguments, deadline)
    }

    fn output_of(
        &self,
        program: &Path,
        arguments: &[&str],
        deadline: &Deadline,
    ) -> Result<Vec<u8>> {
        // Files, unlike pipes, need no thread to drain them while the deadline is watched.
        let (stdout, stderr) =
            (tempfile::tempfile().map_err(cannot_run)?, tempfile::tempfile().map_err(cannot_run)?);
        let mut command = self.command(program, arguments);
        command
            .stdout(stdout.try_clone().map_err(cannot_run)?)
            .stderr(stderr.try_clone().map_err(cannot_run)?);
        let status = wait_for(&mut command, &[&stdout, &stderr], deadline)?;
        if status.success() {
            read_back(stdout)
        } else {
            Err(explain(status.code(), &String::from_utf8_lossy(&read_back(stderr)?)))
        }
    }

    fn command(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::null())
            .env_clear()
            .envs(self.environment.iter().cloned());
        command.envs([
            ("GH_PROMPT_DISABLED", "1"),
            ("GH_NO_UPDATE_NOTIFIER", "1"),
            ("NO_COLOR", "1"),
        ]);
        command
    }
}

fn wait_for(command: &mut Command, outputs: &[&File], deadline: &Deadline) -> Result<ExitStatus> {
    deadline.check()?;
    // `gh` runs `git` in its current folder, which would obey the repository's configuration.
    let folder = tempfile::tempdir().map_err(cannot_run)?;
    command.current_dir(&folder).env("GIT_DIR", folder.path());
    let mut child = command.spawn().map_err(cannot_run)?;
    let is_too_large = |file: &&File| file.metadata().is_ok_and(|it| it.len() > LARGEST_OUTPUT);
    let error = loop {
        match child.try_wait() {
            Err(error) => break cannot_run(error),
            _ if outputs.iter().any(is_too_large) => {
                break Error::too_large("`gh` printed more than 32 MiB");
            }
            Ok(Some(status)) => return Ok(status),
            Ok(None) if deadline.is_cancelled() => break Error::stopped("cancelled"),
            Ok(None) if deadline.has_passed() => {
                break Error::stopped("GitHub did not answer in time");
            }
            Ok(None) => std::thread::sleep(Duration::from_millis(5)),
        }
    };
    // Either fails only if the child has already gone.
    let _ = child.kill();
    let _ = child.wait();
    Err(error)
}

fn read_back(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.take(LARGEST_OUTPUT).read_to_end(&mut bytes))
        .map_err(cannot_run)?;
    Ok(bytes)
}

fn cannot_run(error: std::io::Error) -> Error {
    Error::failed(format!("cannot run `gh`: {error}"))
}

/// Puts a failure of `gh` into plain words.
fn explain(status: Option<i32>, stderr: &str) -> Error {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
    let cause =
        stderr.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or("it gave no reason");
    let cause = Secrets::Hidden.mask(cause);
    let cause = text::clip_line(&cause, 0);
    if says(&["HTTP 401"]) {
        Error::unavailable("GitHub no longer accepts the login that `gh` has; run `gh auth login`")
    } else if status == Some(NEEDS_LOGIN) || says(&["gh auth login"]) {
        Error::unavailable("`gh` is not logged in to GitHub; run `gh auth login`")
    } else if says(&[
        "error connecting to",
        "dial tcp",
        "dial unix",
        "i/o timeout",
        "TLS handshake",
    ]) {
        Error::unavailable("GitHub cannot be reached; check the network connection")
    } else if says(&["HTTP 404", "Could not resolve to"]) {
        Error::not_found(format!("GitHub has no such thing, or this login may not see it: {cause}"))
    } else {
        Error::failed(format!("`gh` failed: {cause}"))
    }
}
