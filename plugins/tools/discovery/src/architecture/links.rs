//! Reads the parts' files, for their size, their imports and their most used definitions.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_code_graph::{File, Imports, Language, Modules, Rules};
use sleuth_paths as paths;
use sleuth_sdk::syntax::{self, Definition, Imported, Reference, Request};
use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{count, list};
use sleuth_text::scan::{first_word, is_among};

use super::parts::Part;

/// Parsing more takes longer than a question should.
const MOST_FILES: usize = 2000;
const FILES_A_CALL: usize = 32;
const MOST_ENTRIES: u32 = 20_000;
const MOST_USED: usize = 4;
/// Names that a standard library is likelier to own than a nested class is.
const COMMON_TYPES: &str = "Error File Hash Logger Process Queue Set String Thread Time Timeout";

#[derive(Default)]
pub struct Coverage {
    files: usize,
    read: usize,
    unparsed: BTreeSet<&'static str>,
}

impl Coverage {
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.read < self.files {
            notes.push(format!(
                "Links come from a sample, {} of {}. Ask about one folder for all of its own.",
                self.read,
                count(self.files, "file")
            ));
        }
        if !self.unparsed.is_empty() {
            notes.push(format!(
                "Not seen: the imports of {}.",
                list(self.unparsed.iter().copied(), "and")
            ));
        }
        notes
    }
}

/// What is kept of a parsed file.
struct Parsed {
    part: usize,
    file: File,
    /// The distinct types, constants and functions that it names, each with its qualifier.
    names: BTreeSet<(String, Option<String>)>,
}

pub fn measure(parts: &mut [Part]) -> Result<Coverage> {
    let mut coverage =
        Coverage { files: parts.iter().map(|part| part.files.len()).sum(), ..Coverage::default() };
    let step = coverage.files.div_ceil(MOST_FILES);
    let part_of: BTreeMap<&str, usize> =
        parts.iter().flat_map(|part| part.files.iter().map(|&file| (file, part.id))).collect();
    let sample: Vec<&str> =
        parts.iter().flat_map(|part| part.files.iter().copied().step_by(step)).collect();
    coverage.read = sample.len();
    let mut parsed = Vec::new();
    // Where an import names no definition, the references tell which are used.
    let needs_references = |path: &&str| {
        Rules::of(path).is_some_and(|it| {
            it.has_global_names() && it.name() != "bash" || it.imports() == Imports::Go
        })
    };
    let (with, without): (Vec<&str>, Vec<&str>) =
        sample.iter().copied().partition(needs_references);
    for (files, wanted) in [(with, &["imports", "references"][..]), (without, &["imports"])] {
        let request =
            Request { parts: wanted.iter().map(|&it| it.to_owned()).collect(), names: Vec::new() };
        for batch in files.chunks(FILES_A_CALL) {
            let batch: Vec<_> = batch.iter().map(|&path| path.to_owned()).collect();
            for mut outline in syntax::outlines(&batch, &request, MOST_ENTRIES)? {
                let Some(&part) = part_of.get(&*outline.path) else { continue };
                parts[part].lines += if step == 1 { outline.total_lines as usize } else { 0 };
                if Rules::of(&outline.path).is_none() {
                    coverage.unparsed.extend(paths::language(&outline.path));
                }
                let is_named =
                    |it: &Reference| it.kind != "value" || it.name.starts_with(char::is_uppercase);
                let names = outline
                    .references
                    .drain(..)
                    .filter(is_named)
                    .map(|it| (it.name, it.receiver))
                    .collect();
                let tests: Vec<_> = outline
                    .definitions
                    .iter()
                    .filter(|it| it.is("test"))
                    .map(|it| it.span)
                    .collect();
                outline
                    .imports
                    .retain(|import| !tests.iter().any(|test| test.contains(import.line)));
                outline.definitions.retain(is_offered);
                parsed.extend(File::new(outline).map(|file| Parsed { part, file, names }));
            }
        }
    }
    link(&parsed, &part_of, parts)?;
    for at in 0..parts.len() {
        let needed = parts[at]
            .package
            .into_iter()
            .flat_map(|it| &it.dependencies)
            .filter(|it| it.group.is_empty());
        let ecosystem = parts[at].package.map(|it| it.ecosystem);
        let is_named = |part: &&Part, name: &str| {
            part.package.is_some_and(|it| {
                Some(it.ecosystem) == ecosystem && name.rsplit(':').next() == Some(&it.name)
            })
        };
        let ids: Vec<_> = needed
            .filter_map(|it| parts.iter().find(|part| is_named(part, &it.name)))
            .map(|it| it.id)
            .collect();
        parts[at].needs_to_load.extend(&ids);
        ids.into_iter()
            .filter(|&id| id != at)
            .for_each(|id| *parts[at].imports.entry(id).or_default() += 1);
    }
    Ok(coverage)
}

fn is_offered(definition: &Definition) -> bool {
    let is_type = is_among(&definition.kind, "class struct interface trait enum type module");
    (is_type || definition.container.is_none())
        && !["local", "test", "anonymous"].iter().any(|it| definition.is(it))
}

fn is_public(file: &File, definition: &Definition) -> bool {
    !definition.is("private") && (file.language != Language::Go || definition.is("exported"))
}

