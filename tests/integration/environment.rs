//! A repository and a home of a test's own, and the `sleuth` program run in them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Environment {
    folder: TempDir,
    pub root: PathBuf,
}

/// What a run printed, and how it ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let done = std::thread::scope(|scope| {
            // The program need not read it all.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Self {
            status: done.status.code().unwrap_or(-1),
            stdout: String::from_utf8(done.stdout).unwrap(),
            stderr: String::from_utf8(done.stderr).unwrap(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The tests share compiled plugins, or each would spend seconds compiling them.
pub fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

impl Environment {
    /// With an empty folder as the root.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("repository");
        fs::create_dir(&root).unwrap();
        Self { folder, root }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let environment = Self::new();
        files.iter().for_each(|(path, text)| environment.write(path, text));
        environment
    }

    /// With a copy of a folder below `tests/fixtures` as the root.
    pub fn fixture(name: &str) -> Self {
        let environment = Self::new();
        let fixture = checkout().join("tests/fixtures").join(name);
        for entry in
            ignore::WalkBuilder::new(&fixture).standard_filters(false).build().map(Result::unwrap)
        {
            if entry.path().is_file() {
                environment.write(
                    entry.path().strip_prefix(&fixture).unwrap(),
                    fs::read(entry.path()).unwrap(),
                );
            }
        }
        environment
    }

    /// A folder outside the root.
    pub fn home(&self) -> PathBuf {
        let home = self.folder.path().join("home");
        fs::create_dir_all(&home).unwrap();
        home
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[cfg(unix)]
    pub fn write_executable(&self, path: &str, text: &str) {
        self.write(path, text);
        fs::set_permissions(
            self.root.join(path),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }

    /// A program to run in the root, with nothing of the user's settings.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(&self.root).env("PATH", std::env::var_os("PATH").unwrap());
        command
            .env("HOME", self.home())
            .env("XDG_CACHE_HOME", shared_cache())
            .env("TZ", "UTC")
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    pub fn sleuth(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_sleuth"));
        command.args(arguments);
        command
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let identity = [
            "-c",
            "user.name=Tester",
            "-c",
            "user.email=tester@example.com",
            "-c",
            "init.defaultBranch=main",
        ];
        let run = Run::of(self.command("git").args(identity).args(arguments), b"");
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.sleuth(arguments), b"")
    }

    /// The session for a question to the default planner.
    pub fn ask(&self, question: &str) -> Value {
        self.run(&["--json", "ask", "--", question]).json()
    }

    /// The session for one tool call.
    pub fn tool(&self, name: &str, arguments: Value) -> Value {
        self.run(&["--json", "tool", name, &arguments.to_string()]).json()
    }
}

/// A session's results as `path:line`, or `path` for a whole file.
pub fn places(session: &Value) -> Vec<String> {
    let place = |result: &Value| match (
        result["path"].as_str().unwrap_or_default(),
        result["start_line"].as_u64(),
    ) {
        (path, Some(line)) => format!("{path}:{line}"),
        (path, None) => path.to_owned(),
    };
    session["results"]
        .as_array()
        .unwrap_or_else(|| panic!("no results: {session}"))
        .iter()
        .map(place)
        .collect()
}
