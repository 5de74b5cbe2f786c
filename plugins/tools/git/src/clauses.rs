//! Reads the words that narrow a question about history: "in src/net since v2.0 by Ada".

use jiff::civil::DateTime;
use sleuth_dates::{self as dates, Period};
use sleuth_sdk::git;
use sleuth_text::scan::is_among;

use crate::answer::{Failure, Outcome};
use crate::names;
use crate::place::PATH_NOUNS;
use crate::scope::Scope;

/// Words that narrow nothing.
const FILLERS: &[&str] = &[
    "the",
    "a",
    "this",
    "our",
    "my",
    "repo",
    "repository",
    "project",
    "codebase",
    "code",
    "here",
    "git",
    "history",
    "recently",
    "lately",
    "so",
    "far",
    "please",
    "file",
    "folder",
    "directory",
    "dir",
    "module",
    "crate",
    "package",
    "commit",
    "commits",
    "tag",
    "version",
    "release",
    "branch",
    "made",
    "was",
    "were",
    "been",
    "there",
    "that",
    "have",
    "has",
    "are",
    "is",
    "all",
    "ever",
    "total",
    "now",
    "exactly",
];
const PLACES: &[&str] = &[
    "in",
    "on",
    "to",
    "for",
    "of",
    "at",
    "under",
    "inside",
    "within",
    "during",
    "over",
    "with",
    "touching",
    "touched",
    "touch",
    "affecting",
    "changed",
    "changing",
    "modified",
    "and",
];
const BOUNDS: &[&str] =
    &["since", "after", "from", "between", "before", "until", "till", "through"];
const TOPICS: &[&str] = &[
    "about",
    "mentioning",
    "mention",
    "mentions",
    "matching",
    "containing",
    "regarding",
    "saying",
];
const LONGEST_DATE: usize = 5;

impl Scope {
    /// Fails as not applicable on words that name no date, revision, path, author or topic.
    pub fn read(&mut self, text: &str) -> Outcome<()> {
        let words: Vec<&str> =
            text.split_whitespace().map(names::unquote).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return Ok(());
        }
        let lowered: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let lowered: Vec<&str> = lowered.iter().map(String::as_str).collect();
        let now = dates::local_time(&git::now()?.text)
            .ok_or_else(|| Failure::Invalid("the host's clock cannot be read".into()))?;
        Parser { scope: self, words: &words, lowered: &lowered, now, has_start: false }.run()
    }
}

struct Parser<'a> {
    scope: &'a mut Scope,
    words: &'a [&'a str],
    lowered: &'a [&'a str],
    now: DateTime,
    /// A "from" or "between" waits for its "to" or "and".
    has_start: bool,
}

