//! Takes the subject out of a question: "where is replay implemented" is about "replay".

use crate::scan::is_among;
use crate::words;

/// Words that open a request, and say nothing about its subject.
const OPENINGS: &[&str] = &[
    "find", "show", "locate", "explain", "describe", "give", "tell", "where's", "what's", "how's",
];
/// Words that close one.
const CLOSINGS: &[&str] = &[
    "implemented",
    "defined",
    "declared",
    "located",
    "live",
    "lives",
    "work",
    "works",
    "happen",
    "happens",
    "code",
    "logic",
    "implementation",
    "definition",
    "handled",
    "found",
    "kept",
];
/// Words that lead to the subject when "of", "for" or "that" follows: "the definition of".
const LEAD_INS: &[&str] =
    &["definition", "declaration", "implementation", "code", "logic", "file", "source", "part"];

/// The question with plain quotes, and in lower case if it was shouted.
pub fn plain(question: &str) -> String {
    let plain = question.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let is_shouted =
        !plain.contains(char::is_lowercase) && plain.split_whitespace().nth(1).is_some();
    if is_shouted { plain.to_lowercase() } else { plain }
}

/// The part of a short question that says what it is about, as it was written, without quotes.
pub fn subject(question: &str) -> String {
    let question = plain(question);
    let sentence = question.trim_end().trim_end_matches(['?', '!']);
    let all: Vec<String> =
        sentence.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect();
    let is_among =
        |word: &str, list: &[&str]| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let is_filler = |word: &str| words::is_filler(&word.to_lowercase());
    let is_sentence =
        all.first().is_some_and(|first| is_filler(first) || is_among(first, OPENINGS));
    let mut kept = all.as_slice();
    loop {
        kept = match kept {
            [first, rest @ ..]
                if !rest.is_empty()
                    && (is_filler(first) || is_among(first, OPENINGS))
                    && !is_only_closings(rest) =>
            {
                rest
            }
            [first, link, rest @ ..]
                if !rest.is_empty()
                    && is_among(first, LEAD_INS)
                    && is_among(link, &["of", "for", "that"]) =>
            {
                rest
            }
            [rest @ .., this, place]
                if !rest.is_empty()
                    && is_among(this, &["this", "the"])
                    && is_among(place, &["repo", "repository", "project", "codebase"]) =>
            {
                rest
            }
            [rest @ .., last]
                if !rest.is_empty()
                    && is_sentence
                    && (is_filler(last) || is_among(last, CLOSINGS)) =>
            {
                rest
            }
            _ => return kept.join(" "),
        };
    }
}

/// A word without its punctuation, and a function's name without its `()` or its `/2`.
fn bare(word: &str) -> String {
    let word = word.trim_end_matches([',', ';', '.']).trim_matches(['"', '\'', '`']);
    let has_arity = |&(name, arity): &(&str, &str)| {
        name.contains(['.', '_']) && is_name(name) && arity.parse::<u8>().is_ok()
    };
    let word = word.rsplit_once('/').filter(has_arity).map_or(word, |(name, _)| name);
    word.strip_suffix("()").unwrap_or(word).to_owned()
}

/// The words of a name, less those at its ends that are among `sorts` and so only say what sort of
/// thing it is. A capital makes a name of such a word, as in "the Field class".
pub fn without_kind_words<'a>(text: &'a str, sorts: &str) -> Vec<&'a str> {
    let mut words: Vec<_> = text.split_whitespace().collect();
    if words.len() > 1 && is_among(&words[0].to_lowercase(), "the a an this our") {
        words.remove(0);
    }
    let is_name = |word: &&str| !is_among(word, sorts);
    match (words.iter().position(is_name), words.iter().rposition(is_name)) {
        (Some(first), Some(last)) => words[first..=last].to_vec(),
        _ => words.into_iter().take(1).collect(),
    }
}

/// In "where is find implemented", `find` is the subject and not an opening.
fn is_only_closings(words: &[String]) -> bool {
    words.iter().all(|word| CLOSINGS[..4].contains(&word.to_lowercase().as_str()))
}

/// Whether the text is one name, perhaps qualified: `Session`, `os.path.join`, `Foo::bar`,
/// `empty?`.
pub fn is_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.chars().all(|letter| words::is_identifier_letter(letter) || letter == '$')
    };
    text.contains(char::is_alphabetic) && name_parts(without_mark(text)).all(is_part)
}

/// Ruby and Elixir end some names with `?` or `!`.
pub fn without_mark(name: &str) -> &str {
    name.strip_suffix(['?', '!']).unwrap_or(name)
}

/// `a::b.c` gives `a`, `b` and `c`.
pub fn name_parts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['.', ':', '#', '\\']).filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subjects() {
        for (question, expected) in [
            ("Where is “replay” implemented?", "replay"),
            ("WHERE IS `REPLAY` IMPLEMENTED", "replay"),
            ("find the definition of Db::open()", "Db::open"),
            ("how does the retry logic work in this repo", "retry"),
            ("where is find implemented", "find"),
            ("where is File.read!/1 defined?", "File.read!"),
            ("status code", "status code"),
            ("MAX_RETRIES", "MAX_RETRIES"),
        ] {
            assert_eq!(subject(question), expected);
        }
    }
}
