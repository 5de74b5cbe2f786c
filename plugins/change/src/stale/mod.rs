//! Code that a change leaves behind: uses of a name that is gone, and calls that no longer fit.

mod calls;
mod names;

use std::collections::BTreeSet;
use std::rc::Rc;

use sleuth_code_graph::{Basis, File, Graph, Imports, Language};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result, syntax};

use self::calls::{lost_overload, misfits};
use self::names::{dangling, names_file};
use crate::edits::{Edit, Kind};
use crate::on_disk::on_disk;
use crate::{Change, ChangedFile};

const MOST_EDITS: usize = 200;

pub struct Stale {
    pub file: Rc<File>,
    pub line: u32,
    /// What is wrong: "uses `fee`, which was renamed to `postage`".
    pub fault: String,
    pub is_sure: bool,
    /// Whether it still leads to the changed definition, as a call with old arguments does.
    pub is_linked: bool,
}

impl Stale {
    pub fn citation(&self) -> Citation {
        let mut citation = Citation::line(&self.file.path, self.line).note(&self.fault);
        citation.symbol = self.file.around(self.line).next().map(|it| it.qualified_name());
        citation.data("stale", true).data("resolved", self.is_sure)
    }
}

/// The surest first, and source before tests.
pub fn find(graph: &Graph, change: &Change) -> Result<Vec<Stale>> {
    let mut found = Vec::new();
    let is_breaking = |edit: &&Edit| edit.kind <= Kind::Signature;
    for edit in change.edits.iter().filter(is_breaking).take(MOST_EDITS) {
        let Some(old) = edit.before(&change.files).filter(|it| !it.definition().is("test")) else {
            continue;
        };
        let new = edit.after(&change.files);
        let fate = match new {
            Some(new) if edit.kind == Kind::Renamed => format!("was renamed to `{}`", new.label()),
            Some(new) if new.path != old.path => format!("moved to {}", new.path),
            Some(new) => format!("is now `{}`", new.label()),
            None => "was deleted".to_owned(),
        };
        let fault = format!("uses `{}`, which {fate}", old.label());
        let standing = on_disk(graph, old.path, old.definition());
        if let Some(new) = new {
            found.extend(misfits(graph, old, new, change.subject.is_applied)?);
        }
        match standing {
            _ if edit.kind == Kind::Signature => {}
            None => found.extend(dangling(graph, old, &fault)?),
            // Another overload, or a later commit, still gives the name a meaning.
            Some(symbol) if change.subject.is_applied => {
                found.extend(lost_overload(graph, old, &symbol)?);
            }
            Some(symbol) if edit.kind != Kind::Moved => {
                let uses = graph.uses(&[symbol])?.found.into_iter();
                found.extend(uses.filter(|it| it.basis != Basis::NameOnly).map(|it| Stale {
                    line: it.reference.line,
                    file: it.file,
                    fault: fault.clone(),
                    is_sure: it.basis != Basis::Dispatch,
                    is_linked: false,
                }));
            }
            Some(_) => {}
        }
    }
    let is_gone = |file: &&ChangedFile| file.is_deleted() || file.path != file.old_path;
    for file in change.files.iter().filter(is_gone).take(MOST_EDITS) {
        found.extend(lost_imports(graph, file, change.subject.is_applied)?);
    }
    if !change.subject.is_applied {
        found.retain(|stale| !is_rewritten(change, stale));
    }
    found.sort_by_cached_key(|it| {
        (!it.is_sure, it.file.role != Role::Source, it.file.path.clone(), it.line)
    });
    let mut seen = BTreeSet::new();
    found.retain(|it| seen.insert((it.file.path.clone(), it.line)));
    Ok(found)
}

/// Whether a change that is not on disk replaces the line.
fn is_rewritten(change: &Change, stale: &Stale) -> bool {
    let Some(file) = change.file(&stale.file.path) else { return false };
    let is_kept =
        |line: u32| file.new.lines.iter().any(|it| it.trim() == stale.file.line(line).trim());
    // The arguments of a call that is left open stand on the next lines.
    let is_open = stale.file.line(stale.line).trim_end().ends_with(['(', ',']);
    !is_kept(stale.line) || is_open && !file.added().is_empty()
}

/// The imports of a file that was deleted or renamed.
fn lost_imports(graph: &Graph, gone: &ChangedFile, is_applied: bool) -> Result<Vec<Stale>> {
    let path = gone.old_path.as_str();
    if gone.old.language.is_none() || is_applied && graph.file(path).is_some() {
        return Ok(Vec::new());
    }
    let name = paths::module_name(path);
    let fate =
        if gone.is_deleted() { "was deleted".into() } else { format!("is now {}", gone.path) };
    let mut paths = syntax::importers_of(&[name.to_owned()], &Scope::all(), 0)?.remaining;
    paths.retain(|it| paths::role(it) != Role::Derived && Language::of(it) == gone.old.language);
    let modules = graph.modules.with_file(path);
    let mut found = Vec::new();
    for file in paths.iter().filter_map(|it| graph.file(it)) {
        for import in &file.imports {
            let (then, now) =
                (modules.imported(&file, import), graph.modules.imported(&file, import));
            // Node's resolver looks at the disk, so it cannot be asked about a file that is gone.
            let is_relative =
                import.module.starts_with('.') && file.rules.imports() == Imports::Node;
            let led_there =
                then == [path] || is_relative && now.is_empty() && names_file(&import.module, path);
            // A Go import names a folder, and `a.py` answers to the same name as `a/__init__.py`.
            let still_leads = now.contains(&gone.path.as_str()) && gone.path != path
                || !now.is_empty() && file.rules.imports() == Imports::Go;
            if led_there && !still_leads && (!is_applied || now != [path]) {
                let fault = format!("imports {path}, which {fate}");
                found.push(Stale {
                    file: file.clone(),
                    line: import.line,
                    fault,
                    is_sure: true,
                    is_linked: false,
                });
            }
        }
    }
    Ok(found)
}
