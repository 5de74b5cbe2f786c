//! The commands that build, test, lint and run a project: as CI runs them, as its task runners
//! declare them, as its documents give them, and as its manifests imply.

mod conventions;
mod runners;
mod task;
mod written;

use sleuth_paths as paths;
use sleuth_paths::relative;
use sleuth_sdk::{Citation, Report};
use sleuth_test_runners::quoted;
use sleuth_text::prose::{count, shortened, table};
use sleuth_text::scan::is_among;

pub use self::task::Task;
use crate::survey::{Survey, tally};

const SHOWN: usize = 7;
/// How many packages are asked for their commands when the root has none.
const MOST_MEMBERS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Declared,
    Documented,
    Ci,
    Implied,
}

#[derive(Clone)]
pub struct Command {
    /// For a shell at the repository's root.
    pub text: String,
    pub task: Task,
    pub origin: Origin,
    pub source: Citation,
    /// What a task runner does for it.
    pub script: Option<String>,
    /// It does only a part of the task, or needs values that only CI has.
    pub is_variant: bool,
    /// The folder that it is run in.
    pub folder: String,
}

impl Command {
    fn new(text: &str, folder: &str, task: Task, origin: Origin, source: Citation) -> Self {
        let is_variant = task::is_variant(text);
        let text = if folder.is_empty() {
            text.to_owned()
        } else {
            format!("cd {} && {text}", quoted(folder))
        };
        Self { text, task, origin, source, script: None, is_variant, folder: folder.to_owned() }
    }

    /// The words that tell it from another command, whatever its options.
    fn base_command(&self) -> Vec<&str> {
        let words =
            self.text.split_whitespace().take_while(|word| !word.starts_with('-') || *word == "-m");
        words.filter(|word| *word != "run" && !word.contains('=')).collect()
    }
}

/// Every command for the folder that is asked about.
pub fn gather(survey: &Survey) -> Vec<Command> {
    // A folder that is no package has the commands of the package around it.
    let around = survey
        .packages()
        .iter()
        .map(|it| it.folder())
        .filter(|it| paths::is_within(&survey.folder, it));
    let folder = if runners::declared(survey, &survey.folder).is_empty() {
        around.max_by_key(|it| it.len()).unwrap_or_default()
    } else {
        &survey.folder
    };
    let mut commands = written::documented(survey, folder);
    commands.extend(runners::declared(survey, folder));
    let name = survey.packages().iter().find(|it| it.folder() == folder).map(|it| it.name.as_str());
    commands.extend(written::in_ci(survey).into_iter().filter_map(|mut command| {
        let names_it = |word: &str| {
            Some(word) == name || paths::is_within(word.trim_start_matches("./"), folder)
        };
        command.is_variant |= command.folder != folder && folder.is_empty();
        let is_for_it = folder.is_empty()
            || paths::is_within(&command.folder, folder)
            || command.text.split([' ', '=']).any(names_it);
        is_for_it.then_some(command)
    }));
    commands.extend(conventions::implied(survey, folder));
    // A README also shows how to use the project's own command.
    let programs: Vec<_> =
        survey.packages().iter().flat_map(|it| &it.programs).map(|(name, _)| name).collect();
    commands.retain(|it| {
        it.origin != Origin::Documented
            || !programs.iter().any(|name| it.base_command().first() == Some(&name.as_str()))
    });
    // And how to work in another folder, such as a project that is made with this one.
    let declared: Vec<_> =
        runners::declared(survey, folder).into_iter().map(|it| it.text).collect();
    commands.retain(|it| it.origin != Origin::Documented || can_run_here(survey, it, &declared));
    for task in Task::ALL {
        if commands.iter().any(|it| it.task == task && !task::only_installs(&it.text)) {
            continue;
        }
        let members = crate::packages::members(survey)
            .take(MOST_MEMBERS)
            .map(|it| it.folder())
            .filter(|it| *it != folder);
        let mut others: Vec<_> = members
            .flat_map(|it| {
                [runners::declared(survey, it), conventions::implied(survey, it)].concat()
            })
            .collect();
        if !folder.is_empty() {
            others.extend(
                runners::declared(survey, "").into_iter().map(|command| narrowed(command, folder)),
            );
        }
        commands.extend(others.into_iter().filter(|command| command.task == task));
    }
    let languages = tally(
        survey
            .below(folder)
            .iter()
            .step_by(survey.paths.len() / 1000 + 1)
            .filter_map(|path| paths::language(path)),
    );
    let is_web =
        languages.first().is_none_or(|(it, _)| is_among(it, "JavaScript TypeScript Vue Svelte"));
    let variants: Vec<_> = commands
        .iter()
        .filter(|it| it.is_variant && it.origin == Origin::Declared)
        .cloned()
        .collect();
    let is_node =
        |it: &Command| it.text.split(' ').any(|word| is_among(word, "npm pnpm yarn bun npx"));
    let has_others =
        Task::ALL.map(|task| commands.iter().any(|it| it.task == task && !is_node(it)));
    for command in &mut commands {
        // In a project of another language, npm's scripts look after its assets.
        command.is_variant |= !is_web && is_node(command) && has_others[command.task as usize]
            || variants.iter().any(|it| it.base_command() == command.base_command());
    }
    commands
}

