//! Splits text into identifiers, and identifiers into words, as the host's search does.

pub fn is_identifier_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The runs of letters, digits and `_` in a text.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_identifier_letter(letter))
        .filter(|run| run.contains(char::is_alphanumeric))
}

/// The words of a text in lower case: `HTTPServer2_state` gives `http`, `server`, `2` and `state`.
pub fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text.split(|letter: char| !letter.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let (mut start, mut before) = (0, ' ');
        for (at, letter) in run.char_indices() {
            let rest = &run[at + letter.len_utf8()..];
            // The `s` of `URLs` makes a plural; it does not start the word `Ls`.
            let opens_word = rest.starts_with(char::is_lowercase) && rest != "s";
            let changes_case = letter.is_uppercase() && (!before.is_uppercase() || opens_word);
            if at > 0 && (changes_case || letter.is_ascii_digit() != before.is_ascii_digit()) {
                words.push(run[start..at].to_lowercase());
                start = at;
            }
            before = letter;
        }
        words.push(run[start..].to_lowercase());
    }
    words
}

/// An identifier with its case and separators left aside.
pub fn folded(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether it is written as code is and prose is not: `snake_case` or `CamelCase`.
pub fn looks_like_code(identifier: &str) -> bool {
    let has_inner_capital = identifier.chars().skip(1).any(char::is_uppercase);
    let is_acronym = !identifier.trim_end_matches('s').contains(char::is_lowercase);
    identifier.contains('_') || (has_inner_capital && !is_acronym)
}

/// Whether a word only holds a sentence together. `word` is in lower case.
pub fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "a" | "about"
            | "across"
            | "actually"
            | "after"
            | "against"
            | "all"
            | "also"
            | "am"
            | "an"
            | "and"
            | "any"
            | "are"
            | "as"
            | "at"
            | "be"
            | "because"
            | "been"
            | "before"
            | "being"
            | "between"
            | "both"
            | "but"
            | "by"
            | "can"
            | "could"
            | "did"
            | "didn"
            | "do"
            | "does"
            | "doesn"
            | "doing"
            | "don"
            | "done"
            | "during"
            | "each"
            | "either"
            | "etc"
            | "for"
            | "from"
            | "had"
            | "has"
            | "have"
            | "having"
            | "he"
            | "here"
            | "how"
            | "however"
            | "i"
            | "if"
            | "in"
            | "into"
            | "is"
            | "isn"
            | "it"
            | "its"
            | "itself"
            | "just"
            | "like"
            | "may"
            | "me"
            | "might"
            | "more"
            | "most"
            | "much"
            | "must"
            | "my"
            | "no"
            | "nor"
            | "not"
            | "of"
            | "on"
            | "onto"
            | "or"
            | "other"
            | "our"
            | "over"
            | "please"
            | "really"
            | "seem"
            | "seems"
            | "shall"
            | "should"
            | "since"
            | "so"
            | "some"
            | "such"
            | "than"
            | "that"
            | "the"
            | "their"
            | "them"
            | "then"
            | "there"
            | "these"
            | "they"
            | "this"
            | "those"
            | "through"
            | "thus"
            | "to"
            | "too"
            | "under"
            | "upon"
            | "us"
            | "very"
            | "via"
            | "vs"
            | "was"
            | "we"
            | "were"
            | "what"
            | "when"
            | "where"
            | "whether"
            | "which"
            | "while"
            | "who"
            | "whose"
            | "why"
            | "will"
            | "with"
            | "within"
            | "without"
            | "would"
            | "you"
            | "your"
    )
}

/// Whether a word could be said of nearly any code. `word` is in lower case.
pub fn is_vague(word: &str) -> bool {
    matches!(
        word,
        "handling"
            | "handled"
            | "handles"
            | "implementation"
            | "implemented"
            | "implements"
            | "implement"
            | "logic"
            | "code"
            | "management"
            | "managed"
            | "support"
            | "supports"
            | "system"
            | "mechanism"
            | "functionality"
            | "work"
            | "works"
            | "working"
            | "used"
            | "uses"
            | "using"
            | "use"
            | "done"
            | "make"
            | "makes"
            | "made"
            | "gets"
            | "got"
            | "way"
            | "ways"
            | "based"
            | "structure"
            | "behavior"
            | "behaviour"
            | "internally"
            | "various"
            | "different"
            | "several"
            | "thing"
            | "things"
            | "happen"
            | "happens"
            | "correctly"
            | "properly"
            | "bug"
            | "issue"
            | "problem"
            | "description"
            | "example"
            | "expected"
            | "currently"
            | "following"
            | "instead"
            | "think"
            | "need"
            | "needs"
            | "want"
            | "one"
            | "able"
            | "above"
            | "actual"
            | "again"
            | "already"
            | "although"
            | "always"
            | "another"
            | "anything"
            | "appears"
            | "below"
            | "better"
            | "case"
            | "cases"
            | "cause"
            | "caused"
            | "causes"
            | "consider"
            | "even"
            | "fails"
            | "fine"
            | "fix"
            | "fixed"
            | "gives"
            | "good"
            | "great"
            | "guess"
            | "happy"
            | "hello"
            | "hi"
            | "idea"
            | "incorrect"
            | "incorrectly"
            | "know"
            | "looks"
            | "maybe"
            | "minimal"
            | "nice"
            | "noticed"
            | "now"
            | "only"
            | "patch"
            | "perhaps"
            | "possible"
            | "pr"
            | "probably"
            | "propose"
            | "quite"
            | "rather"
            | "recent"
            | "regression"
            | "reproduce"
            | "right"
            | "same"
            | "see"
            | "similar"
            | "simple"
            | "something"
            | "steps"
            | "still"
            | "suggest"
            | "sure"
            | "thanks"
            | "though"
            | "ticket"
            | "tried"
            | "try"
            | "trying"
            | "unexpected"
            | "useful"
            | "ve"
            | "well"
            | "workaround"
            | "worked"
            | "wrong"
            | "yet"
            | "traceback"
            | "believe"
            | "off"
            | "out"
            | "up"
            | "down"
            | "take"
            | "takes"
            | "taken"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_into_words() {
        assert_eq!(split("HTTPServer2_state"), ["http", "server", "2", "state"]);
        assert_eq!(split("command-router.cpp URLs"), ["command", "router", "cpp", "urls"]);
        assert_eq!(split("größe_Prüfen 登录"), ["größe", "prüfen", "登录"]);
    }
}
