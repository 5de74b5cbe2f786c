//! Makes a follow-up stand alone: "who calls it" after a question about `save` is "who calls `save`".

use sleuth_routing::{Facts, Hole, Reading, Router, Signal};
use sleuth_sdk::{Conclusion, Earlier, Subject};
use sleuth_text::question::is_name;
use sleuth_text::scan::is_among;

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
/// What "this" or "the second" may be followed by.
const NOUNS: &str = "one result match hit place function method class type file commit caller test";
const LINKS: &str = "and so then now ok okay what how about for with of same";

/// What the conversation has been about.
#[derive(Clone, Default)]
pub struct Memory {
    subject: Option<Subject>,
    /// The results of the last answer that had any.
    results: Vec<Subject>,
    /// How the last question was read.
    reading: Option<String>,
}

impl Memory {
    pub fn of(earlier: &[Earlier]) -> Self {
        let subject =
            |earlier: &Earlier| earlier.subject.clone().or(earlier.results.first().cloned());
        let results =
            earlier.iter().rev().map(|earlier| &earlier.results).find(|it| !it.is_empty());
        Self {
            subject: earlier
                .iter()
                .rev()
                .filter_map(subject)
                .find(|subject| name(subject).is_some()),
            results: results.cloned().unwrap_or_default(),
            reading: earlier.last().and_then(|last| last.reading.clone()),
        }
    }

    /// Takes in the answer to one part of a question, for the next part to refer to.
    pub fn note(&mut self, answer: &Conclusion) {
        self.subject = answer.subject.clone().or(self.subject.take());
    }

    /// The same before there is an answer. A search is taken to find some function.
    pub fn expect(&mut self, reading: &Reading<'_>) {
        let mut subject = Subject::default();
        let symbol = reading.value(Hole::Symbol).or(reading.is_fallback.then_some("found"));
        subject.symbol = symbol.map(str::to_owned);
        subject.path = reading.value(Hole::Path).or(reading.value(Hole::Module)).map(str::to_owned);
        if name(&subject).is_some() {
            self.subject = Some(subject);
        }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.subject.iter().chain(&self.results)
    }