impl Parser<'_> {
    fn run(&mut self) -> Outcome<()> {
        let (mut at, mut preposition) = (0, "");
        while let Some(&word) = self.lowered.get(at) {
            let taken = if let Some(path) = self.called_a_path(at)? {
                self.scope.add_path(path);
                2
            } else if let Some((length, period)) = self.period_at(at) {
                self.take_period(preposition, period);
                length
            } else if let Some(length) = self.take_idiom(at, preposition)? {
                length
            } else if word == "by" || TOPICS.contains(&word) {
                self.take_text(at)?
            } else if BOUNDS.contains(&word) || PLACES.contains(&word) {
                let closes_range =
                    matches!(word, "to" | "and" | "with") && std::mem::take(&mut self.has_start);
                preposition = if closes_range { "until" } else { word };
                at += 1;
                continue;
            } else if FILLERS.contains(&word) {
                at += 1;
                continue;
            } else {
                self.take_name(preposition, self.words[at])?;
                1
            };
            self.has_start = matches!(preposition, "from" | "between" | "since");
            (at, preposition) = (at + taken, "");
        }
        Ok(())
    }

    /// In "the history folder" or "the dec module", a word is a path whatever else it could mean.
    fn called_a_path(&self, at: usize) -> Outcome<Option<String>> {
        let has_that_name = self.lowered.get(at + 1).is_some_and(|next| is_among(next, PATH_NOUNS));
        if has_that_name && !is_among(self.lowered[at], "the a this our my in") {
            return names::path(self.words[at]);
        }
        Ok(None)
    }

    fn period_at(&self, at: usize) -> Option<(usize, Period)> {
        let rest = &self.lowered[at..];
        (1..=rest.len().min(LONGEST_DATE))
            .rev()
            .find_map(|length| Some((length, dates::parse(&rest[..length], self.now)?)))
    }

    fn take_period(&mut self, preposition: &str, period: Period) {
        let (since, before) = match preposition {
            "since" | "between" => (Some(period.start), None),
            "from"
                if self
                    .lowered
                    .iter()
                    .any(|word| matches!(*word, "to" | "until" | "till" | "through")) =>
            {
                (Some(period.start), None)
            }
            "after" => (Some(period.end.unwrap_or(period.start)), None),
            "before" => (None, Some(period.start)),
            "until" | "till" | "through" => (None, period.end),
            _ => (Some(period.start), period.end),
        };
        let last_day =
            |end: DateTime| end.date().yesterday().map_or(String::new(), |day| day.to_string());
        self.scope.description += &match (since, before) {
            (Some(start), Some(end)) if dates::show(start) == last_day(end) => {
                format!(" on {}", last_day(end))
            }
            (Some(start), Some(end)) => {
                format!(" from {} to {}", dates::show(start), last_day(end))
            }
            (Some(start), None) => format!(" since {}", dates::show(start)),
            (None, Some(end)) if preposition == "before" => format!(" before {}", dates::show(end)),
            (None, Some(end)) => format!(" up to {}", last_day(end)),
            (None, None) => String::new(),
        };
        let selection = &mut self.scope.selection;
        selection.since = since.map(dates::show).or(selection.since.take());
        selection.before = before.map(dates::show).or(selection.before.take());
        self.scope.doubts.extend(period.doubt);
    }

    /// Takes words that stand for a revision without naming it, and says how many they were.
    fn take_idiom(&mut self, at: usize, preposition: &str) -> Outcome<Option<usize>> {
        match self.lowered[at..] {
            ["last" | "latest" | "previous", "release" | "tag" | "version", ..] => {
                let tag = names::latest_release()?
                    .ok_or_else(|| Failure::NotFound("This history has no release tag.".into()))?;
                self.take_revision(preposition, tag)?;
            }
            ["this" | "my" | "current", "branch", ..] => {
                if let Some(base) = names::base_branch()? {
                    self.scope.description += &format!(" on this branch and not on {base}");
                    self.scope.selection.excluding.push(base);
                    self.scope.is_branch_work = true;
                }
            }
            ["all" | "any" | "every", "branch" | "branches", ..] => {
                self.scope.description += " on any branch";
                self.scope.add_option("all-branches");
            }
            ["last" | "past", amount, "commits", ..] if dates::number(amount).is_some() => {
                self.scope.limit = dates::number(amount);
                return Ok(Some(3));
            }
            _ => return Ok(None),
        }
        Ok(Some(2))
    }

    /// Takes an author or a topic, which runs up to the next clause, and says how many words that was.
    fn take_text(&mut self, at: usize) -> Outcome<usize> {
        let opens_clause = |next: &usize| {
            let word = self.lowered[*next];
            word == "by"
                || [BOUNDS, TOPICS, PLACES].iter().any(|list| list.contains(&word))
                || self.period_at(*next).is_some()
        };
        let end = (at + 2..self.words.len()).find(opens_clause).unwrap_or(self.words.len());
        let text = self.words[at + 1..end].join(" ");
        match self.lowered[at] {
            _ if text.is_empty() => {}
            "by" => self
                .scope
                .set_author(text.trim_start_matches('@'))
                .map_err(Failure::into_not_found)?,
            _ => self.scope.set_message(text.trim_start_matches("the ")),
        }
        Ok(end - at)
    }

    fn take_name(&mut self, preposition: &str, name: &str) -> Outcome<()> {
        if let Some((old, new)) = name.split_once("..").filter(|(old, _)| names::is_revision(old)) {
            self.scope.start_after(old.to_owned());
            let new = new.trim_start_matches('.');
            if !new.is_empty() {
                self.scope.end_at(new.to_owned());
            }
            return Ok(());
        }
        let is_bound = BOUNDS.contains(&preposition);
        let prefers_revision = is_bound || preposition == "on";
        if !prefers_revision && let Some(path) = names::exact_path(name) {
            self.scope.add_path(path);
        } else if let Some(revision) = names::revision(name)? {
            self.take_revision(preposition, revision)?;
        } else if !is_bound && let Some(path) = names::path(name)? {
            self.scope.add_path(path);
        } else if preposition == "from" && names::is_author(name) {
            self.scope.set_author(name)?;
        } else if is_meant_as_a_date(name)
            || (is_bound
                && (!matches!(preposition, "between" | "from") || name.contains(char::is_numeric)))
        {
            return Err(Failure::NotFound(format!(
                "\"{name}\" is neither a date nor a branch, tag or commit of this repository."
            )));
        } else {
            return Err(Failure::NotApplicable(format!("\"{name}\" is no date, revision or path")));
        }
        Ok(())
    }

    fn take_revision(&mut self, preposition: &str, revision: String) -> Outcome<()> {
        match preposition {
            "since" | "after" | "from" | "between" => self.scope.start_after(revision),
            "before" => self.scope.end_before(&revision),
            "until" | "till" | "through" => self.scope.end_at(revision),
            _ => {
                // What is in a release, or on a branch, is what the one before it lacks.
                let earlier = names::predecessor(&revision)?;
                self.scope.description += &format!(" in {revision}");
                self.scope
                    .description
                    .extend(earlier.as_ref().map(|earlier| format!(" and not in {earlier}")));
                self.scope.is_branch_work = earlier.is_some();
                self.scope.selection.excluding.extend(earlier);
                self.scope.selection.revisions.push(revision);
            }
        }
        Ok(())
    }
}

/// Three numbers with dashes or slashes between them.
fn is_meant_as_a_date(word: &str) -> bool {
    let parts: Vec<_> = word.split(['-', '/']).collect();
    parts.len() == 3 && parts.iter().all(|part| part.parse::<u16>().is_ok())
}
