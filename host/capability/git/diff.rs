//! `diff` and `show`: the changed lines between two states of the files.

use gix::ObjectId;
use gix::bstr::BString;
use gix::diff::blob::unified_diff::{ConsumeHunk, ContextSize, DiffLineKind, HunkHeader};
use gix::diff::blob::{Algorithm, InternedInput, UnifiedDiff, diff_with_slider_heuristics};

use super::content::Withheld;
use super::delta::{Delta, Version};
use super::reader::Reader;
use super::{Git, capped, count, failed};
use crate::capability::options::parse_options;
use crate::capability::secrets::MASK;
use crate::capability::{Deadline, Error, Result, text};
use crate::wit::git::{Change, Changes, Comparison, Hunk, Shown};

pub(super) const INDEX: &str = ":index";
const WORK_TREE: &str = ":work-tree";

impl Git {
    /// The root within the work tree, ending in `/`. Empty unless the root is a sub-folder.
    pub(crate) fn prefix(&self) -> String {
        let root = self.view.resolve("").unwrap_or_default();
        if root.is_empty() { String::new() } else { format!("{root}/") }
    }

    pub(crate) fn show(
        &self,
        revision: &str,
        paths: &[String],
        lines: u32,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Shown> {
        let submodule = self.submodule_for(paths, &[revision.to_owned()])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, &|_| {})?;
        let node = reader.node(reader.resolve(revision)?)?;
        if !reader.touches_root(node.id)? {
            return Err(Error::denied(format!("{revision} changes nothing in this folder")));
        }
        let nothing = |stop| Changes {
            files: Vec::new(),
            total_files: 0,
            hunks_truncated: false,
            stop: Some(stop),
        };
        let changes = if node.is_boundary {
            nothing(reader.stop("shallow", Some(node.id)))
        } else {
            match reader.commit_deltas(&node, &reader.view.resolve_all(paths)?) {
                Ok(deltas) => reader.changes(reader.pair_renames(deltas)?, lines, limit)?,
                Err(error) => nothing(reader.stop_for(error, None)?),
            }
        };
        Ok(Shown { commit: reader.commit(node.id)?, changes })
    }

    pub(crate) fn merge_base(&self, one: &str, other: &str, deadline: &Deadline) -> Result<String> {
        Ok(Reader::new(self, deadline, &|_| {})?.merge_base(one, other)?.to_string())
    }

    pub(crate) fn diff(
        &self,
        comparison: &Comparison,
        lines: u32,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<Changes> {
        let [from_merge_base] = parse_options(&comparison.options, ["merge-base"])?;
        let submodule = self.submodule_for(&comparison.paths, &[])?;
        let reader = Reader::new(submodule.as_ref().unwrap_or(self), deadline, &|_| {})?;
        let paths = reader.view.resolve_all(&comparison.paths)?;
        let deltas = match (comparison.old.as_str(), comparison.new.as_str()) {
            (INDEX, WORK_TREE) => reader.unstaged(&paths, false)?.deltas,
            (INDEX | WORK_TREE, _) => {
                return Err(Error::invalid(
                    "the older side comes first: a revision, `:index`, `:work-tree`",
                ));
            }
            (old, new) => {
                let is_uncommitted = matches!(new, INDEX | WORK_TREE);
                let fork_of = from_merge_base.then_some(if is_uncommitted { "HEAD" } else { new });
                reader.deltas_since(reader.starting_tree(old, fork_of)?, new, &paths)?
            }
        };
        reader.changes(deltas, lines, limit)
    }
}

impl Reader<'_> {
    /// The tree of `old` or, with `fork_of`, of the commit where that revision forked from it.
    fn starting_tree(&self, old: &str, fork_of: Option<&str>) -> Result<ObjectId> {
        if old == "HEAD" && fork_of.is_none() {
            return self.head_tree();
        }
        let id = fork_of.map_or_else(|| self.resolve(old), |new| self.merge_base(old, new))?;
        Ok(self.node(id)?.tree)
    }

    fn merge_base(&self, one: &str, other: &str) -> Result<ObjectId> {
        let base = self.repository.merge_base(self.resolve(one)?, self.resolve(other)?);
        let unrelated = || Error::not_found(format!("{one} and {other} share no commit here"));
        Ok(base.ok().flatten().ok_or_else(unrelated)?.detach())
    }

    fn deltas_since(&self, tree: ObjectId, new: &str, paths: &[BString]) -> Result<Vec<Delta>> {
        match new {
            INDEX => self.staged(tree, paths),
            WORK_TREE => self.uncommitted(tree, paths),
            _ => self.pair_renames(self.tree_deltas(
                tree,
                self.node(self.resolve(new)?)?.tree,
                paths,
            )?),
        }
    }

