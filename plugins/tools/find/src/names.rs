//! How well a path's words match a query's.

use sleuth_paths::{self as paths, Role};
use sleuth_text::forms;
use sleuth_text::words;
use unicode_normalization::UnicodeNormalization;

/// What a word earns in the file's name. In a folder it earns half of that.
const SAME_WORD: f32 = 1.0;
const RELATED_WORD: f32 = 0.8;
const START_OF_WORD: f32 = 0.5;
/// For a name that holds nothing but the query's words.
const WHOLE_NAME: f32 = 0.6;
/// For a query that is the path, or its end, to the letter.
const LITERAL: f32 = 3.0;
const EACH_FOLDER: f32 = -0.01;

pub struct Query {
    literal: String,
    words: Vec<Word>,
    implementations_first: bool,
}

struct Word {
    /// The word itself comes first.
    inflections: Vec<String>,
    relatives: Vec<String>,
}

pub struct Found<'a> {
    pub path: &'a str,
    pub score: f32,
    /// The file is named just as the query says.
    pub is_exact: bool,
}

impl Query {
    pub fn new(written: &str, implementations_first: bool) -> Self {
        let written = &composed(written);
        let word = |word: &String| {
            // An abbreviation is too weak a likeness for a search by name.
            let mut relatives = forms::relatives(word);
            relatives.retain(|form| form.get(..3) == word.get(..3));
            Word { inflections: forms::inflections(word), relatives }
        };
        let literal = written.trim_start_matches("./").to_lowercase();
        Self {
            literal,
            words: words::split(written).iter().map(word).collect(),
            implementations_first,
        }
    }

    /// A piece that every matching path holds, with which the host narrows the listing.
    pub fn required_substring(&self) -> String {
        let longest =
            self.words.iter().map(|word| &word.inflections[0]).max_by_key(|word| word.len());
        longest.map_or_else(|| self.literal.clone(), |word| word.chars().take(3).collect())
    }

    /// A path that is known to match.
    pub fn accept<'a>(&self, path: &'a str) -> Found<'a> {
        Found { path, score: self.standing(path), is_exact: false }
    }

    /// `None` unless each of the query's words stands in the path.
    pub fn rate<'a>(&self, path: &'a str) -> Option<Found<'a>> {
        let spelt = &composed(path);
        let lower = spelt.to_lowercase();
        if lower
            .strip_suffix(&self.literal)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        {
            return Some(Found { path, score: LITERAL + self.standing(path), is_exact: true });
        }
        let named = paths::naming(spelt);
        let (name, whole_path) = (words::split(paths::stem(named)), words::split(spelt));
        let mut is_matched = vec![false; name.len()];
        let mut earned = 0.0;
        for word in &self.words {
            earned += match word.best_run(&name) {
                Some((points, run)) => {
                    is_matched[run].fill(points > START_OF_WORD);
                    points
                }
                None => word.best_run(&whole_path)?.0 / 2.0,
            };
        }
        let share = is_matched.iter().filter(|&&is_matched| is_matched).count() as f32
            / name.len().max(1) as f32;
        let mean = earned / self.words.len().max(1) as f32;
        let score = mean + WHOLE_NAME * share + self.standing(path);
        (earned > 0.0).then_some(Found { path, score, is_exact: share == 1.0 && mean == SAME_WORD })
    }

    /// What the path earns whatever the query.
    fn standing(&self, path: &str) -> f32 {
        let by_role = match paths::role(path) {
            Role::Source if paths::is_header(path) => -0.7,
            Role::Source => 0.0,
            Role::Derived => -1.5,
            _ => -1.0,
        };
        by_role * if self.implementations_first { 1.0 } else { 0.05 }
            + EACH_FOLDER * path.matches('/').count() as f32
    }
}

/// A name has the same words whether `é` is one character or two.
fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

impl Word {
    /// The points for the best match among `words`, alone or run together, and which they are.
    fn best_run(&self, words: &[String]) -> Option<(f32, std::ops::Range<usize>)> {
        let own = &self.inflections[0];
        let mut best: Option<(f32, _)> = None;
        for start in 0..words.len() {
            let mut joined = String::new();
            for (end, word) in words.iter().enumerate().skip(start) {
                joined.push_str(word);
                let points = if self.inflections.contains(&joined) {
                    SAME_WORD
                } else if self.relatives.contains(&joined) {
                    RELATED_WORD
                } else if (own.len() >= 3 && joined.starts_with(own))
                    || (!own.is_ascii() && joined.contains(own))
                {
                    START_OF_WORD
                } else {
                    0.0
                };
                if points > best.as_ref().map_or(0.0, |best| best.0) {
                    best = Some((points, start..end + 1));
                }
                if !own.starts_with(&joined) {
                    break;
                }
            }
        }
        best
    }
}
