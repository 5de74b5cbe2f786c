//! The lines of a CODEOWNERS file, and the paths that each covers.

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule<'a> {
    pub line: u32,
    pattern: &'a str,
    pub owners: Vec<&'a str>,
}

pub fn parse(text: &str) -> Vec<Rule<'_>> {
    let rules = (1..).zip(text.lines()).filter_map(|(line, text)| {
        let mut words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
        Some(Rule { line, pattern: words.next()?, owners: words.collect() })
    });
    rules.collect()
}

/// The last rule that covers a file is the one that counts.
pub fn deciding<'r>(rules: &'r [Rule<'r>], file: &str) -> Option<&'r Rule<'r>> {
    rules.iter().rfind(|rule| covers(rule.pattern, file))
}

impl Rule<'_> {
    pub fn owners_in_words(&self) -> String {
        if self.owners.is_empty() { "nobody".to_owned() } else { self.owners.join(" and ") }
    }
}

fn covers(pattern: &str, file: &str) -> bool {
    let mut parts: Vec<_> = pattern.split('/').filter(|part| !part.is_empty()).collect();
    if !pattern.trim_end_matches('/').contains('/') {
        parts.insert(0, "**");
    }
    // A pattern that names a folder covers all below it, but `docs/*` goes only one level down.
    if pattern.ends_with('/') {
        parts.extend(["*", "**"]);
    } else if !pattern.ends_with("/*") {
        parts.push("**");
    }
    let names: Vec<_> = file.split('/').collect();
    matches(&parts, &names, &"**", |part, name| {
        matches(part.as_bytes(), name.as_bytes(), &b'*', |&wanted, &byte| {
            wanted == b'?' || wanted == byte
        })
    })
}

/// Matches a sequence, in which `wildcard` stands for any run of items.
fn matches<T: PartialEq>(
    pattern: &[T],
    items: &[T],
    wildcard: &T,
    agree: fn(&T, &T) -> bool,
) -> bool {
    match pattern.split_first() {
        None => items.is_empty(),
        Some((first, rest)) if first == wildcard => {
            (0..=items.len()).any(|skipped| matches(rest, &items[skipped..], wildcard, agree))
        }
        Some((first, rest)) => {
            items.first().is_some_and(|item| agree(first, item))
                && matches(rest, &items[1..], wildcard, agree)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::covers;

    #[test]
    fn patterns_cover_what_they_do_on_github() {
        for (pattern, covered, not_covered) in [
            ("*.js", "web/app.js", "web/app.json"),
            ("/build/logs/", "build/logs/old/a.txt", "src/build/logs/a.txt"),
            ("docs/*", "docs/start.md", "docs/api/start.md"),
            ("apps/", "src/apps/a.rs", "src/apps"),
            ("**/logs", "deep/down/logs/a.txt", "catalogs/a.txt"),
        ] {
            assert!(covers(pattern, covered) && !covers(pattern, not_covered), "{pattern}");
        }
    }
}
