//! The commands that build, test and run a project: as documented, as declared, and as CI runs them.

use sleuth_heuristics::manifests::entry;
use sleuth_heuristics::paths;
use sleuth_heuristics::prose::shortened;
use sleuth_sdk::Citation;

use crate::survey::{self, Fact, Survey};
use crate::{manifests, readme};

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Build,
    Test,
    Run,
}

const TEST_RUNNERS: &[&str] = &[
    "pytest",
    "tox",
    "nox",
    "ctest",
    "rspec",
    "phpunit",
    "jest",
    "vitest",
    "mocha",
    "nextest",
    "unittest",
    "runtests.py",
];
const BUILD_TOOLS: &[&str] = &[
    "cargo",
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "deno",
    "go",
    "make",
    "cmake",
    "meson",
    "mvn",
    "mvnw",
    "gradle",
    "gradlew",
    "sbt",
    "dotnet",
    "swift",
    "mix",
    "bundle",
    "rake",
    "composer",
    "just",
    "bazel",
    "zig",
    "pip",
    "uv",
    "poetry",
    "python",
    "python3",
    "npx",
    "docker",
    "configure",
];
/// What a manifest implies: the end of its name, and the commands to build and to test.
const CONVENTIONS: &[(&str, &str, &str)] = &[
    ("Cargo.toml", "cargo build", "cargo test"),
    ("go.mod", "go build ./...", "go test ./..."),
    ("pyproject.toml", "pip install .", ""),
    ("setup.py", "pip install .", ""),
    ("pom.xml", "mvn package", "mvn test"),
    ("build.gradle", "gradle build", "gradle test"),
    ("build.gradle.kts", "gradle build", "gradle test"),
    ("build.sbt", "sbt compile", "sbt test"),
    (".csproj", "dotnet build", "dotnet test"),
    ("mix.exs", "mix compile", "mix test"),
    ("Package.swift", "swift build", "swift test"),
    ("Gemfile", "bundle install", ""),
    ("composer.json", "composer install", ""),
    ("meson.build", "meson setup build && meson compile -C build", "meson test -C build"),
    ("CMakeLists.txt", "cmake -B build && cmake --build build", ""),
];

/// Most trustworthy first.
pub fn find(survey: &Survey, task: Task) -> Vec<Fact> {
    let guides = survey.shallowest(|path| {
        ["contributing", "development", "hacking"]
            .contains(&paths::stem(path).to_lowercase().as_str())
    });
    let ci = survey.paths.iter().map(String::as_str).filter(|path| crate::ci::is_definition(path));
    let documented =
        readme::path(survey).into_iter().chain(guides).flat_map(|path| written_in(path, task));
    let all = documented
        .chain(declared(survey, task))
        .chain(ci.take(10).flat_map(|path| written_in(path, task)))
        .chain(implied(survey, task));
    let mut distinct: Vec<Fact> = Vec::new();
    for command in all {
        if distinct.iter().all(|known| known.text != command.text) {
            distinct.push(command);
        }
    }
    distinct
}

fn written_in(path: &str, task: Task) -> Vec<Fact> {
    let command = |(number, line): &(u32, String)| {
        let bare = line
            .trim()
            .trim_start_matches("- ")
            .trim_start_matches("run:")
            .trim_start_matches(['$', ' ']);
        let quoted = line
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|quoted| quoted.contains(' ') || TEST_RUNNERS.contains(quoted));
        let candidates =
            std::iter::once(bare.split(" #").next().unwrap_or(bare).trim()).chain(quoted);
        candidates
            .into_iter()
            .find(|text| task_of(text) == Some(task))
            .map(|text| Fact::new(shortened(text, 70), path, *number))
    };
    survey::lines(path).iter().filter_map(command).collect()
}

fn task_of(command: &str) -> Option<Task> {
    let words: Vec<_> = command.split_whitespace().map(paths::name).take(5).collect();
    let program = *words.first()?;
    let is_prose = command.ends_with([':', ','])
        || (command.ends_with('.') && !command.ends_with("..") && !command.ends_with(" ."));
    if is_prose || words.iter().any(|word| ["is", "the", "sure", "a", "to"].contains(word)) {
        return None;
    }
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    if !BUILD_TOOLS.contains(&program) {
        TEST_RUNNERS.contains(&program).then_some(Task::Test)
    } else if has(&["install", "add", "get", "require"]) {
        // With a package's name after it, it fetches something else.
        let is_local = |word: &&str| {
            word.starts_with(['-', '.']) || word.starts_with("requirements") || word.contains(".[")
        };
        (words.len() == 2 || words.last().is_some_and(is_local)).then_some(Task::Build)
    } else if has(TEST_RUNNERS) || has(&["test", "tests"]) || words == ["make", "check"] {
        Some(Task::Test)
    } else if has(&["build", "--build", "compile", "package", "sync", "configure", "cmake"])
        || words == ["make"]
    {
        Some(Task::Build)
    } else {
        (has(&["start", "dev", "serve", "up", "runserver"])
            || (has(&["run"]) && has(&["cargo", "go", "dotnet", "swift", "make"])))
        .then_some(Task::Run)
    }
}

/// Scripts in `package.json`, targets in a Makefile, and a test runner's settings.
fn declared(survey: &Survey, task: Task) -> Vec<Fact> {
    let names: &[&str] = match task {
        Task::Build => &["build", "all"],
        Task::Test => &["test", "check"],
        Task::Run => &["start", "dev", "run"],
    };
    let npm = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn")]
        .iter()
        .find(|(lock, _)| survey.has(lock))
        .map_or("npm", |&(_, name)| name);
    let mut commands = Vec::new();
    for (path, runner) in [
        ("package.json", format!("{npm} run")),
        ("Makefile", "make".into()),
        ("justfile", "just".into()),
    ] {
        for (number, line) in survey::lines(path) {
            let is_entry = if path == "package.json" {
                line.trim_end_matches(',').ends_with('"')
            } else {
                !line.starts_with([' ', '\t'])
            };
            if let Some((name, _)) = entry(&line)
                .filter(|(name, _)| is_entry && name.split(':').any(|part| names.contains(&part)))
            {
                commands.push(Fact::new(format!("{runner} {name}"), path, number));
            }
        }
    }
    // `test` comes before `test:unit`, and needs no `run`.
    commands.sort_by_key(|command| command.text.contains(':'));
    for command in commands.iter_mut().filter(|command| command.text.ends_with("run test")) {
        command.text = command.text.replace("run test", "test");
    }
    for path in ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"]
        .into_iter()
        .filter(|_| task == Task::Test)
    {
        let section = survey::lines(path)
            .into_iter()
            .find(|(_, line)| line.starts_with('[') && line.contains("pytest"));
        commands.extend(section.map(|(number, _)| Fact::new("pytest", path, number)));
    }
    commands
}

fn implied(survey: &Survey, task: Task) -> Vec<Fact> {
    let command = |path: &str| {
        let &(_, build, test) = CONVENTIONS.iter().find(|(name, ..)| path.ends_with(name))?;
        let lacks_tests =
            path.ends_with("Package.swift") && !survey::text(path).contains("testTarget");
        let text = match task {
            Task::Build => build,
            Task::Test if lacks_tests => "",
            Task::Test => test,
            Task::Run if build == "cargo build" && survey.has("src/main.rs") => "cargo run",
            Task::Run => "",
        };
        (!text.is_empty()).then(|| Fact { text: text.to_owned(), source: Citation::file(path) })
    };
    manifests::all(survey).into_iter().filter_map(command).collect()
}
