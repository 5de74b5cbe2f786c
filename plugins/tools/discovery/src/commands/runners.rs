//! The scripts and targets that task runners declare.

use sleuth_manifests::line_of;
use sleuth_paths as paths;
use sleuth_sdk::{Citation, Value};
use sleuth_test_runners::{Repository, package_manager, quoted};
use sleuth_text::scan::indentation;
use sleuth_text::scan::{first_word, is_among};

use super::{Command, Origin, Task};
use crate::survey::{self, Survey};

/// A name, its line, and what it runs.
type Script = (String, u32, String);

pub fn declared(survey: &Survey, folder: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    for path in survey.directly_in(folder) {
        let (runner, scripts) = match paths::name(path) {
            "package.json" => (
                format!("{} run", package_manager(path, &Repository::default())),
                json_scripts(path),
            ),
            "composer.json" => ("composer run".to_owned(), json_scripts(path)),
            "deno.json" => ("deno task".to_owned(), json_scripts(path)),
            "Makefile" | "GNUmakefile" | "makefile" => ("make".to_owned(), targets(path, 0)),
            "justfile" | "Justfile" | ".justfile" => ("just".to_owned(), targets(path, 0)),
            "Taskfile.yml" | "Taskfile.yaml" => ("task".to_owned(), targets(path, 2)),
            "Rakefile" => (
                "bundle exec rake".to_owned(),
                named(path, &["task :", "task ", "TestTask.new(:", "RakeTask.new(:"]),
            ),
            "noxfile.py" => ("nox -s".to_owned(), named(path, &["def "])),
            "tox.ini" => ("tox -e".to_owned(), named(path, &["[testenv:"])),
            "pyproject.toml" => ("tox -e".to_owned(), named(path, &["[tool.tox.env."])),
            _ => continue,
        };
        for (name, line, script) in scripts {
            let special = match (&*runner, &*name) {
                ("make", "all") => Some(Task::Build),
                (_, "run") => Some(Task::Run),
                (_, "check") => {
                    Task::of_command(&script).or((runner == "make").then_some(Task::Test))
                }
                _ => None,
            };
            let Some(task) = special.or(Task::of_name(&name)) else { continue };
            if script.contains("no test specified") {
                continue;
            }
            // These names are commands of some package manager's own.
            let is_direct = match first_word(&runner) {
                "npm" => is_among(&name, "test start"),
                "pnpm" | "yarn" => !is_among(&name, "check run server"),
                _ => false,
            };
            let text = format!(
                "{} {}",
                if is_direct { first_word(&runner) } else { &runner },
                quoted(&name)
            );
            let mut command =
                Command::new(&text, folder, task, Origin::Declared, Citation::line(path, line));
            command.is_variant |= name.contains([':', '-', '_']);
            command.script = Some(script).filter(|script| !script.is_empty());
            commands.push(command);
        }
    }
    for path in ["scripts", "script"].iter().flat_map(|it| survey.below(&paths::joined(folder, it)))
    {
        let (name, text) = (paths::stem(path), paths::relative(path, folder));
        let is_shell = paths::depth(text) == 1
            && matches!(paths::extension(path), "sh" | "")
            && first_word(name) == name;
        if is_shell && let Some(task) = Task::of_name(name) {
            let text =
                if path.ends_with(".sh") { format!("bash {}", quoted(text)) } else { quoted(text) };
            let mut command =
                Command::new(&text, folder, task, Origin::Declared, Citation::file(path));
            command.is_variant |= name.contains('_');
            commands.push(command);
        }
    }
    commands
}

fn json_scripts(path: &str) -> Vec<Script> {
    let text = survey::text(path);
    let manifest: Value = text.parse().unwrap_or_default();
    let table = if manifest["tasks"].is_object() { "tasks" } else { "scripts" };
    let script = |(name, body): (&String, &Value)| {
        (name.clone(), line_of(&text, &[table, name]), body.as_str().unwrap_or_default().to_owned())
    };
    let mut scripts: Vec<_> =
        manifest[table].as_object().into_iter().flatten().map(script).collect();
    scripts.sort_by_key(|&(_, line, _)| line);
    scripts
}

/// Names that stand before a colon at this indentation, with the first command below each.
fn targets(path: &str, depth: usize) -> Vec<Script> {
    let lines = survey::lines(path);
    let target = |(at, (number, line)): (usize, &(u32, String))| {
        let (head, rest) =
            line.trim().split_once(": ").or(line.trim().strip_suffix(':').map(|it| (it, "")))?;
        let name = head.split_whitespace().next()?.trim_start_matches('@');
        if indentation(line) != depth
            || line.contains(":=")
            || name.contains(['%', '$', '.', '/', '#'])
            || rest.contains('=')
        {
            return None;
        }
        let body = lines[at + 1..]
            .iter()
            .map(|(_, line)| line)
            .take_while(|line| indentation(line) > depth);
        let body = body.map(|line| line.trim().trim_start_matches(['@', '-', ' ']));
        let steps: Vec<_> = body
            .filter(|it| !is_among(first_word(it), "echo desc cmds") && !it.starts_with('#'))
            .collect();
        let needs = rest.split('#').next().unwrap_or_default().trim();
        let script = [needs]
            .into_iter()
            .filter(|it| !it.is_empty())
            .chain(steps)
            .collect::<Vec<_>>()
            .join("; ");
        Some((name.to_owned(), *number, script))
    };
    lines.iter().enumerate().filter_map(target).collect()
}

/// Names that follow one of these openings.
fn named(path: &str, openings: &[&str]) -> Vec<Script> {
    let script = |(number, line): (u32, String)| {
        if indentation(&line) > 0 || line.starts_with('#') {
            return None;
        }
        let (_, rest) = openings.iter().find_map(|it| line.split_once(it))?;
        let name = rest.split([']', '(', ')', ' ', ':', ',']).next()?;
        Some((name.to_owned(), number, String::new()))
    };
    survey::lines(path).into_iter().filter_map(script).collect()
}
