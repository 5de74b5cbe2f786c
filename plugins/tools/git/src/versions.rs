//! Which of the tags that hold a commit is its first release.

/// Words before a version that name no package.
const GENERIC_PREFIXES: &[&str] = &["", "r", "rel", "release", "releases", "ver", "version"];
const PRE_RELEASE_MARKS: &[&str] =
    &["a", "b", "alpha", "beta", "rc", "pre", "preview", "dev", "next", "canary", "nightly", "m"];

/// A tag that names a version: `v2.0`, `grep-cli-0.1.3`, `@scope/ui@1.0.0-rc.1`, `api/v1.2.0`.
#[derive(Debug, PartialEq)]
pub struct Release<'a> {
    pub tag: &'a str,
    /// Empty for the project as a whole.
    pub package: &'a str,
    pub version: &'a str,
}

impl<'a> Release<'a> {
    pub fn parse(tag: &'a str) -> Option<Self> {
        let is_separator = |letter: char| "-_/@".contains(letter);
        let starts_version = |&(at, letter): &(usize, char)| {
            let before = tag[..at].strip_suffix(['v', 'V']).unwrap_or(&tag[..at]);
            let after = tag[at..].trim_start_matches(|it: char| it.is_ascii_digit());
            let goes_on = after
                .strip_prefix(['.', '_'])
                .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
            letter.is_ascii_digit()
                && (before.ends_with(is_separator) || GENERIC_PREFIXES.contains(&before))
                && (goes_on || (after.is_empty() && (before.len() < at || at == 0)))
        };
        let (at, _) = tag.char_indices().find(starts_version)?;
        let package =
            tag[..at].strip_suffix(['v', 'V']).unwrap_or(&tag[..at]).trim_end_matches(is_separator);
        let is_generic = GENERIC_PREFIXES.iter().any(|prefix| package.eq_ignore_ascii_case(prefix));
        Some(Self { tag, package: if is_generic { "" } else { package }, version: &tag[at..] })
    }

    pub fn is_pre_release(&self) -> bool {
        let mut words = self.version.split(|it: char| !it.is_ascii_alphabetic());
        words.any(|word| PRE_RELEASE_MARKS.iter().any(|mark| word.eq_ignore_ascii_case(mark)))
    }

    fn is_of(&self, name: &str) -> bool {
        let plain = |name: &str| name.to_ascii_lowercase().replace('_', "-");
        plain(self.package) == plain(name)
    }
}

/// The first release among `holding`, which is oldest first, and a pre-release that came before it.
///
/// `packages` are the names of the packages that changed, innermost first. A tag of one of those
/// is preferred, then one of the whole project. Another package's tag merely happens to lie
/// downstream, so it is never taken, unless all of the repository's tags have that one prefix.
pub fn first<'a>(
    holding: &[&'a str],
    all: &[&str],
    packages: &[String],
) -> Option<(&'a str, Option<&'a str>)> {
    let every: Vec<_> = all.iter().filter_map(|tag| Release::parse(tag)).collect();
    let only = every
        .first()
        .map(|it| it.package)
        .filter(|name| every.iter().all(|it| it.package == *name));
    let holding: Vec<_> = holding.iter().filter_map(|tag| Release::parse(tag)).collect();
    packages.iter().map(String::as_str).chain([""]).chain(only).find_map(|name| {
        let mut releases = holding.iter().filter(|release| release.is_of(name));
        let earliest = releases.clone().next()?;
        Some(match releases.find(|release| !release.is_pre_release()) {
            Some(stable) => (stable.tag, (stable != earliest).then_some(earliest.tag)),
            None => (earliest.tag, None),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_split_into_package_and_version() {
        for (tag, package, version) in [
            ("v2.0", "", "2.0"),
            ("v3", "", "3"),
            ("release-1.2", "", "1.2"),
            ("grep-pcre2-0.1.3", "grep-pcre2", "0.1.3"),
            ("@scope/ui@1.0.0-rc.1", "@scope/ui", "1.0.0-rc.1"),
            ("api/v1.2.0", "api", "1.2.0"),
            ("curl-7_88_0", "curl", "7_88_0"),
        ] {
            assert_eq!(Release::parse(tag), Some(Release { tag, package, version }));
        }
        assert_eq!(["nightly", "backup-2", "before-utf8"].map(Release::parse), [None, None, None]);
    }

    #[test]
    fn the_changed_package_comes_before_the_project_and_others_never() {
        let tags = ["nightly", "globset-0.4.1", "v13.0.0-rc1", "v13.0.0", "ignore-0.2.0"];
        assert_eq!(first(&tags, &tags, &["ignore".into()]), Some(("ignore-0.2.0", None)));
        assert_eq!(first(&tags, &tags, &["core".into()]), Some(("v13.0.0", Some("v13.0.0-rc1"))));
        assert_eq!(first(&tags[..2], &tags, &["core".into()]), None);
        assert_eq!(first(&["jq-1.7"], &["jq-1.6", "jq-1.7"], &[]), Some(("jq-1.7", None)));
    }
}
