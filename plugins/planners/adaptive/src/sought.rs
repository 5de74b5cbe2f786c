//! What a search is after: its subject, and the kind of file that would answer it.

use sleuth_sdk::Value;
use sleuth_text::question;
use sleuth_text::scan::is_among;
use sleuth_text::words;

/// The kinds of file that the role `ranked-search` knows, apart from source.
const KINDS: [&str; 5] = ["tests", "docs", "examples", "config", "source-or-config"];
/// Beyond this, the text is searched as it is.
const LONGEST_QUESTION: usize = 200;

#[derive(Default)]
pub struct Sought {
    /// The question as it was asked. A sentence is ranked differently from a topic.
    pub query: String,
    pub subject: String,
    pub kind: Option<&'static str>,
    /// The question asks where something is, or is only a name.
    pub asks_for_place: bool,
}

impl Sought {
    pub fn new(question: &str) -> Self {
        if question.len() > LONGEST_QUESTION || question.contains('\n') {
            return Self {
                query: question.to_owned(),
                subject: question.to_owned(),
                ..Self::default()
            };
        }
        let lower = question.to_lowercase();
        let openings = ["where", "find ", "locate ", "which file", "show "];
        Self {
            query: question.to_owned(),
            subject: question::subject(question),
            kind: None,
            asks_for_place: !lower.contains(' ') || openings.iter().any(|it| lower.starts_with(it)),
        }
    }

    /// For a call of `ranked-search` that names a kind of file.
    pub fn of_kind(arguments: &Value) -> Self {
        let kind = KINDS.into_iter().find(|kind| arguments["kind"] == *kind);
        Self { kind, ..Self::new(arguments["query"].as_str().unwrap_or_default()) }
    }

    /// Whether to look the subject up among the definitions before ranking text.
    pub fn is_name(&self, question: &str) -> bool {
        let subject = &self.subject;
        let is_code = words::looks_like_code(subject)
            || subject.contains(['.', ':', '#'])
            || subject.starts_with(char::is_uppercase);
        let asks_for_definition =
            words::identifiers(question).any(|word| is_among(word, "defined declared"));
        question::is_name(subject) && (is_code || asks_for_definition || !question.contains(' '))
    }
}
