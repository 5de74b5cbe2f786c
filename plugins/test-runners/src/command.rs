//! A runner's command line, and how the selections of several tests join into one.

use std::fmt;

/// It displays as one line for a POSIX shell at the repository's root.
#[derive(Debug, Clone, PartialEq)]
pub struct Command {
    /// Such as `pytest` or `gradle`.
    pub runner: &'static str,
    /// Where to run it. Empty for the root.
    pub folder: String,
    /// The program and its arguments, unquoted.
    pub arguments: Vec<String>,
    /// The files whose tests it runs.
    pub files: Vec<String>,
}

/// How a runner takes several names of tests.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Filter {
    /// Each is an argument.
    #[default]
    Arguments,
    /// Each follows this option.
    Repeated(&'static str),
    /// One argument after the option: the opening, and then the names with a separator.
    Joined { option: Option<&'static str>, opening: &'static str, separator: &'static str },
    /// One regular expression after the option, with these anchors around its alternatives.
    Pattern { option: &'static str, start: &'static str, end: &'static str },
}

/// What it takes to run one file or test.
#[derive(Debug, Default)]
pub(crate) struct Selection {
    pub runner: &'static str,
    pub folder: String,
    pub start: Vec<String>,
    /// A file, package or label, which stands beside those of other selections.
    pub target: Option<String>,
    pub name: Option<String>,
    pub filter: Filter,
    pub file: String,
}

impl Selection {
    /// `start` is split at its spaces, so it must hold nothing that the repository wrote.
    pub fn new(runner: &'static str, folder: &str, start: &str) -> Self {
        let start = start.split_whitespace().map(str::to_owned).collect();
        Self { runner, folder: folder.to_owned(), start, ..Self::default() }
    }

    pub fn argument(mut self, argument: impl Into<String>) -> Self {
        self.start.push(argument.into());
        self
    }

    pub fn target(self, target: impl Into<String>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub fn named(self, filter: Filter, name: Option<String>) -> Self {
        Self { filter, name, ..self }
    }

    /// A filter would hide the tests of a file that runs whole, so those two stay apart.
    pub fn joins(&self, other: &Self) -> bool {
        (&self.folder, &self.start, self.filter, self.name.is_some())
            == (&other.folder, &other.start, other.filter, other.name.is_some())
    }
}

impl Command {
    pub(crate) fn joining(group: &[Selection]) -> Self {
        let first = &group[0];
        let mut arguments = first.start.clone();
        arguments.extend(distinct(group.iter().filter_map(|one| one.target.as_ref())));
        let names = distinct(group.iter().filter_map(|one| one.name.as_ref()));
        match first.filter {
            _ if names.is_empty() => {}
            Filter::Arguments => arguments.extend(names),
            Filter::Repeated(option) => {
                arguments.extend(names.into_iter().flat_map(|name| [option.to_owned(), name]));
            }
            Filter::Joined { option, opening, separator } => {
                arguments.extend(option.map(str::to_owned));
                arguments.push(format!("{opening}{}", names.join(separator)));
            }
            Filter::Pattern { option, start, end } => {
                let choices: Vec<_> = names.iter().map(|name| escaped(name)).collect();
                let pattern = match &choices[..] {
                    [only] if !only.starts_with('-') => only.clone(),
                    _ => format!("({})", choices.join("|")),
                };
                arguments.extend([option.to_owned(), format!("{start}{pattern}{end}")]);
            }
        }
        let files = distinct(group.iter().map(|one| &one.file));
        Self { runner: first.runner, folder: first.folder.clone(), arguments, files }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !self.folder.is_empty() {
            let opening = if self.folder.starts_with('-') { "./" } else { "" };
            write!(formatter, "cd {} && ", quoted(&format!("{opening}{}", self.folder)))?;
        }
        let words: Vec<_> = self.arguments.iter().map(|argument| quoted(argument)).collect();
        formatter.write_str(&words.join(" "))
    }
}

/// The text as one word of a POSIX shell.
pub fn quoted(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./:=,+@%".contains(letter);
    if !text.is_empty() && !text.starts_with('=') && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Ruby and PHP put a pattern between slashes, and every runner accepts an escaped one.
fn escaped(name: &str) -> String {
    sleuth_text::scan::escaped(name).replace('/', r"\/")
}

fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for text in texts {
        if !kept.contains(text) {
            kept.push(text.clone());
        }
    }
    kept
}