/// False if it names a script or a list of requirements that its folder lacks.
fn can_run_here(survey: &Survey, command: &Command, declared: &[String]) -> bool {
    if command.text.starts_with("cd ") {
        return true;
    }
    let words: Vec<_> = command.text.split_whitespace().collect();
    let is_declared = |script: &str| declared.iter().any(|it| it.ends_with(&format!(" {script}")));
    words.windows(2).all(|pair| match *pair {
        ["run", script] if is_among(words[0], "npm pnpm yarn") => is_declared(script),
        [runner, script @ ("start" | "test")] if is_among(runner, "npm pnpm yarn") => {
            is_declared(script) || script == "start" && survey.has("server.js")
        }
        ["-r", file] if file.ends_with(".txt") => survey.has(file.trim_start_matches("./")),
        _ => true,
    })
}

/// The root's command, with the folder as an argument if its runner takes one.
fn narrowed(mut command: Command, folder: &str) -> Command {
    let takes_path = |script: &String| {
        ["vitest", "jest"].contains(&script.split(' ').next().unwrap_or_default())
            && !script.contains('&')
    };
    if command.script.as_ref().is_some_and(takes_path) {
        let separator = if command.text.starts_with("npm ") { " --" } else { "" };
        command.text += &format!("{separator} {}", quoted(relative(folder, &command.folder)));
    } else {
        command.script = Some("for the whole repository".to_owned());
    }
    command
}

/// Best first. A command that several kinds of source agree on is the most trustworthy.
pub fn ranked(all: &[Command], task: Task) -> Vec<&Command> {
    let mut commands: Vec<_> = all.iter().filter(|command| command.task == task).collect();
    let worth = |command: &Command| {
        let agrees = |origin| {
            all.iter().any(|it| {
                it.origin == origin
                    && it.task == task
                    && it.base_command() == command.base_command()
            })
        };
        let weights =
            [(Origin::Documented, 4), (Origin::Declared, 4), (Origin::Ci, 3), (Origin::Implied, 2)];
        let worth: usize =
            weights.iter().filter(|(origin, _)| agrees(*origin)).map(|(_, weight)| weight).sum();
        (
            command.is_variant,
            task::only_installs(&command.text) || task::only_formats(&command.text),
            std::cmp::Reverse(worth),
            command.origin,
        )
    };
    commands.sort_by_cached_key(|command| worth(command));
    let mut seen = std::collections::BTreeSet::new();
    commands.retain(|command| seen.insert(&command.text));
    commands
}

pub fn report(survey: &Survey, task: Task) -> Report {
    let all = gather(survey);
    let mut commands = ranked(&all, task);
    let place =
        if survey.folder.is_empty() { String::new() } else { format!(" in {}", survey.label()) };
    let Some(&best) = commands.first() else {
        return Report::new("no commands").headline(format!(
            "No README, manifest, task runner or CI file says how to {}{place}.",
            task.doing()
        ));
    };
    // What CI runs is always among those shown.
    if let Some(at) =
        commands.iter().position(|it| it.origin == Origin::Ci).filter(|&at| at >= SHOWN)
    {
        commands.swap(at, SHOWN - 1);
    }
    let shown = &commands[..commands.len().min(SHOWN)];
    let mut results: Vec<_> =
        shown.iter().map(|it| it.source.clone().data("command", it.text.as_str())).collect();
    let mut rows = Vec::new();
    for command in shown {
        let same = || all.iter().filter(|it| it.text == command.text);
        let mut notes = Vec::from_iter(
            same().find_map(|it| it.script.as_ref()).map(|it| format!("→ {}", shortened(it, 70))),
        );
        match (command.origin, same().find(|it| it.origin == Origin::Ci)) {
            (Origin::Ci, _) => notes.push("(CI)".to_owned()),
            (_, Some(step)) => {
                notes.push(format!("(CI runs it: {})", step.source.place()));
                results.push(step.source.clone());
            }
            (Origin::Implied, None) => notes.push("(by convention)".to_owned()),
            _ => {}
        }
        rows.push(vec![command.text.clone(), command.source.place(), notes.join(" ")]);
    }
    let more = commands.len() - shown.len();
    Report::new(count(commands.len(), "command"))
        .headline(format!("To {}{place}, use `{}`.", task.doing(), best.text))
        .text(
            table(&rows)
                + &if more > 0 {
                    format!("\n… and {}", count(more, "more command"))
                } else {
                    String::new()
                },
        )
        .results(results)
        .confidence(if best.is_variant { 0.5 } else { 0.8 })
}