    fn changes(&self, deltas: Vec<Delta>, lines: u32, limit: u32) -> Result<Changes> {
        let mut budget = LineBudget { left: capped(lines), is_exceeded: false };
        let mut files = Vec::new();
        let mut stop = (deltas.len() > capped(limit)).then(|| self.stop("limit", None));
        for delta in deltas.iter().take(capped(limit)) {
            match self.deadline.check().and_then(|()| self.change(delta, &mut budget)) {
                Ok(change) => files.push(change),
                Err(error) => {
                    stop = Some(self.stop_for(error, None)?);
                    break;
                }
            }
        }
        Ok(Changes {
            files,
            total_files: count(deltas.len()),
            hunks_truncated: budget.is_exceeded,
            stop,
        })
    }

    fn change(&self, delta: &Delta, budget: &mut LineBudget) -> Result<Change> {
        let mut change = Change {
            path: self.view.shown(delta.path()),
            old_path: delta.renamed_from().map(|path| self.view.shown(path)),
            kind: delta.kind().to_owned(),
            added_lines: 0,
            removed_lines: 0,
            hunks: Vec::new(),
            withheld: None,
        };
        let content = |side: &Option<Version>| {
            side.as_ref().map_or(Ok(Ok(String::new())), |it| self.unmasked_content(it))
        };
        match (content(&delta.old)?, content(&delta.new)?) {
            (Ok(old), Ok(new)) => {
                let input = InternedInput::new(old.as_str(), new.as_str());
                let diff = diff_with_slider_heuristics(Algorithm::Myers, &input);
                change.added_lines = diff.count_additions();
                change.removed_lines = diff.count_removals();
                let is_quoted = budget.left > 0;
                let masked = [&old, &new]
                    .map(|text| self.view.secrets.mask(if is_quoted { text } else { "" }));
                let [old_lines, new_lines] = masked.each_ref().map(|text| text.lines().collect());
                let hunks = Hunks { hunks: Vec::new(), budget, old_lines, new_lines };
                change.hunks = UnifiedDiff::new(&diff, &input, hunks, ContextSize::symmetrical(3))
                    .consume()
                    .map_err(failed("cannot compare lines"))?;
            }
            (_, Err(withheld @ Withheld::Secret)) | (Err(withheld), _) | (_, Err(withheld)) => {
                change.withheld = Some(withheld.name().to_owned());
            }
        }
        Ok(change)
    }
}

struct LineBudget {
    left: usize,
    is_exceeded: bool,
}

struct Hunks<'a> {
    hunks: Vec<Hunk>,
    budget: &'a mut LineBudget,
    /// Masked. Hunks are quoted from these, since a key's header may lie outside the hunk.
    old_lines: Vec<&'a str>,
    new_lines: Vec<&'a str>,
}

impl ConsumeHunk for Hunks<'_> {
    type Out = Vec<Hunk>;

    fn consume_hunk(
        &mut self,
        header: HunkHeader,
        lines: &[(DiffLineKind, &[u8])],
    ) -> std::io::Result<()> {
        let kept = lines.len().min(self.budget.left);
        self.budget.left -= kept;
        self.budget.is_exceeded |= kept < lines.len();
        let from = |start: u32| start.saturating_sub(1) as usize;
        let mut old = self.old_lines.iter().skip(from(header.before_hunk_start));
        let mut new = self.new_lines.iter().skip(from(header.after_hunk_start));
        let quote = |(kind, _): &(DiffLineKind, &[u8])| {
            let line = match kind {
                DiffLineKind::Remove => old.next(),
                DiffLineKind::Add => new.next(),
                // A line that did not change is part of a key if it is so on either side.
                DiffLineKind::Context => {
                    let stars = |line: &&&str| line.bytes().filter(|&byte| byte == MASK).count();
                    old.next().into_iter().chain(new.next()).max_by_key(stars)
                }
            };
            let line = line.map_or("", |line| line.trim_end_matches('\r'));
            format!("{}{}", kind.to_prefix(), text::clip_line(line, 0))
        };
        if kept > 0 {
            self.hunks.push(Hunk {
                old_start: header.before_hunk_start,
                new_start: header.after_hunk_start,
                lines: lines[..kept].iter().map(quote).collect(),
            });
        }
        Ok(())
    }

    fn finish(self) -> Vec<Hunk> {
        self.hunks
    }
}
