//! `git`: questions about history, answered in sentences.
//!
//! [`phrases`] holds the wordings that call for each operation. Their slots take whatever words
//! follow, so the tool says "not applicable" when those turn out not to be about history.

mod answer;
mod blame;
mod changes;
mod checkout;
mod clauses;
mod dates;
mod log;
mod names;
mod origin;
mod phrases;
mod place;
mod released;
mod scope;
mod versions;

use sleuth_sdk::types::Span;
use sleuth_sdk::{Descriptor, Error, Report, Result, Status, Tool};

use crate::answer::{Answer, Failure, Outcome};
use crate::changes::Work;
use crate::place::Place;
use crate::scope::Scope;

struct Git;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// `log`, `last`, `first` and `count` are about commits. `diff` compares revisions or shows
    /// uncommitted work. `blame`, `why` and `changed` say who wrote some lines, for what reason and
    /// when. `added` and `removed` find the commit, and the release, for a file or some text.
    /// `released` finds the first release that holds a revision.
    #[serde(default)]
    operation: Operation,
    /// What it is about: a revision for `show`, `diff` and `released`, a name or text for `added` and
    /// `removed`, or a definition's name or a place such as `src/net.rs:10-20`.
    subject: Option<String>,
    /// Which commits, in words: "last week", "since v2.0 in src by Ada", "v1..v2".
    scope: Option<String>,
    /// A file or folder, taken literally.
    path: Option<String>,
    /// The first line of `path` that is meant.
    start_line: Option<u32>,
    /// The last line of `path` that is meant.
    end_line: Option<u32>,
    /// The name of what stands at those lines.
    symbol: Option<String>,
    /// Part of the author's name or address.
    author: Option<String>,
    /// Part of the commit message.
    message: Option<String>,
    /// A date, in any common form, or a revision.
    since: Option<String>,
    /// The last date or revision to include.
    until: Option<String>,
    /// How many commits `log` lists. `subject` may give the number in words.
    limit: Option<u32>,
}

#[derive(serde::Deserialize, schemars::JsonSchema, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Operation {
    #[default]
    Log,
    Last,
    First,
    Count,
    Show,
    Status,
    Diff,
    Staged,
    Unstaged,
    Unpushed,
    Branch,
    Branches,
    Tags,
    Blame,
    Why,
    Changed,
    Contributors,
    Churn,
    Added,
    Removed,
    Released,
}

impl Tool for Git {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        let purpose = "Reads git history: commits, status, diffs, who wrote code and why, and when it was added and released.";
        let descriptor = Descriptor::new("git", purpose).title("Reading history").role("history");
        phrases::all().into_iter().fold(descriptor, Descriptor::phrase)
    }

    fn run(arguments: Arguments) -> Result<Report> {
        match arguments.answer() {
            Ok(answer) => Ok(answer.into_report()),
            Err(Failure::NotFound(sentence)) => Ok(Report::new(answer::commits_found(0))
                .status(Status::NotFound)
                .headline(sentence)
                .text("")),
            Err(Failure::NotApplicable(cause)) => {
                Ok(Report::new(cause).status(Status::NotApplicable))
            }
            Err(Failure::Invalid(cause)) => Err(Error::new(cause)),
        }
    }
}

impl Arguments {
    fn answer(&self) -> Outcome<Answer> {
        match self.operation {
            Operation::Log => self.log(),
            Operation::Last => log::last(&self.scope()?),
            Operation::First => log::first(&self.scope()?),
            Operation::Count => log::how_many(&self.scope()?),
            Operation::Churn => log::churn(&self.scope()?),
            Operation::Contributors => match self.subject.is_some() || self.start_line.is_some() {
                true => self.about_place(blame::who, log::contributors),
                false => log::contributors(self.scope()?),
            },
            Operation::Show => changes::show(&self.revision()?),
            Operation::Diff => changes::diff(&self.sides()?, Work::All),
            Operation::Staged => changes::diff(&self.scope()?, Work::Staged),
            Operation::Unstaged => changes::diff(&self.scope()?, Work::Unstaged),
            Operation::Status => checkout::status(),
            Operation::Unpushed => checkout::unpushed(),
            Operation::Branch => checkout::branch(),
            Operation::Branches => checkout::branches(),
            Operation::Tags => checkout::tags(),
            Operation::Blame => self.about_place(blame::who, log::contributors),
            Operation::Why => {
                self.about_place(blame::why, |scope| origin::path_added(&scope.selection.paths[0]))
            }
            Operation::Changed => match self.place()? {
                place if place.lines.is_some() => blame::latest(place),
                place => log::last(&Scope::of_path(place.path)),
            },
            Operation::Added => self.added(),
            Operation::Removed => origin::removed(self.subject()?),
            Operation::Released => released::revision(&self.revision()?),
        }
    }

