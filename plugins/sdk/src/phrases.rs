//! Matches a question against the tools' phrases, whose syntax [`Phrase`] describes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Map, Value};

use crate::{Call, Descriptor, Examples, Phrase};

/// A longer text is a report to search for, not a request to a tool.
const MOST_WORDS: usize = 40;
const COURTESIES: &[&str] = &["please", "can you", "could you", "tell me"];
const QUOTES: &[char] = &['"', '\'', '`', '“', '”', '‘', '’'];

/// A call that a tool's phrase makes of the question.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The tool, with the slots' words and the preset arguments.
    pub call: Call,
    /// Why the tool suits the question.
    pub reason: String,
    /// The argument that names code to find first. See [`Phrase::locate`].
    pub locate: Option<String>,
}

pub(crate) fn routes(tools: &[Descriptor], question: &str) -> Vec<Route> {
    if question.split_whitespace().nth(MOST_WORDS).is_some() {
        return Vec::new();
    }
    let words = words_of(question);
    let mut routes = Vec::new();
    for tool in tools {
        // A tool that has both has chosen the wordings that may be matched word for word.
        let examples = if tool.phrases.is_empty() { &tool.examples[..] } else { &[] };
        let from_examples: Vec<_> = examples.iter().filter_map(Examples::as_phrase).collect();
        for phrase in tool.phrases.iter().chain(&from_examples) {
            let matches = phrase
                .say
                .iter()
                .filter_map(|wording| route(tool, phrase, wording, question, &words));
            routes.extend(
                matches
                    .min_by_key(|&(fixed, _)| Reverse(fixed))
                    .map(|found| (tool.built_in, found)),
            );
        }
    }
    // In a tie, the tool that the user went out of their way to install wins.
    routes.sort_by_key(|&(built_in, (fixed, _))| (Reverse(fixed), built_in));
    routes.into_iter().map(|(_, (_, route))| route).collect()
}

/// A word in lower case with no punctuation around it, and where it stands in the question.
type Word = (String, Range<usize>);

fn words_of(question: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for written in question.split_whitespace() {
        let start = written.as_ptr().addr() - question.as_ptr().addr();
        let place = start..start + written.len();
        let word =
            written.trim_matches(|letter| QUOTES.contains(&letter) || "?!.,:;".contains(letter));
        let word = word.to_lowercase().replace('’', "'");
        match word
            .strip_suffix("'s")
            .filter(|opening| ["what", "who", "where", "how", "when", "why"].contains(opening))
        {
            Some(opening) => {
                words.extend([(opening.to_owned(), place.clone()), ("is".to_owned(), place)])
            }
            None if written.chars().all(|letter| "?!".contains(letter)) => {}
            None => words.push((word, place)),
        }
    }
    while let Some(length) =
        COURTESIES.iter().find_map(|courtesy| length_at_start(courtesy, &words))
    {
        words.drain(..length);
    }
    words.pop_if(|(word, _)| word == "please");
    words
}

/// How many of `words` the text takes up, if they start with it.
fn length_at_start(text: &str, words: &[Word]) -> Option<usize> {
    let is_there = |index: usize, expected: &str| {
        words.get(index).is_some_and(|(word, _)| word.eq_ignore_ascii_case(expected))
    };
    text.split_whitespace()
        .try_fold(0, |index, expected| is_there(index, expected).then_some(index + 1))
}

/// The route, and how many of the question's words the wording spelt out.
fn route(
    tool: &Descriptor,
    phrase: &Phrase,
    wording: &str,
    question: &str,
    words: &[Word],
) -> Option<(usize, Route)> {
    let is_plain = !wording.contains(['{', '*', '(', '['])
        && phrase.arguments.is_empty()
        && phrase.reason.is_empty();
    let widened = is_plain.then(|| {
        match tool.parameters.get("required").and_then(|names| names[0].as_str()) {
            Some(name) => format!("* {wording} {{{name}}}"),
            None => format!("* {wording} *"),
        }
    });
    let mut matcher = Matcher { words, slots: Vec::new(), dead_ends: BTreeSet::new() };
    let fixed = matcher.matches(widened.as_deref().unwrap_or(wording), 0)?;

    let mut arguments = Map::new();
    for (name, taken) in matcher.slots.into_iter().rev() {
        let text = question[words[taken.start].1.start..words[taken.end - 1].1.end]
            .trim_end_matches("?!")
            .trim_end_matches(['?', ',']);
        let text = text
            .strip_suffix('.')
            .filter(|rest| !rest.is_empty() && !rest.ends_with('.'))
            .unwrap_or(text);
        let text = text.trim_matches(QUOTES);
        let value = match tool
            .parameters
            .get("properties")
            .and_then(|schemas| schemas[name]["type"].as_str())
        {
            Some("integer") => text.trim_start_matches('#').parse::<i64>().ok()?.into(),
            _ => text.into(),
        };
        arguments.insert(name.to_owned(), value);
    }
    arguments.extend(phrase.arguments.clone());
    let reason = match phrase.reason.as_str() {
        "" => format!("The question is worded as one that `{}` answers.", tool.name),
        reason => reason.to_owned(),
    };
    Some((
        fixed,
        Route {
            call: Call::new(&tool.name, Value::Object(arguments)),
            reason,
            locate: phrase.locate.clone(),
        },
    ))
}

