//! `view-change`: what a pull request changes, for when its commits were never fetched.

use serde::Deserialize;

use super::{Forge, LONGEST_LIST};
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::forge::{ChangedFile, ProposedChange};

/// Each file is a request of its own.
const REQUESTS_AT_ONCE: usize = 8;

#[derive(Deserialize)]
struct RawPullRequest {
    base: Tip,
    head: Tip,
    user: Option<User>,
    changed_files: u32,
}

#[derive(Deserialize)]
struct Tip {
    sha: String,
}

#[derive(Deserialize)]
struct User {
    login: String,
}

#[derive(Deserialize)]
struct RawFile {
    filename: String,
    previous_filename: Option<String>,
    status: String,
    additions: u32,
    deletions: u32,
    /// The blob after the change or, if it deletes the file, before it.
    sha: Option<String>,
    /// GitHub leaves it out for a binary file and for a very long diff.
    patch: Option<String>,
}

impl Forge {
    pub(crate) fn view_change(
        &self,
        number: u64,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<ProposedChange> {
        let raw: RawPullRequest = self.api(&format!("pulls/{number}"), &[], deadline)?;
        let mut listed: Vec<RawFile> = Vec::new();
        if limit > 0 {
            let page = [format!("per_page={}", limit.min(LONGEST_LIST))];
            // Patches are masked only once they are applied, since a key may begin outside a hunk.
            let output = self.get(&format!("pulls/{number}/files"), &page, deadline)?;
            listed = serde_json::from_slice(&output).map_err(super::unexpected)?;
        }
        let mut files = Vec::new();
        for batch in listed.chunks(REQUESTS_AT_ONCE) {
            let read: Vec<_> = std::thread::scope(|scope| {
                let start = |file| scope.spawn(move || self.changed_file(file, deadline));
                let threads: Vec<_> = batch.iter().map(start).collect();
                threads.into_iter().map(|it| it.join().expect("reading does not panic")).collect()
            });
            for file in read {
                files.extend(file?);
            }
        }
        Ok(ProposedChange {
            project: self.project.to_string(),
            author: raw.user.map(|user| user.login).unwrap_or_default(),
            base: raw.base.sha,
            head: raw.head.sha,
            files,
            total_files: raw.changed_files,
        })
    }

    /// None if the file lies outside the root.
    fn changed_file(&self, raw: &RawFile, deadline: &Deadline) -> Result<Option<ChangedFile>> {
        let Some(path) = raw.filename.strip_prefix(&self.prefix) else { return Ok(None) };
        let old_path = raw.previous_filename.as_ref().and_then(|it| it.strip_prefix(&self.prefix));
        let kind = match raw.status.as_str() {
            "added" | "copied" => "added",
            "removed" => "deleted",
            "renamed" if old_path.is_some() => "renamed",
            _ => "modified",
        };
        let (old_text, new_text) = self.texts(raw, deadline)?.unzip();
        Ok(Some(ChangedFile {
            path: path.to_owned(),
            old_path: old_path.map(str::to_owned),
            kind: kind.to_owned(),
            added_lines: raw.additions,
            removed_lines: raw.deletions,
            old_text,
            new_text,
        }))
    }

    /// The masked text before and after. None if it is secret, binary or too large for a patch.
    fn texts(&self, raw: &RawFile, deadline: &Deadline) -> Result<Option<(String, String)>> {
        let names = || [&raw.filename].into_iter().chain(&raw.previous_filename);
        let is_only_renamed = raw.status == "renamed" && raw.additions + raw.deletions == 0;
        let patch = if is_only_renamed { Some("") } else { raw.patch.as_deref() };
        let (Some(patch), Some(blob)) = (patch, &raw.sha) else { return Ok(None) };
        if names().any(|name| self.secrets.hides_path(name)) {
            return Ok(None);
        }
        if !blob.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Error::failed(format!("GitHub gave no id for {}", raw.filename)));
        }
        let new = match raw.status.as_str() {
            "removed" => String::new(),
            _ => {
                let bytes = self.get_raw(&format!("git/blobs/{blob}"), deadline)?;
                if text::is_binary(&bytes) {
                    return Ok(None);
                }
                text::decode(&bytes).text.into_owned()
            }
        };
        let old = reverted(&new, patch);
        let is_secret = |text: &str| names().any(|name| self.secrets.hides_text(name, text));
        if is_secret(&old) || is_secret(&new) {
            return Ok(None);
        }
        Ok(Some((self.secrets.mask(&old).into_owned(), self.secrets.mask(&new).into_owned())))
    }
}

/// The text that `patch`, the hunks of a unified diff, turned into `new`.
fn reverted(new: &str, patch: &str) -> String {
    let (mut old, mut rest, mut read) = (Vec::new(), new.lines(), 0);
    for line in patch.lines() {
        if let Some(header) = line.strip_prefix("@@ ") {
            let range = header.split(' ').nth(1).unwrap_or_default().trim_start_matches('+');
            let (start, length) = range.split_once(',').unwrap_or((range, "1"));
            let start: usize = start.parse().unwrap_or_default();
            // An empty range is numbered by the line before it.
            let before = if length == "0" { start } else { start.saturating_sub(1) };
            old.extend(rest.by_ref().take(before.saturating_sub(read)));
            read = read.max(before);
        } else if let Some(removed) = line.strip_prefix('-') {
            old.push(removed);
        } else if !line.starts_with('\\') {
            let kept = rest.next();
            read += 1;
            if !line.starts_with('+') {
                old.extend(kept);
            }
        }
    }
    old.into_iter().chain(rest).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::reverted;

    #[test]
    fn a_patch_is_taken_back() {
        let patch = "@@ -1,2 +1,2 @@\n-a\n+A\n b\n@@ -4,2 +4,3 @@ fn f\n d\n+x\n e\n\\ No newline";
        assert_eq!(reverted("A\nb\nc\nd\nx\ne", patch), "a\nb\nc\nd\ne\n");
        assert_eq!(reverted("", "@@ -1,2 +0,0 @@\n-a\n-b"), "a\nb\n");
        assert_eq!(reverted("a\n", "@@ -0,0 +1 @@\n+a"), "");
        assert_eq!(reverted("a\nc\n", "@@ -2 +1,0 @@\n-b"), "a\nb\nc\n");
    }
}
