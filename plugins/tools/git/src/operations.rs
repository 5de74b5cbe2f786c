//! From a call's arguments to the operation that answers it.

use sleuth_sdk::types::Span;

use crate::answer::{Answer, Failure, Outcome};
use crate::arguments::{Arguments, Operation};
use crate::changes::{self, Work};
use crate::place::{self, Place};
use crate::scope::Scope;
use crate::{blame, checkout, feature, log, names, origin, released, why};

impl Arguments {
    pub fn answer(&self) -> Outcome<Answer> {
        let contributors = |scope| log::contributors(scope, self.limit);
        match self.operation {
            Operation::Log => self.log(),
            Operation::Last => log::last(&self.scope()?),
            Operation::First => log::first(&self.scope()?),
            Operation::Count => log::how_many(&self.scope()?),
            Operation::Churn => log::churn(&self.scope()?, self.limit),
            Operation::Contributors => {
                match self.subject.is_some() || self.symbol.is_some() || self.start_line.is_some() {
                    true => self.blame_or_log(blame::who, contributors),
                    false => contributors(self.scope()?),
                }
            }
            Operation::Show => changes::show(&self.revision()?, self.path.as_slice()),
            Operation::Diff => changes::diff(&self.sides()?, Work::All),
            Operation::Staged => changes::diff(&self.scope()?, Work::Staged),
            Operation::Unstaged => changes::diff(&self.scope()?, Work::Unstaged),
            Operation::Status => checkout::status(),
            Operation::Unpushed => checkout::unpushed(),
            Operation::CurrentBranch => checkout::branch(),
            Operation::Branches => checkout::branches(self.limit),
            Operation::Tags => checkout::tags(self.limit),
            Operation::Blame => self.blame_or_log(blame::who, contributors),
            Operation::Why => self.why(),
            Operation::LastChanged => match self.place()? {
                place if place.lines.is_some() => blame::latest(place),
                place => log::last(&Scope::of_path(place.path)),
            },
            Operation::Added => self.added(),
            Operation::Removed => origin::removed(self.subject()?),
            Operation::Released => match self.revision() {
                Err(Failure::NotApplicable(_)) if self.subject.is_some() => self.added(),
                revision => released::revision(&revision?),
            },
        }
    }

    fn log(&self) -> Outcome<Answer> {
        let scope = self.scope()?;
        let in_words = self.subject.as_deref().map(|word| {
            sleuth_dates::number(word).ok_or_else(|| {
                Failure::NotApplicable(format!("\"{word}\" is no number of commits"))
            })
        });
        match (&scope.selection.revisions[..], &scope.selection.excluding[..]) {
            ([commit], [parent]) if *parent == format!("{commit}^") => {
                changes::show(commit, &scope.selection.paths)
            }
            _ => log::commits(&scope, in_words.transpose()?.or(self.limit).or(scope.limit)),
        }
    }

    fn scope(&self) -> Outcome<Scope> {
        let mut scope = self.path.clone().map_or_else(Scope::everything, Scope::of_path);
        self.author.iter().try_for_each(|author| scope.set_author(author))?;
        self.message.iter().for_each(|message| scope.set_message(message));
        // For a diff, a revision is one of its sides.
        let revision =
            if matches!(self.operation, Operation::Diff) { None } else { self.revision.clone() };
        for (preposition, words) in [
            ("until", &revision),
            ("", &self.scope),
            ("since", &self.since),
            ("until", &self.until),
        ] {
            if let Some(words) = words {
                scope.read(&format!("{preposition} {words}"))?;
            }
        }
        Ok(scope)
    }

    /// The scope of a diff, whose subject is one or two revisions, as `git diff` takes them.
    fn sides(&self) -> Outcome<Scope> {
        let mut scope = self.scope()?;
        let words: Vec<_> = self
            .revision
            .iter()
            .chain(&self.subject)
            .flat_map(|words| words.split_whitespace())
            .collect();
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
        let subject =
            [&self.text, &self.subject, &self.symbol, &self.path].into_iter().flatten().next();
        subject
            .map(String::as_str)
            .ok_or_else(|| Failure::Invalid("this operation needs `subject` or `path`".into()))
    }

    fn revision(&self) -> Outcome<String> {
        let name =
            self.revision.as_deref().or(self.subject.as_deref()).map_or("HEAD", names::unquote);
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
        if let Some(place) =
            self.subject.as_deref().map(Place::from_explicit_path).transpose()?.flatten()
        {
            return Ok(place);
        }
        let Some(path) = self.path.clone() else {
            let subject = self.subject()?;
            let defined = Place::of_definition(&place::bare_words(subject).join(" "));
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
    fn blame_or_log(
        &self,
        of_file: fn(Place) -> Outcome<Answer>,
        otherwise: impl FnOnce(Scope) -> Outcome<Answer>,
    ) -> Outcome<Answer> {
        let place = self.place()?;
        if place.lines.is_some() || names::is_file(&place.path) {
            of_file(place)
        } else {
            otherwise(Scope::of_path(place.path))
        }
    }

    /// A name from outside the repository has no definition here, so its use is explained.
    fn why(&self) -> Outcome<Answer> {
        let added = |scope: Scope| origin::path_added(&scope.selection.paths[0]);
        match self.blame_or_log(why::why, added) {
            Err(failure @ Failure::NotApplicable(_)) => {
                let name = place::bare_words(self.subject()?).join(" ");
                why::why(Place::of_first_use(&name).ok_or(failure)?)
            }
            answer => answer,
        }
    }

    fn added(&self) -> Outcome<Answer> {
        let subject = self.subject()?;
        match Place::from_explicit_path(subject)? {
            Some(place) if place.lines.is_none() => return origin::path_added(&place.path),
            None if self.path.is_none() => {}
            None if self.subject.is_some() => return feature::added(subject, self.place()?),
            _ => return origin::place_added(self.place()?),
        }
        origin::text_added(subject)?.ok_or_else(|| match place::bare_words(subject)[..] {
            [name] => Failure::NotFound(format!(
                "No commit has held `{name}`, outside secret, binary and very large files."
            )),
            _ => Failure::NotApplicable(format!("no commit holds the text \"{subject}\"")),
        })
    }
}
