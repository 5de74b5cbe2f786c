//! The commands that a project's files imply, where nothing spells them out.

use sleuth_paths as paths;
use sleuth_paths::joined;
use sleuth_sdk::Citation;

use super::Task::{self, Build, Lint, Run, Test};
use super::{Command, Origin};
use crate::survey::{self, Survey};

/// How a file's path ends, a text that it must hold, and the command that follows from that.
const CONVENTIONS: &[(&str, &str, Task, &str)] = &[
    ("Cargo.toml", "", Build, "cargo build"),
    ("Cargo.toml", "[workspace]", Test, "cargo test --workspace"),
    ("Cargo.toml", "[package]", Test, "cargo test"),
    ("Cargo.toml", "", Lint, "cargo clippy"),
    ("src/main.rs", "", Run, "cargo run"),
    ("go.mod", "", Build, "go build ./..."),
    ("go.mod", "", Test, "go test ./..."),
    ("go.mod", "", Lint, "go vet ./..."),
    ("main.go", "func main(", Run, "go run ."),
    (".golangci.yml", "", Lint, "golangci-lint run"),
    (".golangci.yaml", "", Lint, "golangci-lint run"),
    ("uv.lock", "", Build, "uv sync"),
    ("poetry.lock", "", Build, "poetry install"),
    ("pyproject.toml", "[build-system]", Build, "pip install ."),
    ("setup.py", "", Build, "pip install ."),
    ("requirements.txt", "", Build, "pip install -r requirements.txt"),
    ("pyproject.toml", "[tool.pytest", Test, "pytest"),
    ("pytest.ini", "", Test, "pytest"),
    ("setup.cfg", "pytest]", Test, "pytest"),
    ("tox.ini", "[pytest]", Test, "pytest"),
    ("tox.ini", "[testenv]", Test, "tox"),
    ("tests/runtests.py", "", Test, "python tests/runtests.py"),
    ("manage.py", "django", Test, "python manage.py test"),
    ("manage.py", "django", Run, "python manage.py runserver"),
    (".pre-commit-config.yaml", "", Lint, "pre-commit run --all-files"),
    ("pyproject.toml", "[tool.ruff", Lint, "ruff check"),
    ("pom.xml", "", Build, "mvn package"),
    ("pom.xml", "", Test, "mvn test"),
    ("build.gradle", "", Build, "gradle build"),
    ("build.gradle", "", Test, "gradle test"),
    ("build.gradle.kts", "", Build, "gradle build"),
    ("build.gradle.kts", "", Test, "gradle test"),
    ("build.sbt", "", Build, "sbt compile"),
    ("build.sbt", "", Test, "sbt test"),
    (".sln", "", Build, "dotnet build"),
    (".sln", "", Test, "dotnet test"),
    (".csproj", "", Build, "dotnet build"),
    (".csproj", "Test.Sdk", Test, "dotnet test"),
    ("mix.exs", "", Build, "mix compile"),
    ("mix.exs", "", Test, "mix test"),
    ("Package.swift", "", Build, "swift build"),
    ("Package.swift", "testTarget", Test, "swift test"),
    ("Gemfile", "", Build, "bundle install"),
    (".rspec", "", Test, "bundle exec rspec"),
    (".rubocop.yml", "", Lint, "bundle exec rubocop"),
    ("bin/rails", "", Run, "bin/rails server"),
    ("composer.json", "", Build, "composer install"),
    ("composer.json", "phpunit/phpunit", Test, "vendor/bin/phpunit"),
    ("artisan", "", Run, "php artisan serve"),
    ("meson.build", "", Build, "meson setup build && meson compile -C build"),
    ("meson.build", "", Test, "meson test -C build"),
    ("CMakeLists.txt", "", Build, "cmake -B build && cmake --build build"),
    ("CMakeLists.txt", "enable_testing", Test, "ctest --test-dir build"),
];

pub fn implied(survey: &Survey, folder: &str) -> Vec<Command> {
    let files: Vec<_> = survey.directly_in(folder).collect();
    let command = |&(ending, needed, task, text): &(&str, &str, Task, &str)| {
        let by_extension =
            files.iter().find(|it| paths::extension(it) == &ending[1..] && ending.starts_with('.'));
        let path = by_extension.map_or(joined(folder, ending), |it| it.to_string());
        if !survey.has(&path) {
            return None;
        }
        let source = match needed {
            "" => Citation::file(&path),
            _ => Citation::line(
                &path,
                survey::lines(&path).into_iter().find(|(_, line)| line.contains(needed))?.0,
            ),
        };
        let (text, folder) = wrapped(survey, text, folder);
        Some(Command::new(&text, folder, task, Origin::Implied, source))
    };
    CONVENTIONS.iter().filter_map(command).collect()
}

/// The command through the project's own wrapper or environment, and the folder to run that in.
fn wrapped<'a>(survey: &Survey, text: &str, folder: &'a str) -> (String, &'a str) {
    let (program, rest) = text.split_once(' ').unwrap_or((text, ""));
    let at_root = |name: &str| survey.has(name) && !survey.has(&joined(folder, name));
    let here = |name: &str| survey.has(&joined(folder, name));
    let module = sleuth_test_runners::quoted(folder);
    match program {
        "gradle" if at_root("gradlew") => (format!("./gradlew -p {module} {rest}"), ""),
        "gradle" if here("gradlew") => (format!("./gradlew {rest}"), folder),
        "mvn" if here("mvnw") => (format!("./mvnw {rest}"), folder),
        "mvn" if !folder.is_empty() && survey.has("pom.xml") => (
            format!(
                "{} {rest} -pl {module} -am",
                if survey.has("mvnw") { "./mvnw" } else { "mvn" }
            ),
            "",
        ),
        "pytest" | "ruff" if here("uv.lock") || survey.has("uv.lock") => {
            (format!("uv run {text}"), folder)
        }
        "pytest" | "ruff" if here("poetry.lock") => (format!("poetry run {text}"), folder),
        _ => (text.to_owned(), folder),
    }
}
