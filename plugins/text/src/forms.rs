//! The spellings that a word takes in code and its comments.
//!
//! A stemmer would tell whether two given words are related. The host's search wants the opposite,
//! a list of the relatives, and it costs nothing if some of them are not real words.

/// Words that programmers use for each other.
const ABBREVIATIONS: &[&[&str]] = &[
    &["address", "addr"],
    &["allocate", "alloc"],
    &["application", "app"],
    &["argument", "arg"],
    &["asynchronous", "async"],
    &["attribute", "attr"],
    &["authenticate", "auth"],
    &["authorize", "auth"],
    &["buffer", "buf"],
    &["certificate", "cert"],
    &["character", "char"],
    &["command", "cmd"],
    &["compare", "comparison", "cmp"],
    &["configure", "config", "conf", "cfg"],
    &["connect", "conn"],
    &["context", "ctx"],
    &["convert", "conversion"],
    &["database", "db"],
    &["define", "definition"],
    &["delete", "del"],
    &["dependency", "depend", "dependent", "dep"],
    &["destination", "dest", "dst"],
    &["dictionary", "dict"],
    &["directory", "dir", "folder"],
    &["document", "doc"],
    &["environment", "env"],
    &["error", "err"],
    &["evaluate", "eval"],
    &["execute", "exec"],
    &["expression", "expr"],
    &["extend", "extension", "ext"],
    &["format", "fmt"],
    &["function", "func"],
    &["generate", "gen"],
    &["identifier", "ident"],
    &["index", "indices", "idx"],
    &["information", "info"],
    &["initialize", "init"],
    &["javascript", "js"],
    &["length", "len"],
    &["library", "lib"],
    &["licence", "license"],
    &["manager", "mgr"],
    &["maximum", "max"],
    &["memory", "mem"],
    &["message", "msg"],
    &["minimum", "min"],
    &["number", "num"],
    &["object", "obj"],
    &["option", "opt"],
    &["package", "pkg"],
    &["packet", "pkt"],
    &["parameter", "param"],
    &["password", "passwd"],
    &["pointer", "ptr"],
    &["previous", "prev"],
    &["property", "prop"],
    &["receive", "recv"],
    &["reference", "ref"],
    &["register", "registration", "registry"],
    &["repository", "repo"],
    &["request", "req"],
    &["resolve", "resolution"],
    &["response", "respond", "resp"],
    &["schedule", "sched"],
    &["socket", "sock"],
    &["specification", "spec"],
    &["statement", "stmt"],
    &["statistic", "stat"],
    &["subscribe", "subscription"],
    &["synchronize", "synchronous", "sync"],
    &["temporary", "temp", "tmp"],
    &["transaction", "txn"],
    &["typescript", "ts"],
    &["utility", "util"],
    &["variable", "var"],
];

const IRREGULAR: &[[&str; 2]] = &[
    ["bind", "bound"],
    ["break", "broken"],
    ["build", "built"],
    ["catch", "caught"],
    ["child", "children"],
    ["choose", "chosen"],
    ["draw", "drawn"],
    ["find", "found"],
    ["freeze", "frozen"],
    ["hide", "hidden"],
    ["hold", "held"],
    ["keep", "kept"],
    ["lose", "lost"],
    ["make", "made"],
    ["override", "overridden"],
    ["run", "ran"],
    ["send", "sent"],
    ["show", "shown"],
    ["throw", "thrown"],
    ["wake", "woken"],
    ["write", "written"],
];

/// The word with its plural and tenses: `retried` gives `retry`, `retries`, `retrying`…
pub fn inflections(word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return forms;
    }
    let word = IRREGULAR.iter().find(|pair| pair[1] == word).map_or(word, |pair| pair[0]);
    for base in bases(word) {
        forms
            .extend(IRREGULAR.iter().filter(|pair| pair[0] == base).map(|pair| pair[1].to_owned()));
        let endings: &[&str] = if base.len() < 3 { &["s"] } else { &["s", "ed", "ing"] };
        add_with_endings(&mut forms, &base, endings);
    }
    forms
}

/// Words of the same family, and abbreviations, that are not among its [`inflections`]:
/// `parsing` gives `parser`, and `configuration` gives `configure` and `cfg`.
pub fn relatives(word: &str) -> Vec<String> {
    let own = inflections(word);
    if own.len() == 1 {
        return Vec::new();
    }
    let mut forms = own.clone();
    for base in bases(american(word).as_deref().unwrap_or(word)) {
        for root in roots(&base).iter().filter(|root| root.len() > 2) {
            let endings = [
                "s", "ed", "ing", "er", "ers", "or", "ors", "ion", "ions", "ation", "ations",
                "ment", "able",
            ];
            add_with_endings(
                &mut forms,
                root,
                if root.len() > 3 { &endings } else { &endings[..5] },
            );
        }
    }
    let groups: Vec<_> = ABBREVIATIONS
        .iter()
        .filter(|group| group.iter().any(|member| forms.iter().any(|form| form == member)))
        .collect();
    for member in groups.into_iter().copied().flatten() {
        let endings = ["s", "ed", "ing", "er", "ion", "ation"];
        add_with_endings(
            &mut forms,
            member,
            if member.len() > 6 { &endings } else { &endings[..1] },
        );
    }
    forms.split_off(own.len())
}

