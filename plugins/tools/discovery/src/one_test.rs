//! The command that runs one test, or one file of tests.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::syntax::{self, Definition, Request};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Report, Result, Status};
use sleuth_test_runners::{Repository, Test, plan};
use sleuth_text::prose::{count, table};
use sleuth_text::scan::escaped;

use crate::survey::Survey;

const MOST_FILES: usize = 60;
const MOST_DEFINITIONS: u32 = 20_000;
const SHOWN: usize = 10;

/// With neither a name nor a file, it shows the command for one of the project's tests.
pub fn report(survey: &Survey, name: Option<&str>, file: Option<&str>) -> Result<Report> {
    let by_name = |name: &str| {
        survey.here().iter().find(|path| *path == name || path.ends_with(&format!("/{name}")))
    };
    let file = file.or(name.and_then(by_name).map(String::as_str));
    let name = name.filter(|name| by_name(name).is_none());
    let found = match (name, file) {
        (None, Some(file)) => vec![(Test::file(file), Citation::file(file))],
        _ => tests(survey, name, file)?,
    };
    let project = Repository::default();
    let command = |(test, place): &(Test, Citation)| {
        let command = plan(std::slice::from_ref(test), &project).commands.pop()?.to_string();
        Some((place.clone().data("command", &*command), command))
    };
    let mut commands: Vec<_> =
        found.iter().filter_map(command).take(if name.is_some() { SHOWN } else { 1 }).collect();
    commands.dedup_by(|a, b| a.1 == b.1);
    let Some((place, best)) = commands.first() else {
        let headline = match (found.first(), name) {
            (Some((_, place)), _) => {
                format!("The test is at {}, but sleuth does not know its runner.", place.place())
            }
            (None, Some(name)) => format!("No test is named `{name}`."),
            (None, None) => "No test was found.".to_owned(),
        };
        let places = found.into_iter().take(1).map(|(_, place)| place);
        return Ok(Report::new("no command")
            .status(Status::NotFound)
            .headline(headline)
            .results(places));
    };
    let headline = match (name, file, commands.len()) {
        (None, Some(file), _) => format!("To run the tests in {file}, use `{best}`."),
        (None, None, _) => {
            format!("Name the test to its runner. For the one at {}, use `{best}`.", place.place())
        }
        (Some(_), _, 1) => format!("To run only that test, use `{best}`."),
        (Some(name), ..) => {
            format!("{} match `{name}`. For the first, use `{best}`.", count(found.len(), "test"))
        }
    };
    let rows: Vec<_> =
        commands.iter().map(|(place, command)| vec![place.place(), command.clone()]).collect();
    let more = if name.is_some() { found.len().saturating_sub(SHOWN) } else { 0 };
    Ok(Report::new(count(commands.len(), "command"))
        .headline(headline)
        .text(table(&rows) + &if more > 0 { format!("\n… and {more} more") } else { String::new() })
        .results(commands.into_iter().map(|(place, _)| place))
        .confidence(0.85))
}

/// The tests of just this name or, failing that, those whose name holds it.
fn tests(survey: &Survey, name: Option<&str>, file: Option<&str>) -> Result<Vec<(Test, Citation)>> {
    let written = name.unwrap_or_default();
    let mut parts: Vec<_> = if written.contains(' ') {
        vec![written]
    } else {
        written.split(['.', ':', '#']).filter(|it| !it.is_empty()).collect()
    };
    let last = parts.pop().unwrap_or_default();
    let mut scope = Scope::globs(paths::source_extensions().map(|it| format!("*.{it}")));
    scope
        .paths
        .extend(file.or(Some(&*survey.folder).filter(|it| !it.is_empty())).map(str::to_owned));
    let pattern = if name.is_some() {
        escaped(last).replace('\'', r"\\?'")
    } else {
        r"(?i)test|\bit\b".to_owned()
    };
    let mut files: Vec<_> = search::grep(&Pattern::regex(pattern), &scope, 1, 20_000)?
        .hits
        .into_iter()
        .map(|hit| hit.path)
        .collect();
    files.sort_by_cached_key(|path| {
        (paths::role(path) != Role::Test, !parts.iter().any(|part| path.contains(part)))
    });
    files.truncate(if name.is_some() { MOST_FILES } else { SHOWN });
    let outlines = syntax::outlines(&files, &Request::definitions(), MOST_DEFINITIONS)?;
    let mut found: Vec<(&str, &Definition)> = Vec::new();
    for outline in &outlines {
        let is_test = |it: &&Definition| {
            let holds_tests = || {
                outline
                    .definitions
                    .iter()
                    .any(|inner| inner.is("test") && inner.container.as_ref() == Some(&it.name))
            };
            let is_class = it.kind == "class" && it.name == last && holds_tests();
            is_class
                || it.is("test")
                    && matches!(&*it.kind, "function" | "method")
                    && it.name.replace('\\', "").contains(last)
        };
        let is_within = |it: &&Definition| {
            parts.iter().all(|part| {
                outline.path.contains(part)
                    || it.container.as_ref().is_some_and(|it| it.contains(part))
            })
        };
        found.extend(
            outline
                .definitions
                .iter()
                .filter(is_test)
                .filter(is_within)
                .map(|it| (&*outline.path, it)),
        );
    }
    if found.iter().any(|(_, it)| it.name.trim_matches('`') == last) {
        found.retain(|(_, it)| it.name.trim_matches('`') == last);
    }
    let cite = |(path, it): (&str, &Definition)| {
        // The runners of compiled languages select a class by its file.
        let test = if it.kind == "class" && !path.ends_with(".py") {
            Test::file(path)
        } else {
            Test::defined(path, it)
        };
        (test, Citation::line(path, it.line).symbol(it.qualified_name()))
    };
    Ok(found.into_iter().map(cite).collect())
}
