//! Joins the words that name one thing together: a period, some lines of a file, a type's member.

use sleuth_text::question::is_name;

use crate::holes::Hole;
use crate::words::Word;

/// Prepositions that make a period of a date or a revision.
pub const BOUNDS: &str = "since after before until till between from";
const WITHIN: &str = "in on during over within for";
const LONGEST_DATE: usize = 5;

pub fn join(words: &[Word]) -> Vec<Word> {
    let (mut joined, mut rest) = (Vec::new(), words);
    while let Some(first) = rest.first() {
        let compound = period(rest).or_else(|| lines(rest)).or_else(|| member(rest));
        let Some((length, shape, text)) = compound else {
            joined.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        let last = &rest[length - 1];
        let span = first.span.start..last.span.end;
        joined.push(Word { text, span, shape: Some(shape), ..last.clone() });
        rest = &rest[length..];
    }
    joined
}

/// How many words it takes, what they are, and how a tool is to be told.
type Compound = (usize, Hole, String);

fn period(words: &[Word]) -> Option<Compound> {
    let preposition = usize::from(words[0].is(BOUNDS) || words[0].is(WITHIN));
    let mut length = preposition + moment(&words[preposition..], words[..preposition].first())?;
    if words[0].is(BOUNDS)
        && words.get(length).is_some_and(|next| next.is("and to until till through"))
    {
        // After "between v1.0 and", even a plain word can only be a branch.
        let is_named = words[0].is("between") && words.len() > length + 1;
        let end = moment(&words[length + 1..], Some(&words[0])).or(is_named.then_some(1));
        length += end.map_or(0, |more| more + 1);
    }
    let texts: Vec<_> = words[..length].iter().map(|word| word.text.as_str()).collect();
    Some((length, Hole::Period, texts.join(" ")))
}

/// How many words at the start are a date or a revision.
fn moment(words: &[Word], preposition: Option<&Word>) -> Option<usize> {
    let is_bound = preposition.is_some_and(|word| word.is(BOUNDS));
    let is_label =
        |word: &&Word| word.is("the") || (is_bound && word.is("tag version release commit"));
    let labels = words.iter().take_while(is_label).count();
    let words = &words[labels..];
    let lowered: Vec<_> =
        words.iter().take(LONGEST_DATE).map(|it| it.text.to_lowercase()).collect();
    let lowered: Vec<_> = lowered.iter().map(String::as_str).collect();
    let first = words.first()?;
    let date =
        (1..=lowered.len()).rev().find(|&length| sleuth_dates::is_period(&lowered[..length]));
    let is_numeric_date =
        first.text.split(['-', '/']).filter(|it| it.parse::<u16>().is_ok()).count() == 3;
    let length = match (date, &lowered[..]) {
        // Alone, "may" and "sun" are ordinary words, and 2048 is a number.
        (Some(1), [word, ..]) if preposition.is_none() => {
            (is_numeric_date || ["today", "yesterday", "overnight"].contains(word)).then_some(1)?
        }
        (Some(length), _) if !first.is_quoted => length,
        (_, [range, ..]) if range.contains("..") && !range.contains("../") => 1,
        _ if is_numeric_date => 1,
        _ if preposition.is_none_or(|word| word.is("for over")) => return None,
        (_, ["last" | "latest" | "previous", "release" | "tag" | "version", ..]) => 2,
        (_, ["this" | "my" | "current" | "all" | "any", "branch" | "branches", ..]) => 2,
        _ if first.shape == Some(Hole::Revision) || (is_bound && first.text == "HEAD") => {
            1 + usize::from(words.get(1).is_some_and(|next| next.is("release tag")))
        }
        _ => return None,
    };
    Some(labels + length)
}

/// "line 7 of a.rs", "lines 7 to 9 in a.rs" and "a.rs line 7".
fn lines(words: &[Word]) -> Option<Compound> {
    let is_path = |word: &Word| word.shape == Some(Hole::Path);
    let (length, path, lines) = match words {
        [line, first, to, last, of, path, ..]
            if line.is("lines") && to.is("to and through") && of.is("of in") && is_path(path) =>
        {
            (6, path, format!("{}-{}", first.text, last.text))
        }
        [line, lines, of, path, ..] if line.is("line lines") && of.is("of in") && is_path(path) => {
            (4, path, lines.text.clone())
        }
        [path, line, lines, ..] if is_path(path) && line.is("line lines") => {
            (3, path, lines.text.clone())
        }
        _ => return None,
    };
    let are_numbers = lines.split('-').all(|number| number.parse::<u32>().is_ok());
    are_numbers.then(|| (length, Hole::Path, format!("{}:{lines}", path.text)))
}

/// "Session's save method", "save method of Session" and "`save` on the Session class".
fn member(words: &[Word]) -> Option<Compound> {
    let is_type = |word: &Word| {
        word.is_capitalised()
            && is_name(&word.text)
            && matches!(word.shape, None | Some(Hole::Symbol))
    };
    let is_at = |at: usize, list: &str| words.get(at).is_some_and(|word| word.is(list));
    let is_member = |at: usize| {
        words.get(at).is_some_and(|word| match word.shape {
            Some(shape) => shape == Hole::Symbol && !word.is_capitalised(),
            None => {
                is_at(at + 1, "method") && !word.is("the a any which what this that every each")
            }
        })
    };
    let (length, owner, name) = if words[0].is_possessive && is_type(&words[0]) && is_member(1) {
        (2, &words[0], &words[1])
    } else {
        let of = 1 + usize::from(is_at(1, "method"));
        let owner = of + 1 + usize::from(is_at(of + 1, "the class"));
        let has_that_name =
            is_at(1, "method") || is_at(owner + 1, "class") || is_at(of + 1, "class");
        let found = words.get(owner).filter(|word| is_type(word))?;
        // In "`save` in Django", the capital may be a project's or a language's.
        if !(is_member(0) && is_at(of, "of on in") && (has_that_name || is_at(of, "of on"))) {
            return None;
        }
        (owner + 1, found, &words[0])
    };
    Some((length, Hole::Symbol, format!("{}.{}", owner.text, name.text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compounds(question: &str) -> Vec<String> {
        let joined = join(&crate::words::split(question));
        joined.into_iter().filter(|word| word.shape.is_some()).map(|word| word.text).collect()
    }

    #[test]
    fn periods() {
        for period in [
            "last week",
            "in the past 3 days",
            "since July 28 2020",
            "between v1.0 and v2.0",
            "since the last release",
            "from March to May",
            "on this branch",
            "v1.0..v2.0",
            "on 2026-02-31",
        ] {
            assert_eq!(compounds(&format!("what changed {period} please")), [period]);
        }
        assert!(compounds("may the last commit march on").is_empty());
    }

    #[test]
    fn lines_and_members() {
        assert_eq!(compounds("who wrote lines 3 to 9 of a.rs"), ["a.rs:3-9"]);
        assert_eq!(compounds("who calls the save method of the Session class"), ["Session.save"]);
        assert_eq!(compounds("who calls Session's save method"), ["Session.save"]);
        assert_eq!(compounds("is `save` in Django used"), ["save"]);
    }
}
