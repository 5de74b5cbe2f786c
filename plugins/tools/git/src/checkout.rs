//! Where things stand: the status, the current branch, and the branches and tags.

use sleuth_sdk::git::{self, Checkout, Pending, Selection};
use sleuth_sdk::json;
use sleuth_text::prose::{count, list};

use crate::answer::{Answer, Outcome, at_most, day, first_of, made, reference_result, result};
use crate::names;
use crate::scope::Scope;

const MOST_PATHS: u32 = 5000;
const ROWS_SHOWN: usize = 20;

pub fn branch() -> Outcome<Answer> {
    let head = git::head()?;
    let mut answer = Answer::new(format!("You are {}.", position(&head)));
    answer.cite(result("checkout", json!({"branch": head.branch, "commit": head.commit, "upstream": head.upstream, "ahead": head.ahead, "behind": head.behind})));
    for commit in git::log(&Selection::all(), 1)?.commits {
        answer.cite_commit(&commit);
        answer.say(crate::answer::row(&commit));
    }
    Ok(answer)
}

/// "on branch main, 2 commits ahead of origin/main".
fn position(head: &Checkout) -> String {
    if head.traits.iter().any(|it| it == "several") {
        return "in a folder of several repositories, each on its own branch".to_owned();
    }
    let mut text = match (&head.branch, &head.commit) {
        (Some(branch), Some(_)) => format!("on branch {branch}"),
        (Some(branch), None) => format!("on branch {branch}, which has no commits yet"),
        (None, commit) => format!(
            "on no branch (HEAD is detached at {})",
            commit.as_ref().map_or("", |id| &id[..10])
        ),
    };
    if let Some(upstream) = &head.upstream {
        let commits = |number: u32| count(number, "commit");
        text += &match (head.ahead, head.behind) {
            (0, 0) => format!(", level with {upstream} as last fetched"),
            (ahead, 0) => format!(", {} ahead of {upstream}", commits(ahead)),
            (0, behind) => format!(", {} behind {upstream}", commits(behind)),
            (ahead, behind) => {
                format!(", {} ahead of {upstream} and {behind} behind", commits(ahead))
            }
        };
    }
    text.extend(
        head.operation.as_ref().map(|operation| format!(", with `git {operation}` under way")),
    );
    text
}

pub fn status() -> Outcome<Answer> {
    let (head, pending) = (git::head()?, git::status(MOST_PATHS)?);
    let mut groups =
        ["conflicted", "staged", "unstaged", "untracked"].map(|name| (name, Vec::new()));
    for Pending { path, old_path, staged, unstaged } in &pending.paths {
        let from = old_path.as_ref().map_or(String::new(), |old| format!("{old} → "));
        groups[1].1.extend(staged.as_ref().map(|kind| format!("  {kind:<9} {from}{path}")));
        match unstaged.as_deref() {
            Some("conflicted") => groups[0].1.push(format!("  {path}")),
            Some("untracked") => groups[3].1.push(format!("  {path}")),
            Some(kind) => groups[2].1.push(format!("  {kind:<9} {path}")),
            None => {}
        }
    }
    let groups: Vec<_> = groups.into_iter().filter(|(_, rows)| !rows.is_empty()).collect();
    let counts: Vec<_> =
        groups.iter().map(|(name, rows)| format!("{} {name}", rows.len())).collect();
    let paths = count(pending.total, "uncommitted path");
    let mut answer = Answer::new(match pending.total {
        0 => format!("The work tree is clean, {}.", position(&head)),
        total if total > MOST_PATHS => format!("{paths}, {}.", position(&head)),
        _ => format!("{paths} ({}), {}.", list(counts, "and"), position(&head)),
    });
    for (name, rows) in groups {
        let heading = format!("{}{}:", name[..1].to_uppercase(), &name[1..]);
        answer.paragraph([heading].into_iter().chain(at_most(ROWS_SHOWN, rows, "path")));
    }
    for it in pending.paths.iter().take(200) {
        answer.cite(result("status", json!({"path": it.path, "old_path": it.old_path, "staged": it.staged, "unstaged": it.unstaged})));
    }
    answer.summary = Some(paths);
    Ok(answer)
}

/// The commits that the upstream lacks.
pub fn unpushed() -> Outcome<Answer> {
    let head = git::head()?;
    let Some(upstream) = head.upstream.clone() else {
        return Ok(Answer::new(format!(
            "You are {}, with no upstream to compare with.",
            position(&head)
        )));
    };
    let mut scope = Scope::everything();
    scope.description = format!(" not yet on {upstream}");
    scope.selection.excluding.push(upstream);
    crate::log::commits(&scope, None)
}

pub fn branches(limit: Option<u32>) -> Outcome<Answer> {
    let current = git::head()?.branch;
    let (local, remote) = (names::references("branch")?, names::references("remote-branch")?);
    let summary = format!(
        "{} and {}",
        count(local.len(), "local branch"),
        count(remote.len(), "remote branch")
    );
    let mut answer = Answer::new(format!(
        "{summary}{}.",
        current.as_ref().map_or(String::new(), |name| format!("; you are on {name}"))
    ));
    add_rows(&mut answer, &local, limit);
    add_rows(&mut answer, &remote, limit);
    answer.summary = Some(summary);
    Ok(answer)
}

pub fn tags(limit: Option<u32>) -> Outcome<Answer> {
    let tags = names::references("tag")?;
    let summary = count(tags.len(), "tag");
    let latest = names::latest_release()?.and_then(|name| tags.iter().find(|tag| tag.name == name));
    let mut answer = Answer::new(match latest {
        Some(tag) => format!(
            "The latest release in this history is {} ({}), of {summary} in all.",
            tag.name,
            day(made(tag))
        ),
        None if tags.is_empty() => "This repository has no tags.".to_owned(),
        None => format!("{summary}, none of them a release in this branch's history."),
    });
    add_rows(&mut answer, &tags, limit);
    answer.summary = Some(summary);
    Ok(answer)
}

fn add_rows(answer: &mut Answer, references: &[git::Reference], limit: Option<u32>) {
    let (mut rows, shown) = (Vec::new(), limit.map_or(ROWS_SHOWN, |limit| limit as usize));
    for it in references.iter().take(shown) {
        rows.push(format!("{}  {}  {}", &it.commit[..10], day(made(it)), it.name));
        answer.cite(reference_result(it));
    }
    let noun = references.first().map_or("", |it| it.kind.trim_start_matches("remote-"));
    answer.paragraph(first_of(references.len(), shown, rows, noun));
}
