//! `discovery`: what a repository is and how it is put together, and how to build, test and run it.

mod architecture;
mod ci;
mod commands;
mod dependencies;
mod descriptor;
mod entry_points;
mod licence;
mod markup;
mod one_test;
mod overview;
mod packages;
mod readme;
mod survey;
#[cfg(test)]
mod tests;

use sleuth_sdk::{Descriptor, Report, Result, Status, Tool};

use crate::architecture::Format;
use crate::commands::Task;
use crate::survey::Survey;

struct Discovery;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// What to tell: `overview` unless given.
    topic: Option<Topic>,
    /// A folder, or the name of one of the repository's packages. For `test`, also a file.
    path: Option<String>,
    /// For `test`, the one test to run. For `dependencies`, the one package to tell of.
    name: Option<String>,
    /// Draw the architecture as a Mermaid flowchart.
    #[serde(default)]
    mermaid: bool,
    /// About how long the architecture, or a list of packages, may be.
    tokens: Option<usize>,
    /// The question asks how to run a single test, whether or not it names one.
    #[serde(default)]
    unstable_one_test: bool,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Topic {
    Overview,
    Architecture,
    Packages,
    Build,
    Test,
    Lint,
    Run,
    EntryPoints,
    Dependencies,
    #[serde(alias = "licence")]
    License,
    Ci,
}

impl Tool for Discovery {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        descriptor::descriptor()
    }

    fn run(arguments: Arguments) -> Result<Report> {
        let mut survey = Survey::take()?;
        if survey.paths.is_empty() {
            return Ok(Report::new("no files").headline("This folder holds no files."));
        }
        let topic = arguments.topic.unwrap_or(Topic::Overview);
        let name = arguments.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let file = arguments.path.as_deref().map(|path| path.trim_start_matches("./"));
        if let Some(file) = file.filter(|file| topic == Topic::Test && survey.has(file)) {
            return one_test::report(&survey, name, Some(file));
        }
        if let Some(written) = &arguments.path
            && !survey.narrow(written)
        {
            let headline = format!("There is no folder or package `{written}`.");
            // With no cause given, the planner hands a question about a file to a tool for files.
            let cause = if survey.has(written) { "" } else { "no such folder" };
            return Ok(Report::new(cause).status(Status::NotApplicable).headline(headline));
        }
        Ok(match topic {
            Topic::Overview => overview::report(&survey),
            Topic::Architecture => {
                let format = if arguments.mermaid { Format::Mermaid } else { Format::Text };
                architecture::report(&survey, format, arguments.tokens)?
            }
            Topic::Packages => packages::report(&survey, arguments.tokens),
            Topic::Test if name.is_some() || arguments.unstable_one_test => {
                one_test::report(&survey, name, None)?
            }
            Topic::Build => commands::report(&survey, Task::Build),
            Topic::Test => commands::report(&survey, Task::Test),
            Topic::Lint => commands::report(&survey, Task::Lint),
            Topic::Run => commands::report(&survey, Task::Run),
            Topic::EntryPoints => entry_points::report(&survey),
            Topic::Dependencies => dependencies::report(&survey, name, arguments.tokens)?,
            Topic::Ci => ci::report(&survey),
            Topic::License => licence::report(&survey),
        })
    }
}

sleuth_sdk::tool!(Discovery);