/// The American spelling of a British word, which is the one that code mostly has.
pub fn american(word: &str) -> Option<String> {
    let parts = ["isation", "ised", "ising", "iser", "ises", "ise", "iour", "lour", "vour", "bour"];
    let part = parts.iter().find(|part| word.contains(**part) && word.len() > 5)?;
    Some(word.replace(part, &part.replace("is", "iz").replace("our", "or")))
}

/// What the word may be without its inflection. Spelling alone cannot tell `parsed` from `passed`.
fn bases(word: &str) -> Vec<String> {
    let without = |ending: &str, least: usize| {
        word.strip_suffix(ending).filter(|stem| stem.len() >= least && has_vowel(stem))
    };
    if let Some(stem) =
        word.strip_suffix("ies").or(word.strip_suffix("ied")).filter(|stem| stem.len() > 1)
    {
        vec![format!("{stem}y"), format!("{stem}ie")]
    } else if !word.ends_with("eed")
        && let Some(stem) = without("ing", 2).or(without("ed", 2))
    {
        restored(stem)
    } else if let Some(stem) = without("es", 3).filter(|stem| stem.ends_with(['s', 'x', 'h'])) {
        vec![stem.to_owned(), format!("{stem}e")]
    } else if let Some(stem) =
        word.strip_suffix('s').filter(|stem| stem.len() > 1 && !stem.ends_with(['s', 'u']))
    {
        vec![stem.to_owned()]
    } else {
        vec![word.to_owned()]
    }
}

/// The word, and the verbs that it may be made from: `handler` from `handle`.
fn roots(base: &str) -> Vec<String> {
    let mut roots = vec![base.to_owned()];
    if let Some(stem) = base.strip_suffix("ification").or(base.strip_suffix("ifier")) {
        roots.push(format!("{stem}ify"));
    }
    for ending in ["ation", "ion", "er", "or", "ment", "able", "ly", "al"] {
        let least = if matches!(ending, "er" | "or") { 4 } else { 5 };
        roots.extend(
            base.strip_suffix(ending)
                .filter(|stem| stem.len() >= least)
                .into_iter()
                .flat_map(restored),
        );
    }
    roots
}

/// What a stem may have been before an ending doubled its last letter or took its `e`.
fn restored(stem: &str) -> Vec<String> {
    match stem.as_bytes() {
        [.., b'l', b'l'] if stem.len() > 5 => {
            vec![stem.to_owned(), stem[..stem.len() - 1].to_owned()]
        }
        [_, _, .., before, last] if before == last && !b"lsfz".contains(last) => {
            vec![stem[..stem.len() - 1].to_owned()]
        }
        _ if stem.len() < 3 || (has_one_syllable(stem) && doubles_last_letter(stem)) => {
            vec![format!("{stem}e")]
        }
        _ => vec![stem.to_owned(), format!("{stem}e")],
    }
}

fn add_with_endings(forms: &mut Vec<String>, base: &str, endings: &[&str]) {
    let mut add = |form: String| {
        if !forms.contains(&form) {
            forms.push(form);
        }
    };
    add(base.to_owned());
    let (stem, last) = base.split_at(base.len() - 1);
    let ends_in_consonant_y = last == "y" && !stem.ends_with(is_vowel);
    for &ending in endings {
        match ending {
            "s" if ends_in_consonant_y => add(format!("{stem}ies")),
            "s" if base.ends_with(['s', 'x', 'z'])
                || base.ends_with("ch")
                || base.ends_with("sh") =>
            {
                add(format!("{base}es"))
            }
            "s" | "ment" => add(format!("{base}{ending}")),
            "ation" | "ations" if ends_in_consonant_y => add(format!("{stem}ic{ending}")),
            _ if ends_in_consonant_y && ending != "ing" => add(format!("{stem}i{ending}")),
            _ if last == "e" => add(format!("{stem}{ending}")),
            _ if doubles_last_letter(base) => {
                add(format!("{base}{last}{ending}"));
                if !has_one_syllable(base) {
                    add(format!("{base}{ending}"));
                }
            }
            _ => add(format!("{base}{ending}")),
        }
    }
}

/// Whether it ends in a consonant, a vowel and a consonant, as `log` and `format` do.
fn doubles_last_letter(word: &str) -> bool {
    let mut letters = word.chars().rev().map(is_vowel);
    !word.ends_with(['w', 'x', 'y'])
        && [letters.next(), letters.next(), letters.next()]
            == [Some(false), Some(true), Some(false)]
}

/// Only then is the doubling certain: `log` gives `logged`, but `open` gives `opened`.
fn has_one_syllable(word: &str) -> bool {
    word.split(|letter| !is_vowel(letter)).filter(|vowels| !vowels.is_empty()).count() == 1
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}

fn has_vowel(word: &str) -> bool {
    word.contains(is_vowel) || word.contains('y')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inflections_reach_each_other() {
        for family in [
            "retry retries retried",
            "log logs logged logging",
            "parse parsed parsing",
            "send sent",
            "class classes",
            "open opened",
        ] {
            for word in family.split(' ') {
                let forms = inflections(word);
                assert!(
                    family.split(' ').all(|other| forms.iter().any(|form| form == other)),
                    "{word}: {forms:?}"
                );
            }
        }
        assert_eq!(inflections("string")[..2], ["string", "strings"]);
    }

    #[test]
    fn relatives_take_in_agents_and_abbreviations() {
        for (word, relative) in [
            ("parsing", "parser"),
            ("configuration", "cfg"),
            ("validation", "validator"),
            ("serialise", "serializer"),
        ] {
            assert!(relatives(word).iter().any(|form| form == relative), "{word}");
        }
    }
}
