//! The pull request that a commit came in, as far as commit messages say.

use sleuth_sdk::git::{self, Commit};

/// Branches are merged into each other, but a pull request is among the first few merges.
const MOST_MERGES: u32 = 8;

#[derive(Debug, PartialEq)]
pub struct PullRequest {
    pub number: u64,
    /// GitLab calls it a merge request, and writes `!` before its number.
    is_merge_request: bool,
    /// Known only if a merge commit gives it.
    title: Option<String>,
}

impl PullRequest {
    pub fn of(commit: &Commit) -> Option<Self> {
        Self::named_by(&commit.subject, &commit.body).or_else(|| {
            // The commit is the answer, so failing to find its merge must not lose that.
            let merges = git::merges_of(&commit.id, MOST_MERGES).ok()?;
            merges.iter().find_map(|merge| {
                let found = Self::named_by(&merge.subject, &merge.body)?;
                let title = merge.subject.rsplit_once(" (#").map(|(title, _)| title.to_owned());
                Some(Self { title: found.title.clone().or(title), ..found })
            })
        })
    }

    /// The forms in which GitHub, GitLab, Bitbucket, Gitea and Azure DevOps write it.
    fn named_by(subject: &str, body: &str) -> Option<Self> {
        let title = body.lines().next().filter(|line| !line.starts_with("See merge request"));
        let found = |number, is_merge_request, title: Option<&str>| Self {
            number,
            is_merge_request,
            title: title.map(str::to_owned),
        };
        let merged = ["Merge pull request #", "(pull request #", "Merged PR ", "Auto merge of #"];
        if let Some(number) = merged.iter().find_map(|words| number_after(subject, words)) {
            return Some(found(number, false, title));
        }
        let squashed = subject.trim_end_matches('.').strip_suffix(')');
        if let Some(number) = squashed.and_then(|it| it.rsplit_once("(#")?.1.parse().ok()) {
            return Some(found(number, false, None));
        }
        body.lines().find_map(|line| match line.split_once([' ', ':'])? {
            ("See", rest) if rest.starts_with("merge request") => {
                Some(found(number_after(rest, "!")?, true, title))
            }
            ("PR-URL" | "Pull-Request" | "Reviewed-on" | "PR", rest) => {
                let number =
                    ["/pull/", "/pulls/", "#"].iter().find_map(|it| number_after(rest, it));
                Some(found(number?, false, None))
            }
            _ => None,
        })
    }

    pub fn sentence(&self) -> String {
        let name = if self.is_merge_request { "merge request !" } else { "pull request #" };
        let title = self.title.as_ref().map_or(String::new(), |title| format!(": \"{title}\""));
        format!("It came in {name}{}{title}.", self.number)
    }
}

fn number_after(text: &str, words: &str) -> Option<u64> {
    text.split_once(words)?.1.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_forge_has_its_own_wording() {
        for (subject, body, sentence) in [
            ("Cap the delay (#41)", "", "pull request #41."),
            ("Merge pull request #7 from ada/cap", "Cap it", "pull request #7: \"Cap it\"."),
            ("Merged in cap (pull request #8)", "", "pull request #8."),
            (
                "Merge branch 'cap'",
                "Cap it\n\nSee merge request shop/api!9",
                "merge request !9: \"Cap it\".",
            ),
            ("Cap it", "Why.\n\nPR-URL: https://example.com/shop/api/pull/10", "pull request #10."),
        ] {
            let found = PullRequest::named_by(subject, body).unwrap();
            assert_eq!(found.sentence(), format!("It came in {sentence}"));
        }
        assert_eq!(PullRequest::named_by("Fix #12 (again)", "Closes #12"), None);
    }
}
