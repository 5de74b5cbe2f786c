//! Which two states of the files some words stand for.

use sleuth_paths::{self as paths, Role};
use sleuth_sdk::git::{self, Commit, Selection};
use sleuth_sdk::{Error, Result};
use sleuth_text::prose::{count, shortened};
use sleuth_text::scan::is_among;

use crate::Question;

pub const INDEX: &str = ":index";
pub const WORK_TREE: &str = ":work-tree";
const TRUNKS: &str = "main master trunk develop development dev";
/// Words that only say what kind of thing a revision is.
const LABELS: &str = "the this my current on in of for during within against commit tag version";
const MOST_COMMITS: u32 = 500;
const MOST_ENTRIES: u32 = 20_000;

pub struct Subject {
    /// A noun phrase, such as "the staged work".
    pub description: String,
    /// A revision or [`INDEX`]. None before the first commit.
    pub old: Option<String>,
    /// A revision, [`INDEX`] or [`WORK_TREE`].
    pub new: String,
    /// Whether the files on disk include the change.
    pub is_applied: bool,
    /// The names, addresses and accounts of those who made it.
    pub authors: Vec<String>,
    /// What the reader should know about the choice.
    pub notes: Vec<String>,
}

impl Subject {
    /// None if the words name no change. With no words, it is the work in hand.
    pub fn named(written: &str, question: Question) -> Result<Option<Self>> {
        let mut words: Vec<_> = written.split_whitespace().collect();
        if words.is_empty() {
            return Self::in_hand(question).map(Some);
        }
        words.retain(|word| !is_among(word, LABELS));
        Ok(Some(match words[..] {
            ["uncommitted"] => Self::uncommitted()?,
            ["staged"] => Self::local("the staged work", head()?, INDEX)?,
            ["unstaged"] => Self::local("the unstaged work", Some(INDEX.to_owned()), WORK_TREE)?,
            ["unpushed"] => match git::head()?.upstream {
                Some(upstream) => Self::since(&upstream)?,
                None => Self::this_branch()?,
            },
            ["branch"] => Self::this_branch()?,
            ["since" | "after", "last" | "latest" | "previous", ..] => Self::since(&latest_tag()?)?,
            ["since" | "after" | "from", old, ..] if words.len() < 4 => match revision(old) {
                Some(old) => Self::since(&old)?,
                None => return Ok(None),
            },
            ["between" | "from" | "since", old, _, new] => return Self::range(old, new),
            [name] | ["branch", name] => match name.split_once("..") {
                Some((old, new)) => return Self::range(old, new.trim_start_matches('.')),
                None => return revision(name).map(|name| Self::of_revision(&name)).transpose(),
            },
            _ => return Ok(None),
        }))
    }

    pub fn last_commits(number: u32) -> Result<Self> {
        let Some(old) = revision(&format!("HEAD~{number}")) else {
            return Err(Error::new(format!("the history here has no commit {number} before HEAD")));
        };
        Self::between(format!("the last {}", count(number, "commit")), &old, "HEAD")
    }

    /// What `new` did after it forked from `old`.
    pub fn between(description: String, old: &str, new: &str) -> Result<Self> {
        let tip = if new == WORK_TREE { "HEAD" } else { new };
        let base = git::merge_base(old, tip)?;
        let mut subject = Self::local(&description, Some(base.clone()), new)?;
        if new != WORK_TREE {
            subject.authors.clear();
            subject.is_applied = commits("HEAD", new, 1).is_empty();
        }
        let commits = commits(&base, tip, MOST_COMMITS).into_iter();
        subject.authors.extend(commits.flat_map(|it| [it.author.name, it.author.email]));
        Ok(subject)
    }

    /// Uncommitted work, or else the branch, or else the last commit.
    fn in_hand(question: Question) -> Result<Self> {
        let checkout = git::head()?;
        if is_several(&checkout) {
            return Self::uncommitted();
        }
        let pending = git::status(MOST_ENTRIES)?.paths;
        // A stray log or download is not work.
        let has_work = pending.iter().any(|it| {
            it.unstaged.as_deref() != Some("untracked")
                || it.path.ends_with('/')
                || matches!(paths::role(&it.path), Role::Source | Role::Test)
        });
        let branch = trunk_of(checkout.branch.as_deref(), "HEAD").filter(|it| it.1 > 0);
        match branch {
            // A review is of the whole branch.
            Some(_) if !has_work || question == Question::Reviewers => Self::this_branch(),
            Some((trunk, ahead)) => {
                let mut subject = Self::uncommitted()?;
                subject.notes.push(format!(
                    "That leaves out {} since {trunk}. Ask about \"this branch\" for all of it.",
                    count(ahead, "commit")
                ));
                Ok(subject)
            }
            None if !pending.is_empty() || checkout.commit.is_none() => Self::uncommitted(),
            None => {
                let mut subject = Self::commit("HEAD")?;
                if subject.old.is_none() || !subject.authors.iter().any(is_user) {
                    return Self::uncommitted();
                }
                subject.notes.push("Nothing is uncommitted, so this is your last commit.".into());
                Ok(subject)
            }
        }
    }

    fn uncommitted() -> Result<Self> {
        Self::local("the uncommitted work", head()?, WORK_TREE)
    }

    fn local(description: &str, old: Option<String>, new: &str) -> Result<Self> {
        let authors = git::head()?.user.into_iter().flat_map(|it| [it.name, it.email]).collect();
        let (description, new) = (description.to_owned(), new.to_owned());
        Ok(Self { description, old, new, is_applied: true, authors, notes: Vec::new() })
    }