    fn log(&self) -> Outcome<Answer> {
        let scope = self.scope()?;
        let in_words = self.subject.as_deref().map(|word| {
            dates::number(word).ok_or_else(|| {
                Failure::NotApplicable(format!("\"{word}\" is no number of commits"))
            })
        });
        match (&scope.selection.revisions[..], &scope.selection.excluding[..]) {
            ([commit], [parent]) if *parent == format!("{commit}^") => changes::show(commit),
            _ => log::commits(&scope, in_words.transpose()?.or(self.limit).or(scope.limit)),
        }
    }

    fn scope(&self) -> Outcome<Scope> {
        let mut scope = self.path.clone().map_or_else(Scope::everything, Scope::of_path);
        self.author.iter().try_for_each(|author| scope.set_author(author))?;
        self.message.iter().for_each(|message| scope.set_message(message));
        for (preposition, words) in
            [("", &self.scope), ("since", &self.since), ("until", &self.until)]
        {
            if let Some(words) = words {
                scope.read(&format!("{preposition} {words}"))?;
            }
        }
        Ok(scope)
    }

    /// The scope of a diff, whose subject is one or two revisions, as `git diff` takes them.
    fn sides(&self) -> Outcome<Scope> {
        let mut scope = self.scope()?;
        let words: Vec<_> =
            self.subject.iter().flat_map(|subject| subject.split_whitespace()).collect();
        let is_revision = |word: &str| {
            names::exact_path(word).is_none() && names::revision(word).is_ok_and(|it| it.is_some())
        };
        scope.read(&match words[..] {
            ["HEAD"] => String::new(),
            [old] if is_revision(old) => format!("since {old}"),
            [old, new] | [old, "and" | "with" | "to" | "vs" | "against", new]
                if is_revision(old) =>
            {
                format!("between {old} and {new}")
            }
            _ => words.join(" "),
        })?;
        Ok(scope)
    }

    fn subject(&self) -> Outcome<&str> {
        let subject = self.subject.as_ref().or(self.symbol.as_ref()).or(self.path.as_ref());
        subject
            .map(String::as_str)
            .ok_or_else(|| Failure::Invalid("this operation needs `subject` or `path`".into()))
    }

    fn revision(&self) -> Outcome<String> {
        let name = self.subject.as_deref().map_or("HEAD", names::unquote);
        let is_like_id = name.len() >= 6 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        match names::revision(name)? {
            Some(revision) => Ok(revision),
            // The host says why it is not there.
            None if is_like_id || name == "HEAD" => Ok(name.to_owned()),
            None => Err(Failure::NotApplicable(format!("\"{name}\" is no branch, tag or commit"))),
        }
    }

    /// A path that the subject spells out comes before the planner's guess at what it means.
    fn place(&self) -> Outcome<Place> {
        if let Some(place) = self.subject.as_deref().map(Place::spelt_out).transpose()?.flatten() {
            return Ok(place);
        }
        let Some(path) = self.path.clone() else {
            let subject = self.subject()?;
            let defined =
                Place::of_definition(&place::bare_words(subject).join(" ")).map(|(place, _)| place);
            return defined.ok_or_else(|| {
                Failure::NotApplicable(format!(
                    "\"{subject}\" is no path, and no definition has that name"
                ))
            });
        };
        let lines = self
            .start_line
            .map(|start_line| Span { start_line, end_line: self.end_line.unwrap_or(start_line) });
        Ok(Place { path, lines, symbol: self.symbol.clone() })
    }

    /// Lines can be blamed. A folder, or a file that is gone, has only commits.
    fn about_place(
        &self,
        of_file: fn(Place) -> Outcome<Answer>,
        otherwise: fn(Scope) -> Outcome<Answer>,
    ) -> Outcome<Answer> {
        let place = self.place()?;
        if place.lines.is_some() || names::is_file(&place.path) {
            of_file(place)
        } else {
            otherwise(Scope::of_path(place.path))
        }
    }

    fn added(&self) -> Outcome<Answer> {
        let subject = self.subject()?;
        if let Some(place) = Place::spelt_out(subject)?.filter(|place| place.lines.is_none()) {
            return origin::path_added(&place.path);
        }
        if self.path.is_some() || Place::spelt_out(subject)?.is_some() {
            return origin::place_added(&self.place()?);
        }
        origin::text_added(subject)?.ok_or_else(|| match place::bare_words(subject)[..] {
            [name] => Failure::NotFound(format!("No commit has ever held `{name}`.")),
            _ => Failure::NotApplicable(format!("no commit holds the text \"{subject}\"")),
        })
    }
}

sleuth_sdk::tool!(Git);
