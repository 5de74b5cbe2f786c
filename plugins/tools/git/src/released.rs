//! Finds the release that first holds a commit, and says so in an answer.

use sleuth_sdk::git::{self, Commit};
use sleuth_sdk::{files, json};

use crate::answer::{Answer, Outcome, body, day, mention, result};
use crate::{names, versions};

const MANIFESTS: [&str; 3] = ["Cargo.toml", "package.json", "pyproject.toml"];

pub fn revision(revision: &str) -> Outcome<Answer> {
    let shown = git::show(revision, &[], 0, 100)?;
    let paths: Vec<_> = shown.changes.files.iter().map(|it| it.path.as_str()).collect();
    released("That is commit".to_owned(), &shown.commit, &paths)
}

/// An answer that opens with `opening`, and names the commit and the first release to hold it.
pub fn released(opening: String, commit: &Commit, paths: &[&str]) -> Outcome<Answer> {
    let all = names::references("tag")?;
    let holding = git::references(&["tag".to_owned()], Some(&commit.id), u32::MAX)?.references;
    let names =
        |tags: &'_ [git::Reference]| tags.iter().map(|tag| tag.name.clone()).collect::<Vec<_>>();
    let (holding_names, all_names) = (names(&holding), names(&all));
    let first = versions::first(&borrowed(&holding_names), &borrowed(&all_names), &packages(paths));
    let release = match first
        .and_then(|(name, earlier)| Some((holding.iter().find(|tag| tag.name == name)?, earlier)))
    {
        Some((tag, earlier)) => {
            let earlier =
                earlier.map_or(String::new(), |name| format!(", after the pre-release {name}"));
            format!(
                ", and first released in {} ({}){earlier}",
                tag.name,
                day(tag.tagged.as_ref().unwrap_or(&tag.committed))
            )
        }
        None if all.is_empty() && holding.is_empty() => String::new(),
        None => holding.first().map_or(", and is in no release yet".to_owned(), |tag| {
            format!(
                ", and is in no release of its own package yet, though the tag {} holds it",
                tag.name
            )
        }),
    };
    let mut answer = Answer::new(format!("{opening} {}{release}.", mention(commit)));
    answer.cite_commit(commit);
    answer.paragraph(body(commit));
    if let Some((name, _)) = first {
        answer.cite(result("tag", json!({"name": name})));
    }
    Ok(answer)
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

/// What the packages around `paths` may be called in a tag, innermost first.
fn packages(paths: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for path in paths.iter().take(5) {
        let ends = [path.len()].into_iter().chain(path.rmatch_indices('/').map(|(at, _)| at));
        for folder in ends.map(|end| &path[..end]) {
            names.extend(declared_name(&format!("{folder}/")));
            names.extend([folder, folder.rsplit('/').next().unwrap_or(folder)].map(str::to_owned));
        }
    }
    names.extend(declared_name(""));
    names
}

fn declared_name(folder: &str) -> Option<String> {
    let manifest = MANIFESTS
        .iter()
        .find_map(|name| files::read(&format!("{folder}{name}"), None, 16 * 1024).ok())?;
    manifest.text.lines().find_map(|line| {
        let (key, value) = line.split_once(['=', ':'])?;
        let name = value.split(['"', '\'']).nth(1)?;
        (key.trim_matches([' ', '\t', '"', '{']) == "name").then(|| name.to_owned())
    })
}
