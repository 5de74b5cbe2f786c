//! Finds the release that first holds a commit, and says so in an answer.

use sleuth_sdk::git::{self, Commit};
use sleuth_sdk::{Citation, files};

use crate::answer::{Answer, Outcome, day, made, mention, reference_result};
use crate::{names, versions};

const MANIFESTS: [&str; 3] = ["Cargo.toml", "package.json", "pyproject.toml"];

/// The answer about the release of a commit that the question names.
pub fn revision(revision: &str) -> Outcome<Answer> {
    let shown = git::show(revision, &[], 0, 100)?;
    let paths: Vec<_> = shown.changes.files.iter().map(|it| it.path.as_str()).collect();
    let (clause, tag) = release(&shown.commit, &paths)?;
    let clause = clause.unwrap_or_else(|| "is in no release, as there are no tags".to_owned());
    let mut answer = Answer::new(format!("Commit {} {clause}.", shown.commit.short_id));
    answer.quote_commit(&shown.commit, "");
    tag.into_iter().for_each(|tag| answer.cite(tag));
    Ok(answer)
}

/// An answer that opens with `opening`, and names the commit and the first release to hold it.
pub fn released(opening: String, commit: &Commit, paths: &[&str]) -> Outcome<Answer> {
    let (clause, tag) = release(commit, paths)?;
    let clause = clause.map_or(String::new(), |clause| format!(", which {clause}"));
    let mut answer = Answer::new(format!("{opening} {}{clause}.", mention(commit)));
    answer.explain_commit(commit);
    tag.into_iter().for_each(|tag| answer.cite(tag));
    Ok(answer)
}

/// What to say of the release of a commit that changed `paths`, if there are tags, and its tag.
pub fn release(commit: &Commit, paths: &[&str]) -> Outcome<(Option<String>, Option<Citation>)> {
    let all = names::references("tag")?;
    let holding = git::references(&["tag".to_owned()], Some(&commit.id), u32::MAX)?.references;
    let first = versions::first(&tag_names(&holding), &tag_names(&all), &packages(paths));
    let tag = first.and_then(|(name, _)| holding.iter().find(|tag| tag.name == name));
    let clause = match (tag, holding.first()) {
        (Some(tag), _) => {
            let earlier = first.and_then(|(_, earlier)| earlier);
            let earlier =
                earlier.map_or(String::new(), |name| format!(", after the pre-release {name}"));
            Some(format!("was first released in {} ({}){earlier}", tag.name, day(made(tag))))
        }
        (None, Some(other)) => {
            Some(format!("is in no release of its own yet, though the tag {} holds it", other.name))
        }
        (None, None) => (!all.is_empty()).then(|| "is in no release yet".to_owned()),
    };
    Ok((clause, tag.map(reference_result)))
}

fn tag_names(tags: &[git::Reference]) -> Vec<&str> {
    tags.iter().map(|tag| tag.name.as_str()).collect()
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
        .find_map(|name| files::read(&format!("{folder}{name}"), None, 256 * 1024).ok())?;
    let package = sleuth_manifests::read(&manifest.path, &manifest.text);
    package.is_named.then_some(package.name)
}