struct Matcher<'a> {
    words: &'a [Word],
    /// Last slot first.
    slots: Vec<(&'a str, Range<usize>)>,
    /// Pairs of a wording's remaining length and a position that failed, so that none is retried.
    dead_ends: BTreeSet<(usize, usize)>,
}

impl<'a> Matcher<'a> {
    /// Matches the rest of a wording against the words from `at` on, and counts the fixed words.
    fn matches(&mut self, wording: &'a str, at: usize) -> Option<usize> {
        let wording = wording.trim_start();
        let Some(opening) = wording.chars().next() else {
            return (at == self.words.len()).then_some(0);
        };
        if self.dead_ends.contains(&(wording.len(), at)) {
            return None;
        }
        let fixed = match opening {
            '*' => (at..=self.words.len()).find_map(|next| self.matches(&wording[1..], next)),
            '{' => {
                let (name, rest) = wording[1..].split_once('}')?;
                let found = (at + 1..=self.words.len())
                    .find_map(|next| Some((next, self.matches(rest, next)?)));
                found
                    .inspect(|&(next, _)| self.slots.push((name, at..next)))
                    .map(|(_, fixed)| fixed)
            }
            '(' => wording[1..]
                .split_once(')')
                .and_then(|(choices, rest)| self.one_of(choices, rest, at)),
            '[' => {
                let (choices, rest) = wording[1..].split_once(']')?;
                self.one_of(choices, rest, at).or_else(|| self.matches(rest, at))
            }
            _ => {
                let (word, rest) = wording.split_once(' ').unwrap_or((wording, ""));
                return self.one_of(word, rest, at);
            }
        };
        if fixed.is_none() && at > 0 {
            self.dead_ends.insert((wording.len(), at));
        }
        fixed
    }

    fn one_of(&mut self, choices: &str, rest: &'a str, at: usize) -> Option<usize> {
        choices.split('|').find_map(|choice| {
            let length = length_at_start(choice, &self.words[at..])?;
            Some(length + self.matches(rest, at + length)?)
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn arguments(wording: &str, question: &str) -> Option<Value> {
        let mut tool = Descriptor::new("tool", "").phrase(wording);
        let schema =
            json!({ "required": ["name"], "properties": { "number": { "type": "integer" } } });
        tool.parameters = schema.as_object().unwrap().clone();
        routes(&[tool], question).pop().map(|route| route.call.arguments)
    }

    #[test]
    fn slots_take_the_words_as_written() {
        let calls = "who (calls|makes use of) [the] {name} [function]";
        assert_eq!(
            arguments(calls, "Please, WHO makes use of the `Db.open` function?"),
            Some(json!({ "name": "Db.open" }))
        );
        assert_eq!(arguments(calls, "who calls"), None);
        assert_eq!(arguments(calls, "say who calls it"), None);
        assert_eq!(
            arguments("what is issue {number}", "what’s issue #12"),
            Some(json!({ "number": 12 }))
        );
        assert_eq!(arguments("what is issue {number}", "what is issue tracking"), None);
    }

    #[test]
    fn examples_match_word_for_word() {
        let examples = Examples::new(&["who owns {path}", "list the owners"]);
        let examples = examples.argument("of", "{path}").argument("all", true);
        let tools = [Descriptor::new("tool", "").examples(examples)];
        let arguments = |question| routes(&tools, question).pop().map(|route| route.call.arguments);
        assert_eq!(arguments("who owns src/net?"), Some(json!({ "of": "src/net", "all": true })));
        assert_eq!(arguments("list the owners"), Some(json!({ "all": true })));
        assert_eq!(arguments("list the owners of cars"), None);
    }

    #[test]
    fn plain_words_stand_anywhere() {
        assert_eq!(
            arguments("who owns", "and who owns src/net?"),
            Some(json!({ "name": "src/net" }))
        );
    }
}
