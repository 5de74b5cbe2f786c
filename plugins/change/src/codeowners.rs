//! The rules of a CODEOWNERS file, as GitHub and GitLab read them.

use std::collections::BTreeMap;

use sleuth_sdk::files;

/// In the order in which they are tried.
const PLACES: [&str; 4] =
    [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
/// GitHub ignores a larger one.
const MOST_BYTES: u32 = 3 << 20;

pub struct CodeOwners {
    pub path: &'static str,
    rules: Vec<Rule>,
}

pub struct Rule {
    pub line: u32,
    pub pattern: String,
    /// A rule with none leaves its files unowned.
    pub owners: Vec<String>,
    /// GitLab applies the last matching rule of each `[Section]`.
    section: String,
}

impl CodeOwners {
    pub fn find() -> Option<Self> {
        let read = |path| Some(Self::parse(path, &files::read(path, None, MOST_BYTES).ok()?.text));
        PLACES.into_iter().find_map(read)
    }

    fn parse(path: &'static str, text: &str) -> Self {
        let (mut rules, mut section, mut defaults) = (Vec::new(), String::new(), Vec::new());
        let owners = |text: &str| -> Vec<String> {
            let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
            words.filter(|word| word.contains('@')).map(str::to_owned).collect()
        };
        for (text, line) in text.lines().map(str::trim).zip(1..) {
            let heading =
                text.trim_start_matches('^').strip_prefix('[').and_then(|it| it.split_once(']'));
            match heading {
                Some((name, rest)) if rest.is_empty() || rest.starts_with([' ', '\t', '[']) => {
                    (section, defaults) = (name.to_lowercase(), owners(rest));
                }
                _ if text.is_empty() || text.starts_with('#') => {}
                _ => {
                    let is_end = |&(at, _): &(usize, &str)| !text[..at].ends_with('\\');
                    let end = text.match_indices(char::is_whitespace).find(is_end);
                    let (pattern, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
                    let own = owners(rest);
                    rules.push(Rule {
                        line,
                        pattern: pattern.replace('\\', ""),
                        owners: if own.is_empty() { defaults.clone() } else { own },
                        section: section.clone(),
                    });
                }
            }
        }
        Self { path, rules }
    }

    /// The rules that decide who owns a file.
    pub fn rules_for(&self, path: &str) -> Vec<&Rule> {
        let matching = self.rules.iter().filter(|rule| matches(&rule.pattern, path));
        let last: BTreeMap<_, _> = matching.map(|rule| (&rule.section, rule)).collect();
        last.into_values().collect()
    }
}

fn matches(pattern: &str, path: &str) -> bool {
    let mut parts: Vec<_> = pattern.split('/').filter(|part| !part.is_empty()).collect();
    if !pattern.trim_end_matches('/').contains('/') {
        parts.insert(0, "**");
    }
    let names: Vec<_> = path.split('/').collect();
    let fits = |names: &[&str]| {
        glob(
            &parts,
            names,
            |part| *part == "**",
            |part, name| {
                let [part, name] = [part, name].map(|it| it.chars().collect::<Vec<_>>());
                glob(&part, &name, |&letter| letter == '*', |a, b| a == b || *a == '?')
            },
        )
    };
    // A folder's rule covers all below it, except that `docs/*` stops at the first level.
    let is_below = !pattern.ends_with("/*") && (1..names.len()).any(|end| fits(&names[..end]));
    is_below || !pattern.ends_with('/') && fits(&names)
}

/// Whether `items` fit `pattern`, in which a star stands for any run of them.
fn glob<T>(pattern: &[T], items: &[T], is_star: fn(&T) -> bool, fits: fn(&T, &T) -> bool) -> bool {
    // Whether the pattern so far can take the first so many items.
    let mut takes: Vec<_> = (0..=items.len()).map(|count| count == 0).collect();
    for part in pattern {
        let first = takes.iter().position(|&it| it).unwrap_or(usize::MAX);
        let next = |count: usize| match is_star(part) {
            true => count >= first,
            false => count > 0 && takes[count - 1] && fits(part, &items[count - 1]),
        };
        takes = (0..=items.len()).map(next).collect();
    }
    takes[items.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owners(text: &str, path: &str) -> String {
        let file = CodeOwners::parse("CODEOWNERS", text);
        file.rules_for(path)
            .iter()
            .flat_map(|rule| rule.owners.clone())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn the_last_matching_rule_decides() {
        let text = "* @all\n*.js @js # not @this\n/docs/* @top\napps/ @apps\n/apps/free\n\
                    **/logs @logs\n/my\\ notes/ ada@example.com\nsrc/*.r? @rs\n";
        for (path, expected) in [
            ("main.py", "@all"),
            ("web/a.js", "@js"),
            ("docs/a.md", "@top"),
            ("docs/deep/a.md", "@all"),
            ("x/apps/y/a.py", "@apps"),
            ("apps", "@all"),
            ("apps/free/a.js", ""),
            ("a/b/logs/c.txt", "@logs"),
            ("my notes/a.txt", "ada@example.com"),
            ("src/a.rs", "@rs"),
            ("x/src/a.rs", "@all"),
        ] {
            assert_eq!(owners(text, path), expected, "{path}");
        }
    }

    #[test]
    fn each_gitlab_section_has_its_say() {
        let text = "[Docs][2] @writers\n*.md\n^[Security]\n/auth/ @guards\n";
        assert_eq!(owners(text, "auth/README.md"), "@writers @guards");
    }
}
