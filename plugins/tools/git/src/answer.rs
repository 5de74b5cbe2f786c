//! Builds a report: its sentences, and a result for each commit and place that they name.

use sleuth_sdk::git::{Commit, Moment, Reference, Stop};
use sleuth_sdk::{Citation, Report, Status, Value, types};
use sleuth_text::prose::{self, count};

use crate::pull_request::PullRequest;

const BODY_LINES: usize = 14;

pub type Outcome<T> = Result<T, Failure>;

/// Why there is no answer.
pub enum Failure {
    /// The question was not about history after all.
    NotApplicable(String),
    /// It was, and this sentence says what is not there.
    NotFound(String),
    Invalid(String),
}

impl Failure {
    /// For words that can only have been meant as history.
    pub fn into_not_found(self) -> Self {
        match self {
            Self::NotApplicable(cause) => Self::NotFound(sentence(&cause)),
            other => other,
        }
    }
}

impl From<types::Error> for Failure {
    fn from(error: types::Error) -> Self {
        match error.code.as_str() {
            "not-found" | "unavailable" | "denied" | "too-large" => {
                Self::NotFound(sentence(&error.message))
            }
            _ => Self::Invalid(error.message),
        }
    }
}

pub struct Answer {
    headline: String,
    paragraphs: Vec<String>,
    results: Vec<Citation>,
    warnings: Vec<String>,
    /// What was found, where that is not commits: "3 changed files".
    pub summary: Option<String>,
    pub confidence: f64,
}

impl Answer {
    pub fn new(headline: String) -> Self {
        Self {
            headline,
            paragraphs: Vec::new(),
            results: Vec::new(),
            warnings: Vec::new(),
            summary: None,
            confidence: 0.99,
        }
    }

    pub fn open_with(&mut self, sentence: &str) {
        self.headline.insert_str(0, &format!("{sentence} "));
    }

    pub fn paragraph(&mut self, lines: impl IntoIterator<Item = String>) {
        let text = lines.into_iter().collect::<Vec<_>>().join("\n");
        self.paragraphs.extend((!text.is_empty()).then_some(text));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.paragraphs.push(text.into());
    }

    pub fn cite(&mut self, result: Citation) {
        self.results.push(result);
    }

    pub fn cite_commit(&mut self, commit: &Commit) {
        self.cite(commit_result(commit));
    }

    /// Cites a commit, and gives its line followed by the body of its message.
    pub fn quote_commit(&mut self, commit: &Commit, remark: &str) {
        self.cite_commit(commit);
        self.paragraph([row(commit) + remark].into_iter().chain(body(commit)));
    }

    /// Cites the commit that the answer has just named, and gives its body and its pull request.
    pub fn explain_commit(&mut self, commit: &Commit) {
        self.paragraph(body(commit));
        let mut result = commit_result(commit);
        if let Some(request) = PullRequest::of(commit) {
            self.say(request.sentence());
            result = result.data("pull_request", request.number);
        }
        self.cite(result);
    }

    /// Says where a walk stopped, unless it only reached the limit that was asked for.
    pub fn note_stop(&mut self, stop: Option<&Stop>) {
        let Some(stop) = stop.filter(|stop| stop.reason != "limit") else { return };
        let text = stop_sentence(stop);
        self.say(&text);
        self.warnings.push(text);
        self.confidence = self.confidence.min(0.7);
    }

    pub fn note_doubts(&mut self, doubts: &[String]) {
        self.paragraph(doubts.iter().cloned());
        if doubts.iter().any(|doubt| doubt.contains("could mean")) {
            self.warnings.extend_from_slice(doubts);
            self.confidence = self.confidence.min(0.5);
        }
    }

    pub fn into_report(self) -> Report {
        let commits = self.results.iter().filter(|result| result.kind == "commit").count();
        let report = Report::new(self.summary.unwrap_or_else(|| commits_found(commits)))
            .status(Status::Answered)
            .evidence(&self.headline)
            .headline(self.headline)
            .text(self.paragraphs.join("\n\n"))
            .confidence(self.confidence)
            .results(self.results);
        self.warnings.into_iter().fold(report, Report::warning)
    }
}

pub fn commit_result(commit: &Commit) -> Citation {
    Citation::new("commit")
        .data("id", &*commit.id)
        .data("author", &*commit.author.name)
        .data("email", &*commit.author.email)
        .data("date", &*commit.authored.text)
        .data("subject", &*commit.subject)
        .data("body", &*commit.body)
}

pub fn reference_result(reference: &Reference) -> Citation {
    Citation::new(&reference.kind)
        .data("name", &*reference.name)
        .data("commit", &*reference.commit)
        .data("date", &*made(reference).text)
}

/// When a tag was made, or else when its commit was.
pub fn made(reference: &Reference) -> &Moment {
    reference.tagged.as_ref().unwrap_or(&reference.committed)
}

/// A result with no place, whose `data` is the given object.
pub fn result(kind: &str, data: Value) -> Citation {
    let mut result = Citation::new(kind);
    if let Value::Object(data) = data {
        result.data = data;
    }
    result
}

pub fn stop_sentence(stop: &Stop) -> String {
    let at = stop
        .at
        .as_ref()
        .map_or(String::new(), |at| format!(" at {} ({})", at.short_id, day(&at.committed)));
    match stop.reason.as_str() {
        "shallow" => format!(
            "This is a shallow clone, and its history stops{at}; `git fetch --unshallow` gets the rest."
        ),
        "missing-objects" => format!(
            "This is a partial clone, and the search stopped{at}, where content was never fetched."
        ),
        "time" => format!("Time ran out, and the search stopped{at}."),
        _ => format!("The search stopped{at}."),
    }
}

/// A commit on one line.
pub fn row(commit: &Commit) -> String {
    format!(
        "{}  {}  {}  {}",
        commit.short_id,
        day(&commit.authored),
        commit.author.name,
        commit.subject
    )
}

/// A commit within a sentence.
pub fn mention(commit: &Commit) -> String {
    format!(
        "{} by {} on {}: \"{}\"",
        commit.short_id,
        commit.author.name,
        day(&commit.authored),
        commit.subject
    )
}

/// The body of a commit's message, set off as a quotation.
pub fn body(commit: &Commit) -> Vec<String> {
    let quoted = commit.body.lines().map(prose::quoted);
    at_most(BODY_LINES, quoted.collect(), "line")
}

/// The first `most` of `lines`, and a last one that counts the others as `noun`s.
pub fn at_most(most: usize, lines: Vec<String>, noun: &str) -> Vec<String> {
    let total = lines.len();
    first_of(total, most, lines, noun)
}

/// As [`at_most`], where `lines` are themselves only the first of `total`.
pub fn first_of(total: usize, most: usize, mut lines: Vec<String>, noun: &str) -> Vec<String> {
    lines.truncate(most);
    if total > lines.len() {
        lines.push(format!("  … and {}", count(total - lines.len(), &format!("more {noun}"))));
    }
    lines
}

pub fn day(moment: &Moment) -> &str {
    prose::day(&moment.text)
}

pub fn commits_found(commits: usize) -> String {
    format!("{} found", count(commits, "commit"))
}

/// A message as a sentence. One that opens with a path or a name is left in its own case.
fn sentence(message: &str) -> String {
    match ["this ", "there ", "no "].iter().any(|word| message.starts_with(word)) {
        true => format!("{}{}.", message[..1].to_ascii_uppercase(), &message[1..]),
        false => format!("{message}."),
    }
}