    /// The question, with what it refers to spelt out, and its readings.
    pub fn read<'a>(&self, router: &Router<'a>, text: &str) -> (String, Vec<Reading<'a>>) {
        let read = |text: &str| router.read(text, &Facts::default());
        let as_typed = read(text);
        let is_complete = |best: &Reading<'_>| {
            best.signals[Signal::IsAnExample] > 0.0 && !best.is_fallback && best.missing.is_none()
        };
        let has_own_topic = |it: &Reading<'_>| it.signals[Signal::FallbackTopics] > 0.0;
        let stands_alone =
            as_typed.first().is_some_and(is_complete) || as_typed.iter().any(has_own_topic);
        for (rewritten, is_explicit) in self.rewritings(text) {
            let readings = read(&rewritten);
            // The subject has to make sense of the whole question. In "how does it retry", it does not.
            let fits = |best: &Reading<'_>| {
                let is_tools = !best.is_fallback && best.tool.name != crate::NAME;
                is_tools && best.unexplained == 0 && best.signals[Signal::EvidentValues] > 0.0
            };
            if (is_explicit || !stands_alone) && readings.first().is_some_and(fits) {
                return (rewritten, readings);
            }
        }
        (text.to_owned(), as_typed)
    }

    /// Ways to spell out what the question refers to, each with whether a word of it asks for that.
    fn rewritings(&self, text: &str) -> Vec<(String, bool)> {
        let words: Vec<_> = text.trim_end_matches(['?', '.', '!']).split_whitespace().collect();
        let lowered: Vec<_> =
            words.iter().map(|word| word.trim_end_matches(',').to_lowercase()).collect();
        let lowered: Vec<_> = lowered.iter().map(String::as_str).collect();
        let links = lowered.iter().take_while(|word| is_among(word, LINKS)).count();
        for at in 0..words.len() {
            let Some((length, subject)) = self.referent(&lowered[at..]) else { continue };
            let (before, after) = (&words[..at], &words[at + length..]);
            if at <= links && after.is_empty() {
                return Vec::from_iter(request_to_see(&subject).map(|request| (request, true)));
            }
            let Some(name) = name(&subject) else { break };
            return vec![([before, &[&name], after].concat().join(" "), true)];
        }
        let Some(subject) = &self.subject else { return Vec::new() };
        let mut rewritings = Vec::new();
        // "And what about `load`?" is the last question, of another subject.
        let old = subject.symbol.as_ref().or(subject.path.as_ref());
        if let ([new], Some(reading), Some(old)) = (&words[links..], &self.reading, old)
            && links > 0
            && !new.chars().all(char::is_lowercase)
            && reading.split(' ').any(|word| word == old)
        {
            let swapped = reading.split(' ').map(|word| if word == old { *new } else { word });
            rewritings.push((swapped.collect::<Vec<_>>().join(" "), true));
        }
        let is_request_to_see =
            lowered[links..].iter().all(|word| is_among(word, "show me the code please"));
        let is_capitalised = |word: &&str| word.len() > 1 && word.starts_with(char::is_uppercase);
        let has_own_subject = (words.iter().skip(1))
            .any(|word| is_capitalised(word) || old.is_some_and(|old| old == word));
        if is_request_to_see {
            rewritings.extend(request_to_see(subject).map(|question| (question, true)));
        } else if !has_own_subject && let Some(name) = name(subject) {
            rewritings.push((format!("{} {name}", words.join(" ")), false));
        }
        rewritings
    }

    /// If the words start with "it", "that file" or "the second one": how many, and what they mean.
    fn referent(&self, words: &[&str]) -> Option<(usize, Subject)> {
        let position = |word: &str| {
            let digits = word.trim_start_matches('#').trim_end_matches(char::is_alphabetic);
            let numbered = digits.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let last = if word == "last" { self.results.len().checked_sub(1) } else { None };
            ORDINALS.split(' ').position(|known| known == word).or(numbered).or(last)
        };
        let (length, subject) = match *words {
            ["the", ordinal, "one" | "result" | "match" | "hit" | "caller" | "test", ..] => {
                (3, self.results.get(position(ordinal)?)?)
            }
            ["the" | "number", ordinal] | [ordinal, "one", ..] => {
                (2, self.results.get(position(ordinal)?)?)
            }
            ["this" | "that", "file", ..] => {
                let mut file = Subject::default();
                file.path = Some(self.subjects().find_map(|subject| subject.path.clone())?);
                return Some((2, file));
            }
            ["this" | "that", noun, ..] if is_among(noun, NOUNS) => (2, self.subject.as_ref()?),
            // These are about the manner, or about the project.
            [
                "this" | "that",
                "way" | "project" | "repo" | "repository" | "codebase" | "branch" | "week"
                | "month" | "year",
                ..,
            ] => return None,
            ["it" | "its" | "it's" | "them" | "their" | "this" | "that", ..] => {
                (1, self.subject.as_ref()?)
            }
            _ => return None,
        };
        Some((length, subject.clone()))
    }
}

/// The subject, written so that a question can only take it for what it is.
fn name(subject: &Subject) -> Option<String> {
    match subject {
        Subject { revision: Some(id), .. } => Some(format!("commit {id}")),
        Subject { symbol: Some(symbol), .. } if is_name(symbol) => Some(format!("`{symbol}`")),
        Subject { path: Some(path), .. } if path.contains(['/', '.']) => Some(path.clone()),
        Subject { path: Some(folder), .. } => Some(format!("{folder}/")),
        _ => None,
    }
}

fn request_to_see(subject: &Subject) -> Option<String> {
    match (&subject.path, subject.line) {
        (Some(path), Some(line)) if subject.revision.is_none() => {
            Some(format!("show the definition at {path}:{line}"))
        }
        _ => Some(format!("show {}", name(subject)?)),
    }
}
