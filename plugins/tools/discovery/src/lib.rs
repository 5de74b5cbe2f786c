//! `discovery`: what a repository is, from its README, manifests and CI files.

mod commands;
mod descriptor;
mod layout;
mod licence;
mod manifests;
mod readme;
mod survey;

use sleuth_heuristics::prose::{count, list};
use sleuth_sdk::{Citation, Descriptor, Report, Result, Status, Tool};

use crate::commands::Task;
use crate::survey::{Fact, Survey};

const COMMANDS_SHOWN: usize = 5;

struct Discovery;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// What to tell: `overview` unless given.
    topic: Option<Topic>,
}

#[derive(Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Topic {
    Overview,
    Build,
    Test,
    Run,
    EntryPoints,
    Dependencies,
    #[serde(alias = "licence")]
    License,
}

impl Tool for Discovery {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let survey = Survey::take()?;
        if survey.paths.is_empty() {
            return Ok(Report::new("no files").headline("This folder holds no files."));
        }
        Ok(match arguments.topic.unwrap_or(Topic::Overview) {
            Topic::Overview => overview(&survey),
            Topic::Build => how_to(&survey, Task::Build, "build it"),
            Topic::Test => how_to(&survey, Task::Test, "run the tests"),
            Topic::Run => how_to(&survey, Task::Run, "run it"),
            Topic::EntryPoints => entry_points(&survey),
            Topic::Dependencies => manifests::dependencies(&survey),
            Topic::License => licence::report(&survey),
        })
    }
}

fn overview(survey: &Survey) -> Report {
    let purpose = manifests::field(survey, "description").or_else(|| readme::purpose(survey));
    let name =
        manifests::field(survey, "name").map(|name| name.text).or_else(|| readme::title(survey));
    let name = name.unwrap_or_else(|| "This repository".to_owned());
    let languages = layout::languages(survey);
    let headline = match &purpose {
        Some(purpose) if purpose.text.to_lowercase().starts_with(&name.to_lowercase()) => {
            purpose.text.clone()
        }
        Some(purpose) => format!("{name}: {}", purpose.text),
        None => format!(
            "{name} has {}, and no README or manifest that says what it is for.",
            count(survey.paths.len(), "file")
        ),
    };
    let mut rows = vec![
        ("Languages", languages.join(", ")),
        ("Layout", layout::folders(survey).join("\n              ")),
    ];
    let mut results: Vec<_> = readme::path(survey)
        .map(Citation::file)
        .into_iter()
        .chain(purpose.map(|purpose| purpose.source))
        .collect();
    let entries: Vec<_> = layout::entry_points(survey).into_iter().take(3).collect();
    rows.push((
        "Entry points",
        entries.iter().map(|entry| entry.source.place()).collect::<Vec<_>>().join(", "),
    ));
    results.extend(entries.into_iter().map(|entry| entry.source));
    for (label, task) in [("Build", Task::Build), ("Test", Task::Test)] {
        if let Some(command) = commands::find(survey, task).into_iter().next() {
            rows.push((label, format!("{}  ({})", command.text, command.source.place())));
            results.push(command.source);
        }
    }
    let rows: Vec<_> = rows
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("{label:<14}{text}"))
        .collect();
    Report::new(format!(
        "{}, {}",
        count(survey.paths.len(), "file"),
        count(languages.len(), "main language")
    ))
    .headline(if headline.ends_with(['.', '!', '?', '…']) { headline } else { headline + "." })
    .text(rows.join("\n"))
    .results(results)
    .confidence(0.9)
}

fn how_to(survey: &Survey, task: Task, doing: &str) -> Report {
    let commands = commands::find(survey, task);
    let Some(best) = commands.first() else {
        return Report::new("no commands")
            .headline(format!("No README, manifest or CI file says how to {doing}."));
    };
    let shown = &commands[..commands.len().min(COMMANDS_SHOWN)];
    let width = shown.iter().map(|command| command.text.chars().count()).max().unwrap_or(0);
    let row = |command: &Fact| format!("{:<width$}  {}", command.text, command.source.place());
    Report::new(count(commands.len(), "command"))
        .headline(format!("To {doing}, use `{}`.", best.text))
        .text(shown.iter().map(row).collect::<Vec<_>>().join("\n"))
        .results(
            shown
                .iter()
                .map(|command| command.source.clone().data("command", command.text.as_str())),
        )
        .confidence(0.8)
}

fn entry_points(survey: &Survey) -> Report {
    let entries = layout::entry_points(survey);
    if entries.is_empty() {
        return Report::new("no entry points").status(Status::NotApplicable);
    }
    Report::new(count(entries.len(), "entry point"))
        .headline(format!(
            "It starts at {}.",
            list(entries.iter().take(2).map(|entry| entry.source.place()), "or")
        ))
        .results(entries.into_iter().map(|entry| entry.source.note(entry.text)))
        .confidence(0.75)
}

sleuth_sdk::tool!(Discovery);
