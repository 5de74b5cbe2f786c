//! Code that a change leaves behind: uses of a name that is gone, and calls that no longer fit.

use std::collections::BTreeSet;
use std::rc::Rc;

use sleuth_code_graph::{Basis, File, Graph, Imports, Language, Meaning, Reference, Symbol};
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::text::last_word;
use sleuth_heuristics::words;
use sleuth_sdk::syntax::{self, Imported};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result};

use crate::edits::{Edit, Kind, Side};
use crate::reach::on_disk;
use crate::signature::{self, Call, Signature};
use crate::{Change, ChangedFile};

const MOST_EDITS: usize = 200;

pub struct Stale {
    pub file: Rc<File>,
    pub line: u32,
    /// What is wrong: "uses `fee`, which was renamed to `postage`".
    pub fault: String,
    pub is_sure: bool,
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

/// The calls that the old signature accepted and the new one does not.
fn misfits(graph: &Graph, old: Side<'_>, new: Side<'_>, is_applied: bool) -> Result<Vec<Stale>> {
    let (Some(before), Some(after)) = (old.signature(), new.signature()) else {
        return Ok(Vec::new());
    };
    let called = if is_applied { new } else { old };
    let symbol = on_disk(graph, called.path, called.definition());
    let Some(symbol) = symbol.filter(|_| after.differs_from(&before)) else {
        return Ok(Vec::new());
    };
    let mut current = overloads(&symbol);
    if !is_applied {
        current.retain(|it| it.differs_from(&before));
        current.push(after);
    }
    refused_calls(graph, &symbol, &before, &current)
}

fn lost_overload(graph: &Graph, old: Side<'_>, symbol: &Symbol) -> Result<Vec<Stale>> {
    let Some(before) = old.signature() else { return Ok(Vec::new()) };
    refused_calls(graph, symbol, &before, &overloads(symbol))
}

fn overloads(symbol: &Symbol) -> Vec<Signature> {
    let file = &symbol.file;
    let all = file.symbols().filter(|it| it.is_same_as(symbol));
    all.filter_map(|it| Signature::of(&it, file.language, |line| file.line(line))).collect()
}

fn refused_calls(
    graph: &Graph,
    symbol: &Symbol,
    before: &Signature,
    current: &[Signature],
) -> Result<Vec<Stale>> {
    let Some(after) = current.last() else { return Ok(Vec::new()) };
    let owner = graph.owner(symbol).filter(|_| symbol.is_constructor());
    let targets: Vec<_> = [symbol.clone()].into_iter().chain(owner).collect();
    let mut found = Vec::new();
    for used in graph.uses(&targets)?.found {
        let (file, reference) = (&used.file, &used.reference);
        let Some(mut arguments) = reference.argument_count() else { continue };
        let receiver = reference.receiver.as_deref().map(last_word);
        let is_class_method = symbol.is("decorated") && file.language == Language::Python;
        if after.has_receiver
            && !is_class_method
            && receiver.is_some()
            && receiver == symbol.owner_name()
        {
            arguments = arguments.saturating_sub(1);
        }
        let line = |line| file.line(line);
        let keywords = signature::keywords(&reference.name, reference.line, file.language, line);
        let call = Call { arguments, keywords };
        if before.objection(&call).is_some()
            || current.iter().any(|it| it.objection(&call).is_none())
        {
            continue;
        }
        // JavaScript functions often leave their last parameters optional without saying so.
        let may_omit = symbol.file.rules.name() == "javascript" && after.is_short_of(&call);
        let objection = after.objection(&call).unwrap_or_default();
        found.push(Stale {
            file: file.clone(),
            line: reference.line,
            fault: format!("{objection}, but the signature is now `{}{}`", symbol.name, after.text),
            is_sure: used.basis != Basis::NameOnly && !may_omit,
        });
    }
    Ok(found)
}

/// The imports and references that meant a definition which is no longer there.
fn dangling(graph: &Graph, old: Side<'_>, fault: &str) -> Result<Vec<Stale>> {
    let names = [old.definition().name.clone()];
    let mut paths = syntax::references_to(&names, &Scope::all(), 0)?.remaining;
    paths.retain(|it| paths::role(it) != Role::Derived && Language::of(it) == old.source.language);
    graph.discover(&[&names[0]])?;
    let mut found = Vec::new();
    for (file, references) in graph.references(&paths, &names)?.0 {
        let stale =
            |line, is_sure| Stale { file: file.clone(), line, fault: fault.into(), is_sure };
        let is_still_offered = |import: &Imported| {
            let modules = graph.modules.imported(&file, import).into_iter();
            modules
                .filter_map(|it| graph.file(it))
                .any(|it| graph.offered_by(&it, &names[0]).is_some())
        };
        let imports = file.imports.iter().filter(|import| {
            import.name.as_ref() == Some(&names[0])
                && is_importable(old)
                && comes_from(graph, &file, import, old)
                && !is_still_offered(import)
        });
        let imports: Vec<_> = imports.collect();
        for reference in references {
            if let Some(is_sure) = meant(graph, &file, &reference, old, !imports.is_empty()) {
                found.push(stale(reference.line, is_sure));
            }
        }
        found.extend(imports.iter().map(|import| stale(import.line, true)));
    }
    Ok(found)
}

fn is_importable(old: Side<'_>) -> bool {
    old.unit.parent.is_none_or(|it| old.source.units[it].definition.kind == "module")
        && old.definition().kind != "method"
}

/// Whether the import leads to the old definition's file, directly or through another file here.
fn comes_from(graph: &Graph, file: &File, import: &Imported, old: Side<'_>) -> bool {
    let modules = graph.modules.imported(file, import);
    let passes_on = |path: &&str| {
        let mut imports = graph.file(path).into_iter().flat_map(|it| it.imports.clone());
        imports.any(|it| it.name.as_deref() == Some("*") && names_file(&it.module, old.path))
    };
    let was_passed_on = |path: &&str| {
        // An index file that was updated no longer shows where the name came from.
        paths::stands_for_folder(path) || paths::name(path) == "lib.rs"
    };
    modules.contains(&old.path)
        || modules.is_empty() && names_file(&import.module, old.path)
        || modules.iter().any(passes_on)
        || modules
            .iter()
            .any(|it| was_passed_on(it) && paths::is_within(old.path, paths::folder(it)))
            && graph
                .known(&old.definition().name)
                .iter()
                .all(|it| !modules.contains(&&*it.file.path))
}

/// Whether the end of a module's name, as written, is that of the file.
fn names_file(module: &str, path: &str) -> bool {
    let module = if Language::of(module).is_some() { paths::stem(module) } else { module };
    let last = module.rsplit(['/', '.', ':', '\\']).next().unwrap_or_default();
    last == paths::module_name(path)
}

/// None if the reference meant something else. Otherwise, whether it surely meant `old`.
fn meant(
    graph: &Graph,
    file: &Rc<File>,
    reference: &Reference,
    old: Side<'_>,
    is_imported: bool,
) -> Option<bool> {
    let meaning = graph.meaning(file, reference);
    if !matches!(meaning, Meaning::Unknown | Meaning::Foreign) {
        return None;
    }
    let name = &old.definition().name;
    let is_distinctive = words::split(name).len() > 1 && graph.known(name).is_empty();
    let guess = (is_distinctive && meaning == Meaning::Unknown).then_some(false);
    let receiver = reference.receiver.as_deref().map(last_word);
    let is_home = file.path == old.file.path;
    if !is_importable(old) {
        let owner = old.owner_name()?;
        let is_owner =
            |it: &Symbol| it.name == owner || it.bases.iter().any(|it| last_word(it) == owner);
        let is_on_owner = match receiver {
            Some(receiver) => {
                receiver == owner || graph.receiver_types(file, reference).iter().any(is_owner)
            }
            None if file.rules.has("implicit-receiver") => {
                file.around(reference.line).any(|it| is_owner(&it))
            }
            None => return None,
        };
        // A base class from outside may supply what an override did, and a field may be set elsewhere.
        let has_base =
            old.unit.parent.is_some_and(|it| !old.source.units[it].definition.bases.is_empty());
        let may_remain = old.definition().is("override")
            || file.rules.has("dynamic") && old.definition().kind != "method";
        return match is_on_owner {
            _ if may_remain => None,
            true => Some(!has_base || meaning == Meaning::Unknown || is_distinctive),
            false => guess.filter(|_| graph.receiver_types(file, reference).is_empty()),
        };
    }
    let is_beside = paths::folder(&file.path) == paths::folder(old.path);
    let is_in_scope = match receiver {
        Some(receiver) => {
            let leads_there = |import: &Imported| {
                let bound =
                    import.alias.as_ref().or(import.name.as_ref()).unwrap_or(&import.module);
                last_word(bound) == receiver && comes_from(graph, file, import, old)
            };
            file.imports.iter().any(leads_there)
                || file.rules.imports() == Imports::Cargo
                    && receiver == paths::module_name(old.path)
        }
        None if file.imports.iter().any(|it| it.name.as_ref() == Some(name)) => {
            return is_imported.then_some(true);
        }
        None => {
            let takes_all =
                |it: &Imported| it.name.as_deref() == Some("*") && comes_from(graph, file, it, old);
            is_home
                || file.imports.iter().any(takes_all)
                || file.rules.imports() == Imports::Go && is_beside
                || file.rules.has_global_names() && (is_beside || is_distinctive)
        }
    };
    if is_in_scope { Some(true) } else { guess }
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
                found.push(Stale { file: file.clone(), line: import.line, fault, is_sure: true });
            }
        }
    }
    Ok(found)
}
