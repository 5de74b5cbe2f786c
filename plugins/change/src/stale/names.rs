//! References that resolve to nothing now, and that meant a definition before the change.

use std::rc::Rc;

use sleuth_code_graph::{File, Graph, Imports, Language, Meaning, Reference, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_sdk::syntax::{self, Imported};
use sleuth_sdk::types::Scope;
use sleuth_text::scan::last_word;
use sleuth_text::words;

use super::Stale;
use crate::edits::Side;

/// A reference that may mean the old definition.
pub struct Candidate {
    pub file: Rc<File>,
    pub reference: Reference,
    pub is_sure: bool,
}

/// The imports and references that meant a definition which is no longer there.
pub fn dangling(graph: &Graph, old: Side<'_>, fault: &str) -> Result<Vec<Stale>> {
    let name = &old.definition().name;
    let mut found = Vec::new();
    for (file, references) in naming(graph, old)? {
        let stale = |line, is_sure| Stale {
            file: file.clone(),
            line,
            fault: fault.into(),
            is_sure,
            is_linked: false,
        };
        let is_still_offered = |import: &&Imported| {
            let modules = graph.modules.imported(&file, import).into_iter();
            modules.filter_map(|it| graph.file(it)).any(|it| graph.offered_by(&it, name).is_some())
        };
        let lost = imports_of(graph, &file, old).into_iter().filter(|it| !is_still_offered(it));
        found.extend(lost.map(|import| stale(import.line, true)));
        found.extend(
            references.iter().filter_map(|it| Some(stale(it.line, meant(graph, &file, it, old)?))),
        );
    }
    Ok(found)
}

/// Where arguments choose among overloads, a call with the wrong number resolves to nothing.
pub fn unresolved(graph: &Graph, old: Side<'_>) -> Result<Vec<Candidate>> {
    let mut found = Vec::new();
    for (file, references) in naming(graph, old)? {
        for reference in references {
            if let Some(is_sure) = meant(graph, &file, &reference, old) {
                found.push(Candidate { file: file.clone(), reference, is_sure });
            }
        }
    }
    Ok(found)
}

/// The files that have the old name, with their references to it.
fn naming(graph: &Graph, old: Side<'_>) -> Result<Vec<(Rc<File>, Vec<Reference>)>> {
    let names = [old.definition().name.clone()];
    let mut paths = syntax::references_to(&names, &Scope::all(), 0)?.remaining;
    paths.retain(|it| paths::role(it) != Role::Derived && Language::of(it) == old.source.language);
    paths.sort_by_key(|it| paths::folder(it) != paths::folder(old.path));
    graph.discover(&[&names[0]])?;
    Ok(graph.references(&paths, &names)?.0)
}

fn imports_of<'a>(graph: &Graph, file: &'a File, old: Side<'_>) -> Vec<&'a Imported> {
    let is_of_it = |import: &&Imported| {
        import.name.as_ref() == Some(&old.definition().name)
            && is_importable(old)
            && comes_from(graph, file, import, old)
    };
    file.imports.iter().filter(is_of_it).collect()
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
        paths::is_folder_index(path) || paths::name(path) == "lib.rs"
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
pub fn names_file(module: &str, path: &str) -> bool {
    let module = if Language::of(module).is_some() { paths::stem(module) } else { module };
    let last = module.rsplit(['/', '.', ':', '\\']).next().unwrap_or_default();
    last == paths::module_name(path)
}

/// None if the reference meant something else. Otherwise, whether it surely meant `old`.
fn meant(graph: &Graph, file: &Rc<File>, reference: &Reference, old: Side<'_>) -> Option<bool> {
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
            false if graph.receiver_types(file, reference).is_empty() => guess,
            false => None,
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
            return (!imports_of(graph, file, old).is_empty()).then_some(true);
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
