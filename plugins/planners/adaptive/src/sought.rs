//! What a question is after: its subject, and the kind of file that would answer it.

use sleuth_heuristics::{question, words};

use crate::essential;

/// A kind of file, the nouns that ask for it, and the participle that does.
const KINDS: &[(&str, &[&str], &str)] = &[
    (
        "tests",
        &[
            "tests",
            "test",
            "specs",
            "test cases",
            "unit tests",
            "test file",
            "test files",
            "test suite",
        ],
        "tested",
    ),
    ("docs", &["docs", "documentation", "guide", "manual", "tutorial"], "documented"),
    ("examples", &["examples", "example", "sample code"], "demonstrated"),
    (
        "config",
        &[
            "config file",
            "configuration file",
            "settings file",
            "config files",
            "ci config",
            "ci configuration",
            "ci workflow",
            "ci",
        ],
        "",
    ),
    ("source-or-config", &[], "configured"),
];
const LINKS: &[&str] = &[
    "for",
    "of",
    "on",
    "about",
    "that",
    "covering",
    "cover",
    "covers",
    "check",
    "checks",
    "exercise",
    "say about",
];
/// Beyond this, the text is searched as it is.
const LONGEST_QUESTION: usize = 200;

pub struct Sought {
    pub subject: String,
    pub kind: Option<&'static str>,
    /// The question asks where something is, or is only a name.
    pub asks_for_place: bool,
    pub asks_for_definition: bool,
    /// The words that the question cannot be answered without.
    pub essentials: Vec<String>,
}

impl Sought {
    pub fn new(question: &str) -> Self {
        if question.len() > LONGEST_QUESTION || question.contains('\n') {
            return Self {
                subject: question.to_owned(),
                kind: None,
                asks_for_place: false,
                asks_for_definition: false,
                essentials: Vec::new(),
            };
        }
        let lower = question.to_lowercase();
        let subject = question::subject(question);
        let is_bare = !question.trim().contains(' ');
        let asks_where = ["where", "find ", "locate ", "which file", "show "]
            .iter()
            .any(|opening| lower.starts_with(opening));
        let (kind, subject) =
            match with_kind(&subject, asks_where || lower.starts_with("is "), asks_where) {
                Some((kind, rest)) => (Some(kind), rest),
                None => (None, subject),
            };
        let (subject, is_declared) = without_noun(&subject);
        let says_defined = ["defined", "definition", "declared", "declaration"]
            .iter()
            .any(|word| lower.contains(word));
        Self {
            subject,
            kind,
            essentials: essential::words(question),
            asks_for_place: asks_where || is_bare,
            asks_for_definition: is_bare || is_declared || says_defined,
        }
    }

    /// Whether to look the subject up among the definitions before ranking text.
    pub fn is_name(&self) -> bool {
        let subject = &self.subject;
        let is_code = words::looks_like_code(subject)
            || subject.contains(['.', ':', '#'])
            || subject.starts_with(char::is_uppercase);
        self.kind.is_none() && question::is_name(subject) && (is_code || self.asks_for_definition)
    }
}

/// "tests for replay", "replay tests" and "replay tested" all give the kind and "replay".
fn with_kind(
    subject: &str,
    asks_whether: bool,
    asks_where: bool,
) -> Option<(&'static str, String)> {
    let lower = subject.to_ascii_lowercase();
    let head = |ending: &str| {
        lower.strip_suffix(ending)?.strip_suffix(' ').map(|head| subject[..head.len()].to_owned())
    };
    KINDS.iter().find_map(|&(kind, nouns, participle)| {
        let leading = nouns.iter().find_map(|noun| {
            let rest = lower.strip_prefix(noun)?.strip_prefix(' ')?;
            let tail = LINKS.iter().find_map(|link| rest.strip_prefix(link)?.strip_prefix(' '))?;
            Some(question::subject(&subject[subject.len() - tail.len()..]))
        });
        // "Mocks for use in tests" is about mocks.
        let is_topic = |head: &String| !head.rsplit(' ').next().is_some_and(words::is_filler);
        let trailing =
            || nouns.iter().find_map(|noun| head(noun)).filter(|head| asks_where && is_topic(head));
        let alone = || (asks_where && nouns.contains(&lower.as_str())).then(|| subject.to_owned());
        let passive = || head(participle).filter(|_| asks_whether && !participle.is_empty());
        Some((kind, leading.or_else(trailing).or_else(alone).or_else(passive)?))
    })
}

/// "class Session" and "Session class" both give "Session".
fn without_noun(subject: &str) -> (String, bool) {
    let nouns = [
        "class",
        "struct",
        "function",
        "method",
        "type",
        "trait",
        "interface",
        "enum",
        "constant",
        "macro",
        "variable",
        "fn",
        "def",
    ];
    let is_written_as_code = |name: &str| {
        words::looks_like_code(name)
            || name.contains(char::is_uppercase)
            || name.contains(['.', ':'])
    };
    match subject.split_once(' ') {
        Some((noun, name))
            if nouns.contains(&noun) && question::is_name(name) && is_written_as_code(name) =>
        {
            (name.to_owned(), true)
        }
        Some((name, noun))
            if nouns.contains(&noun)
                && question::is_name(name)
                && (is_written_as_code(name) || noun == "function" || noun == "method") =>
        {
            (name.to_owned(), true)
        }
        _ => (subject.to_owned(), false),
    }
}