    fn this_branch() -> Result<Self> {
        let Some((trunk, _)) = trunk_of(git::head()?.branch.as_deref(), "HEAD") else {
            let mut subject = Self::uncommitted()?;
            let note = "No base was found for this branch. Name one, as in \"since v2.0\".";
            subject.notes.push(note.to_owned());
            return Ok(subject);
        };
        Self::between(format!("this branch (since {trunk})"), &trunk, WORK_TREE)
    }

    fn since(old: &str) -> Result<Self> {
        Self::between(format!("the work since {old}"), old, WORK_TREE)
    }

    fn range(old: &str, new: &str) -> Result<Option<Self>> {
        let side = |name: &str| revision(if name.is_empty() { "HEAD" } else { name });
        let (Some(old), Some(new)) = (side(old), side(new)) else { return Ok(None) };
        Self::between(format!("{old}..{new}"), &old, &new).map(Some)
    }

    /// A trunk is something to compare with, a branch is its own work, and the rest are commits.
    fn of_revision(name: &str) -> Result<Self> {
        let kinds = ["branch", "remote-branch"].map(str::to_owned);
        let branches = git::references(&kinds, None, MOST_ENTRIES)?.references;
        if !branches.iter().any(|branch| branch.name == name) {
            Self::commit(name)
        } else if git::head()?.branch.as_deref() == Some(name) {
            Self::this_branch()
        } else if !is_trunk(name)
            && let Some((trunk, _)) = trunk_of(Some(name), name)
        {
            Self::between(format!("{name} (since {trunk})"), &trunk, name)
        } else {
            Self::since(name)
        }
    }

    fn commit(name: &str) -> Result<Self> {
        if is_several(&git::head()?) {
            // This fails if more than one of them has a revision of that name.
            git::merge_base(name, name)?;
        }
        let commit = git::show(name, &[], 0, 0)?.commit;
        if commit.is("boundary") {
            let cause = format!("this shallow clone ends at {name}, so what it changed is unknown");
            return Err(Error::new(cause).hint("run `git fetch --deepen 1`"));
        }
        Ok(Self {
            description: format!(
                "commit {} (\"{}\")",
                commit.short_id,
                shortened(&commit.subject, 50)
            ),
            old: commit.parents.first().cloned(),
            is_applied: commits("HEAD", &commit.id, 1).is_empty(),
            new: commit.id,
            authors: vec![commit.author.name, commit.author.email],
            notes: Vec::new(),
        })
    }

    /// The last commit before the change.
    pub(crate) fn base(&self) -> Option<&str> {
        self.old.as_deref().map(|old| if old == INDEX { "HEAD" } else { old })
    }
}

/// In a folder of several repositories, each has its own.
fn head() -> Result<Option<String>> {
    let checkout = git::head()?;
    Ok(if is_several(&checkout) { Some("HEAD".to_owned()) } else { checkout.commit })
}

fn is_several(checkout: &git::Checkout) -> bool {
    checkout.traits.iter().any(|it| it == "several")
}

fn is_user(name: &String) -> bool {
    let user = git::head().ok().and_then(|head| head.user);
    user.is_some_and(|user| [user.name, user.email].contains(name))
}

fn is_trunk(name: &str) -> bool {
    is_among(name.trim_start_matches("origin/").trim_start_matches("upstream/"), TRUNKS)
}

fn exists(name: &str) -> bool {
    git::log(&Selection { revisions: vec![name.to_owned()], ..Selection::all() }, 0).is_ok()
}

fn revision(name: &str) -> Option<String> {
    let name = name.trim_matches(['`', '"', '\'']);
    let spellings = [
        name.into(),
        name.replacen("head", "HEAD", 1),
        format!("origin/{name}"),
        format!("v{name}"),
    ];
    spellings.into_iter().find(|it| exists(it))
}

fn commits(old: &str, new: &str, limit: u32) -> Vec<Commit> {
    let (revisions, excluding) = (vec![new.to_owned()], vec![old.to_owned()]);
    let found = git::log(&Selection { revisions, excluding, ..Selection::all() }, limit);
    found.map(|found| found.commits).unwrap_or_default()
}

/// The trunk that `tip` left most recently, and how many commits ago. A trunk has only its remotes.
fn trunk_of(branch: Option<&str>, tip: &str) -> Option<(String, usize)> {
    let names = branch.filter(|name| is_trunk(name)).unwrap_or(TRUNKS).split(' ');
    let copies = names.flat_map(|it| [it.into(), format!("origin/{it}"), format!("upstream/{it}")]);
    let is_other = |name: &String| Some(name.as_str()) != branch && exists(name);
    let mut trunks: Vec<_> = copies.filter(is_other).collect();
    if trunks.is_empty() && exists("origin/HEAD") {
        trunks.push("origin/HEAD".to_owned());
    }
    let with_distance = |trunk: String| {
        let ahead = commits(&trunk, tip, MOST_COMMITS).len();
        (trunk, ahead)
    };
    trunks.into_iter().map(with_distance).min_by_key(|&(_, ahead)| ahead)
}

fn latest_tag() -> Result<String> {
    let tags = git::references(&["tag".to_owned()], None, MOST_COMMITS)?.references;
    let tag = tags.into_iter().find(|tag| commits("HEAD", &tag.name, 1).is_empty());
    Ok(tag.ok_or_else(|| Error::new("no tag lies in the history of HEAD"))?.name)
}
