//! What a call may say, and which of that each operation takes.

use sleuth_sdk::{Error, Result};
use sleuth_text::prose;
use sleuth_text::scan::is_among;

#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Arguments {
    /// `log`, `last`, `first` and `count` are about commits. `diff` compares revisions or shows
    /// uncommitted work. `blame`, `why` and `last-changed` say who wrote some lines, for what reason and
    /// when. `added` and `removed` find the commit, and the release, for a file or some text.
    /// `released` finds the first release that holds a revision.
    #[serde(default)]
    pub operation: Operation,
    /// A branch, tag or commit: the one for `show` and `released`, or where `log` starts. For `log`
    /// and `diff` it may be a range such as `v1..v2`.
    pub revision: Option<String>,
    /// The name or text for `added` and `removed`.
    pub text: Option<String>,
    /// What it is about, in words: a definition's name, a place such as `src/net.rs:10-20`, or what
    /// `revision` or `text` would hold.
    pub subject: Option<String>,
    /// Which commits, in words: "last week", "since v2.0 in src by Ada", "v1..v2".
    pub scope: Option<String>,
    /// A file or folder, taken literally.
    pub path: Option<String>,
    /// The first line of `path` that is meant.
    #[schemars(range(min = 1))]
    pub start_line: Option<u32>,
    /// The last line of `path` that is meant.
    #[schemars(range(min = 1))]
    pub end_line: Option<u32>,
    /// The name of what stands at those lines.
    pub symbol: Option<String>,
    /// Part of the author's name or address.
    pub author: Option<String>,
    /// Part of the commit message.
    pub message: Option<String>,
    /// A date, in any common form, or a revision.
    pub since: Option<String>,
    /// The last date or revision to include.
    pub until: Option<String>,
    /// How many commits, authors, files, branches or tags to list.
    #[schemars(range(min = 1))]
    pub limit: Option<u32>,
}

#[derive(serde::Deserialize, schemars::JsonSchema, Default, Clone, Copy)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    #[default]
    Log,
    Last,
    First,
    Count,
    Show,
    Status,
    Diff,
    Staged,
    Unstaged,
    Unpushed,
    CurrentBranch,
    Branches,
    Tags,
    Blame,
    Why,
    LastChanged,
    Contributors,
    Churn,
    Added,
    Removed,
    Released,
}

impl Operation {
    fn takes(self) -> String {
        const COMMITS: &str = "revision scope path author message since until";
        const PLACE: &str = "subject path start_line end_line symbol";
        match self {
            Self::Status | Self::Unpushed | Self::CurrentBranch => String::new(),
            Self::Branches | Self::Tags => "limit".to_owned(),
            Self::Show => "revision subject path".to_owned(),
            Self::Released => "revision subject".to_owned(),
            Self::Staged | Self::Unstaged => "scope path".to_owned(),
            Self::Last | Self::First | Self::Count => COMMITS.to_owned(),
            Self::Diff => format!("{COMMITS} subject"),
            Self::Churn => format!("{COMMITS} limit"),
            Self::Log => format!("{COMMITS} limit subject"),
            Self::Contributors => format!("{COMMITS} limit subject start_line end_line symbol"),
            Self::Blame | Self::Why | Self::LastChanged => PLACE.to_owned(),
            Self::Added => format!("{PLACE} text"),
            Self::Removed => "subject text path symbol".to_owned(),
        }
    }
}

impl Arguments {
    /// An argument that the operation ignored would make its answer one to another question.
    pub fn check(&self) -> Result<()> {
        let given = [
            ("revision", self.revision.is_some()),
            ("text", self.text.is_some()),
            ("subject", self.subject.is_some()),
            ("scope", self.scope.is_some()),
            ("path", self.path.is_some()),
            ("start_line", self.start_line.is_some()),
            ("end_line", self.end_line.is_some()),
            ("symbol", self.symbol.is_some()),
            ("author", self.author.is_some()),
            ("message", self.message.is_some()),
            ("since", self.since.is_some()),
            ("until", self.until.is_some()),
            ("limit", self.limit.is_some()),
        ];
        let taken = self.operation.takes();
        let Some((name, _)) =
            given.iter().find(|(name, is_given)| *is_given && !is_among(name, &taken))
        else {
            return Ok(());
        };
        let hint = match prose::names(taken.split_whitespace(), "and").as_str() {
            "" => "it takes no other argument".to_owned(),
            names => format!("it takes {names}"),
        };
        Err(Error::new(format!("this operation does not take `{name}`")).hint(hint))
    }
}