fn link(parsed: &[Parsed], part_of: &BTreeMap<&str, usize>, parts: &mut [Part]) -> Result<()> {
    let modules = Modules::list()?;
    let mut defined: BTreeMap<&str, Vec<(&Parsed, &Definition)>> = BTreeMap::new();
    for one in parsed {
        for definition in one.file.definitions.iter().filter(|it| {
            !it.is("declaration") && (it.kind != "module" || one.file.language == Language::Ruby)
        }) {
            defined.entry(&definition.name).or_default().push((one, definition));
        }
    }
    // A C# file that defines nothing holds the usings of all the others.
    let global_usings = parsed
        .iter()
        .map(|it| &it.file)
        .filter(|it| it.language == Language::CSharp && it.definitions.is_empty());
    let global_usings: Vec<_> = global_usings.flat_map(|file| &file.imports).collect();
    let mut users: BTreeMap<(usize, &str, u32, &str), usize> = BTreeMap::new();
    for Parsed { part, file, names } in parsed {
        let (mut targets, mut used) = (BTreeSet::new(), Vec::new());
        let sole = |name: &str, test: &dyn Fn(&Parsed, &Definition) -> bool| {
            let mut fitting = defined
                .get(name)?
                .iter()
                .filter(|(it, own)| it.file.language == file.language && test(it, own));
            fitting
                .next()
                .copied()
                .filter(|(first, _)| fitting.all(|(it, _)| it.file.path == first.file.path))
        };
        let mut imported = BTreeSet::new();
        let mut eager = BTreeSet::new();
        for import in &file.imports {
            let mut found = modules.imported(file, import);
            if found.is_empty() && file.language == Language::Rust {
                // The rest of the path may be something that the crate re-exports.
                found = modules.resolve(&file.path, first_word(&import.module));
            }
            let into: BTreeSet<_> =
                found.iter().filter_map(|path| part_of.get(path).copied()).collect();
            let name = import.name.as_deref().or(import.module.rsplit(['.', '\\']).next());
            let in_file =
                name.and_then(|name| sole(name, &|it, _| found.contains(&&*it.file.path)));
            used.extend(in_file.or_else(|| {
                sole(name?, &|it, _| into.contains(&it.part) && import.name.is_some())
            }));
            imported.extend(found.iter().map(|&path| paths::folder(path)));
            if !import.is("local") && !import.is("type-only") {
                eager.extend(into.iter().copied());
            }
            targets.extend(into);
        }
        for (name, qualifier) in names {
            let is_visible = |it: &Parsed, own: &Definition| {
                // Only calls and types are kept among names in small letters.
                if is_among(&own.kind, "variable constant field")
                    && !name.starts_with(char::is_uppercase)
                {
                    return false;
                }
                let folder = paths::folder(&it.file.path);
                let is_beside = folder == paths::folder(&file.path);
                match (file.rules.imports(), qualifier.as_deref()) {
                    (Imports::Go, Some(package)) => {
                        imported.contains(folder)
                            && (folder.is_empty() || paths::name(folder) == package)
                    }
                    (Imports::Go, None) => is_beside,
                    (_, Some(qualifier)) => own.container.as_ref().is_some_and(|it| {
                        it.ends_with(qualifier.rsplit(':').next().unwrap_or(qualifier))
                    }),
                    (Imports::Namespaces, None) => {
                        let is_nested = own.container.as_ref().is_some_and(|outer| {
                            it.file
                                .definitions
                                .iter()
                                .any(|it| it.kind != "module" && outer.ends_with(&it.name))
                        });
                        !is_nested
                            && (is_beside
                                || file.language == Language::CSharp
                                    && sees_namespace(file, folder, &global_usings))
                    }
                    // In Ruby, a plain name such as `Error` means a nested class only within its own module.
                    _ => {
                        own.container.is_none() && !own.is("private") && own.kind != "module"
                            || own.container.is_some() && is_beside && !is_among(name, COMMON_TYPES)
                    }
                }
            };
            let is_own =
                file.definitions.iter().any(|it| it.name == *name && !it.is("declaration"));
            let found = if is_own { None } else { sole(name, &is_visible) };
            targets.extend(found.map(|(it, _)| it.part));
            eager.extend(found.map(|(it, _)| it.part));
            used.extend(found);
        }
        parts[*part].needs_to_load.extend(eager);
        targets
            .into_iter()
            .filter(|id| id != part)
            .for_each(|id| *parts[*part].imports.entry(id).or_default() += 1);
        let used = used
            .into_iter()
            .filter(|(it, own)| it.file.path != file.path && is_public(&it.file, own));
        let used: BTreeSet<_> =
            used.map(|(it, own)| (it.part, &*it.file.path, own.line, &*own.name)).collect();
        used.into_iter().for_each(|key| *users.entry(key).or_default() += 1);
    }
    let mut users: Vec<_> = users.into_iter().collect();
    users.sort_by_key(|&(_, files)| std::cmp::Reverse(files));
    for ((part, path, line, name), files) in users {
        if parts[part].most_used.len() < MOST_USED {
            parts[part]
                .most_used
                .push(Citation::line(path, line).symbol(name).data("users", files));
        }
    }
    Ok(())
}

/// Whether a C# file can name the types of a folder, taking namespaces to follow folders.
fn sees_namespace(file: &File, folder: &str, global: &[&Imported]) -> bool {
    let dotted = folder.replace('/', ".");
    paths::is_within(&file.path, folder)
        || file
            .imports
            .iter()
            .chain(global.iter().copied())
            .any(|import| dotted.ends_with(&import.module))
}
