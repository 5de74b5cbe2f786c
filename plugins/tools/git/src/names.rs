//! What a word in a question names in this repository: a path, a revision, a release or a person.

use sleuth_paths::short_names;
use sleuth_sdk::git::{self, Reference, Selection};
use sleuth_sdk::{files, types};

use crate::answer::Outcome;
use crate::versions::Release;

const MOST_REFERENCES: u32 = 20_000;
const TRUNKS: &[&str] = &["main", "master", "trunk", "develop", "origin/main", "origin/master"];

/// A word without the quotes and punctuation around it.
pub fn unquote(word: &str) -> &str {
    let word = word.trim().trim_end_matches(['?', '!', ',', ';']);
    let word =
        if word.ends_with("..") || word.len() == 1 { word } else { word.trim_end_matches('.') };
    word.trim_matches(['"', '\'', '`', '“', '”', '‘', '’'])
}

/// `name` itself, if it is a file or a folder of the repository.
pub fn exact_path(name: &str) -> Option<String> {
    let path = name.trim_start_matches("./").trim_end_matches('/');
    let exists = !path.is_empty()
        && files::paths(&types::Scope::paths([path]), &[], 1).is_ok_and(|found| found.total > 0);
    exists.then(|| path.to_owned())
}

pub fn is_file(path: &str) -> bool {
    files::paths(&types::Scope::paths([path]), &[], 1).is_ok_and(|found| found.paths == [path])
}

/// The file or folder that `name` stands for: a path, the end of one, a file's name without its
/// extension, or a path that only history has. Of several, the one nearest the root.
pub fn path(name: &str) -> Outcome<Option<String>> {
    if let Some(path) = exact_path(name) {
        return Ok(Some(path));
    }
    let wanted = name.trim_matches('/').to_lowercase();
    let listing = files::paths(&types::Scope::all(), std::slice::from_ref(&wanted), 2000)?;
    if let Some(best) = short_names::matching(&wanted, &listing.paths).first() {
        return Ok(Some((*best).to_owned()));
    }
    let looks_like_path = name.contains(['/', '.']) && !name.contains(' ');
    let once_existed = looks_like_path
        && has_commit(Selection { paths: vec![name.to_owned()], ..Selection::all() });
    Ok(once_existed.then(|| name.to_owned()))
}

fn has_commit(selection: Selection) -> bool {
    git::log(&selection, 1).is_ok_and(|found| !found.commits.is_empty())
}

pub fn is_author(name: &str) -> bool {
    has_commit(Selection { author: Some(name.to_owned()), ..Selection::all() })
}

pub fn is_revision(name: &str) -> bool {
    git::log(&Selection { revisions: vec![name.to_owned()], ..Selection::all() }, 0).is_ok()
}

pub fn references(kind: &str) -> Outcome<Vec<Reference>> {
    Ok(git::references(&[kind.to_owned()], None, MOST_REFERENCES)?.references)
}

/// The revision that `name` stands for. `2.0` finds the tag `v2.0.0`, and `v2.0` the tag `2.0`.
pub fn revision(name: &str) -> Outcome<Option<String>> {
    let spellings = [name.to_owned(), name.replacen("head", "HEAD", 1), format!("origin/{name}")];
    if let Some(found) = spellings.into_iter().find(|it| is_revision(it)) {
        return Ok(Some(found));
    }
    let Some(wanted) = Release::parse(name) else { return Ok(None) };
    let tags = references("tag")?;
    let releases = tags.iter().filter_map(|tag| Release::parse(&tag.name));
    let same = releases
        .filter(|it| it.version.trim_end_matches(".0") == wanted.version.trim_end_matches(".0"));
    let of_package = same.filter(|it| wanted.package.is_empty() || it.package == wanted.package);
    Ok(of_package.min_by_key(|it| it.package.len()).map(|it| it.tag.to_owned()))
}

/// The newest release in the history of `HEAD`, of the whole project if it has such tags.
pub fn latest_release() -> Outcome<Option<String>> {
    let tags = references("tag")?;
    let mut releases: Vec<_> = tags.iter().filter_map(|tag| Release::parse(&tag.name)).collect();
    releases.sort_by_key(|it| (!it.package.is_empty(), it.is_pre_release()));
    Ok(releases.iter().find(|it| is_ancestor(it.tag, "HEAD")).map(|it| it.tag.to_owned()))
}

fn is_ancestor(old: &str, new: &str) -> bool {
    !has_commit(Selection {
        revisions: vec![old.to_owned()],
        excluding: vec![new.to_owned()],
        ..Selection::all()
    })
}

/// The trunk that the current branch will be merged into, unless that is the current branch.
pub fn base_branch() -> Outcome<Option<String>> {
    Ok(trunk_beside(git::head()?.branch.as_deref().unwrap_or_default()))
}

fn trunk_beside(branch: &str) -> Option<String> {
    let trunk = TRUNKS.iter().find(|trunk| is_revision(trunk))?;
    (trunk.trim_start_matches("origin/") != branch.trim_start_matches("origin/"))
        .then(|| (*trunk).to_owned())
}

/// What a revision is new against: the release before it, the trunk, or the commit's parent.
pub fn predecessor(revision: &str) -> Outcome<Option<String>> {
    let tags = references("tag")?;
    if let Some(at) = tags.iter().position(|tag| tag.name == revision) {
        let this = Release::parse(revision);
        let is_comparable = |name: &str| match (&this, Release::parse(name)) {
            (Some(this), Some(other)) => {
                this.package == other.package && (this.is_pre_release() || !other.is_pre_release())
            }
            (this, _) => this.is_none(),
        };
        let mut older = tags[at + 1..]
            .iter()
            .filter(|tag| tag.commit != tags[at].commit && is_comparable(&tag.name));
        return Ok(older.find(|tag| is_ancestor(&tag.name, revision)).map(|tag| tag.name.clone()));
    }
    let branches =
        git::references(&["branch".to_owned(), "remote-branch".to_owned()], None, MOST_REFERENCES)?;
    if branches.references.iter().any(|branch| branch.name == revision) {
        return Ok(trunk_beside(revision));
    }
    Ok(Some(format!("{revision}^")).filter(|parent| is_revision(parent)))
}
