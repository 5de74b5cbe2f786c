//! The commands that run given tests in a project's own test runner.
//!
//! [`plan`] takes test files, or single tests in them, and returns as few commands as run just those.

mod cargo;
mod command;
mod jvm;
mod node;
mod others;
mod project;
mod python;
#[cfg(test)]
mod tests;

use sleuth_paths as paths;
use sleuth_sdk::syntax::Definition;

pub use command::{Command, quoted};
pub use node::package_manager;
pub use project::{Project, Repository};

use crate::command::Selection;

/// A file of tests, or one test in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub path: String,
    /// None stands for every test in the file.
    pub case: Option<Case>,
}

/// One test, as an outline gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// The function's name, or the description given to `it`.
    pub name: String,
    /// The classes and modules around it, outermost first, joined by `.`.
    pub container: Option<String>,
    pub line: u32,
}

impl Test {
    pub fn file(path: &str) -> Self {
        Self { path: path.to_owned(), case: None }
    }

    pub fn defined(path: &str, definition: &Definition) -> Self {
        let case = Case {
            name: definition.name.clone(),
            container: definition.container.clone(),
            line: definition.line,
        };
        Self { path: path.to_owned(), case: Some(case) }
    }
}

impl Case {
    /// Its containers and then its name.
    fn parts(&self) -> Vec<&str> {
        let containers = self.container.iter().flat_map(|container| container.split('.'));
        containers.chain([self.name.as_str()]).collect()
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order of each one's first test.
    pub commands: Vec<Command>,
    /// The files for which no runner was recognised.
    pub unknown: Vec<String>,
}

pub fn plan(tests: &[Test], project: &dyn Project) -> Plan {
    let mut groups: Vec<Vec<Selection>> = Vec::new();
    let mut unknown = Vec::new();
    for test in tests {
        if test.case.is_some() && tests.contains(&Test::file(&test.path)) {
            continue;
        }
        match select(test, project) {
            Some(selection) => match groups.iter_mut().find(|group| group[0].joins(&selection)) {
                Some(group) => group.push(selection),
                None => groups.push(vec![selection]),
            },
            None if unknown.contains(&test.path) => {}
            None => unknown.push(test.path.clone()),
        }
    }
    Plan { commands: groups.iter().map(|group| Command::joining(group)).collect(), unknown }
}

fn select(test: &Test, project: &dyn Project) -> Option<Selection> {
    let selection = match paths::language(&test.path)? {
        "Python" => python::select(test, project),
        "Rust" => cargo::select(test, project),
        "JavaScript" | "TypeScript" => node::select(test, project),
        "Java" | "Kotlin" | "Groovy" | "Scala" => jvm::select(test, project),
        "Go" => others::go(test, project),
        "C#" => others::dotnet(test, project),
        "Ruby" => others::ruby(test, project),
        "PHP" => others::php(test, project),
        "Elixir" => others::mix(test, project),
        _ => None,
    }?;
    Some(Selection { file: test.path.clone(), ..selection })
}
