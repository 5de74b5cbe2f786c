//! What a shell command, or the name of a script, is for.

use sleuth_paths as paths;
use sleuth_text::scan::is_among;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    Build,
    Test,
    Lint,
    Run,
}

const TEST_RUNNERS: &str = "pytest tox nox ctest rspec phpunit pest jest vitest mocha nextest unittest runtests.py bats busted";
const LINTERS: &str = "ruff flake8 pylint mypy pyright black isort eslint prettier biome xo stylelint \
    golangci-lint gofmt staticcheck rubocop standardrb phpstan psalm php-cs-fixer phpcs pint shellcheck \
    clang-format clang-tidy ktlint swiftlint pre-commit luacheck stylua clippy rustfmt credo";
const SERVERS: &str = "uvicorn gunicorn";
const BUILD_TOOLS: &str = "cargo npm pnpm yarn bun deno go make cmake meson ninja mvn mvnw gradle gradlew \
    sbt mill dotnet swift mix bundle rake rails composer just task bazel zig pip pip3 uv poetry pdm hatch \
    python python3 npx docker docker-compose configure flask fastapi php dart flutter coverage";

impl Task {
    pub const ALL: [Self; 4] = [Self::Build, Self::Test, Self::Lint, Self::Run];

    pub fn doing(self) -> &'static str {
        match self {
            Self::Build => "build it",
            Self::Test => "run the tests",
            Self::Lint => "lint it",
            Self::Run => "run it",
        }
    }

    /// Of a script, a target or a subcommand, by the first word of its name.
    pub fn of_name(name: &str) -> Option<Self> {
        let of_word = |word: &str| {
            let lists = [
                (Self::Test, "test tests spec"),
                (
                    Self::Lint,
                    "lint format fmt style typecheck typing vet analyze checkstyle spotless",
                ),
                (Self::Build, "build compile assemble"),
                (Self::Run, "start dev serve server runserver"),
            ];
            lists.iter().find(|(_, names)| is_among(word, names)).map(|&(task, _)| task)
        };
        let words = sleuth_text::words::split(name);
        let is_linter = words.iter().any(|word| is_among(word, LINTERS) || word == "lint");
        if is_linter { Some(Self::Lint) } else { of_word(words.first()?) }
    }

    pub fn of_command(command: &str) -> Option<Self> {
        let words = significant(command);
        let program = *words.first()?;
        let is_prose = command.ends_with([':', ','])
            || command.ends_with('.') && !command.ends_with("..") && !command.ends_with(" .");
        let has = |wanted: &str| words.iter().any(|word| is_among(word, wanted));
        if is_prose
            || has("is the sure a to and or --version --help version publish upload release login")
        {
            return None;
        }
        let is_script = command
            .trim_start_matches("bash ")
            .trim_start_matches("sh ")
            .split(' ')
            .next()
            .is_some_and(|it| it.contains('/') && !it.contains(':'));
        if !is_among(program, BUILD_TOOLS) {
            let lists = [(Self::Test, TEST_RUNNERS), (Self::Lint, LINTERS), (Self::Run, SERVERS)];
            return match lists.iter().find(|(_, names)| is_among(program, names)) {
                _ if has("install autoupdate") => None,
                Some((Self::Test, _))
                    if words.iter().any(|it| Self::of_name(it) == Some(Self::Lint)) =>
                {
                    Some(Self::Lint)
                }
                Some(&(task, _)) => Some(task),
                None if is_script && program.ends_with(".sh")
                    || is_script && words.len() == 1 && !program.contains('.') =>
                {
                    Self::of_name(paths::stem(program))
                }
                None => None,
            };
        }
        if has("install add get require") && !is_among(program, "mvn mvnw") {
            // With a package's name after it, it fetches something else.
            let is_local = |word: &&str| {
                word.starts_with(['-', '.'])
                    || word.starts_with("requirements")
                    || word.contains(".[")
            };
            return (words.len() == 2 && program != "make" || words.last().is_some_and(is_local))
                .then_some(Self::Build);
        }
        let named = words[1..]
            .iter()
            .filter(|it| !it.starts_with('-') && !it.contains('.'))
            .find_map(|it| Self::of_name(it));
        match named {
            Some(Self::Lint) => named,
            _ if has(TEST_RUNNERS)
                || words == ["make", "check"]
                || has("verify")
                || has("check") && program.starts_with("gradle") =>
            {
                Some(Self::Test)
            }
            _ if program.starts_with("docker") => has("up").then_some(Self::Run),
            Some(_) => named,
            None if has("--build package sync configure cmake ci install") || words == ["make"] => {
                Some(Self::Build)
            }
            None => {
                let runs = has("run")
                    && is_among(
                        program,
                        "cargo go dotnet swift make just flask flutter gradle gradlew",
                    );
                (runs || has("bootRun spring-boot:run phx.server") || has(SERVERS))
                    .then_some(Self::Run)
            }
        }
    }
}

/// The first few words, without the variables that are set and the folders of programs.
fn significant(command: &str) -> Vec<&str> {
    let words = command
        .split_whitespace()
        .skip_while(|word| word.contains('=') || is_among(word, "sudo time bash sh env"));
    words.take_while(|word| !is_among(word, "| > --")).map(paths::name).take(7).collect()
}

/// Whether it does a part of its task, a special case of it, or cannot be typed as it stands.
pub fn is_variant(command: &str) -> bool {
    let special = "watch fix bench benchmark benchmarks coverage cov e2e docs doc wasm miri fuzz nightly debug update examples example";
    is_among(command.split(' ').next().unwrap_or_default(), "vitest jest mocha eslint prettier")
        || command.contains(['$', '<', '{', '…'])
        || command.contains("path/to")
        || command.split(' ').any(|word| word.contains(':') && !word.ends_with(":run"))
        || sleuth_text::words::split(command).iter().any(|word| is_among(word, special))
}

/// Whether it only fetches what a build needs.
pub fn only_installs(command: &str) -> bool {
    !command.contains("mvn")
        && command.split_whitespace().any(|word| is_among(word, "install ci sync"))
}

/// Whether it deals with layout alone, where a linter finds faults too.
pub fn only_formats(command: &str) -> bool {
    command.split_whitespace().any(|word| is_among(word, "fmt format gofmt"))
}

#[cfg(test)]
mod tests {
    use super::Task::{self, *};

    #[test]
    fn commands_are_told_apart() {
        for (command, task) in [
            ("RUST_LOG=1 cargo test --all", Some(Test)),
            ("cargo clippy --tests", Some(Lint)),
            ("uv run --locked tox run -e style", Some(Lint)),
            ("pnpm run test:unit", Some(Test)),
            ("./scripts/lint.sh", Some(Lint)),
            ("./mvnw spring-boot:run", Some(Run)),
            ("go build ./cmd/test", Some(Build)),
            ("pip install pytest", None),
            ("make sure the tests pass", None),
        ] {
            assert_eq!(Task::of_command(command), task, "{command}");
        }
    }
}
