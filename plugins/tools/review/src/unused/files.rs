//! Files that nothing imports or names, in the languages where a file must be imported to count.

use sleuth_code_graph::{File, Language};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::types::Scope;
use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::count;
use sleuth_text::scan::{any_of, has_word, is_among};

use super::surface::Surface;
use crate::baseline::Baseline;
use crate::finding::{Finding, Risk};
use crate::mentions::Mentions;
use crate::survey::Survey;

const ENTRY_STEMS: &str = "__init__ __main__ app build cli index lib main mod server setup";
/// The modules that Python's frameworks load by their names.
const CONVENTIONAL_STEMS: &str = "admin apps manage models signals tasks urls";
const MOST_CANDIDATES: usize = 500;

/// Their positions in the survey.
pub fn unused(survey: &Survey, mentions: &Mentions, surface: &Surface) -> Result<Vec<usize>> {
    let mut is_imported = vec![false; survey.files.len()];
    survey.imports.iter().flatten().for_each(|edge| is_imported[edge.to] = true);
    for file in survey.files.iter().filter(|file| file.language == Language::Rust) {
        let declared = file.definitions.iter().filter(|definition| definition.kind == "module");
        let children = declared.flat_map(|module| survey.modules.resolve(&file.path, &module.name));
        children
            .filter_map(|path| survey.position(path))
            .for_each(|child| is_imported[child] = true);
    }
    let is_candidate = |&(position, file): &(usize, &std::rc::Rc<File>)| {
        let stem = paths::stem(&file.path);
        if is_imported[position]
            || surface.is_open(position)
            || is_among(stem, ENTRY_STEMS)
            || (file.language == Language::Python && is_among(stem, CONVENTIONAL_STEMS))
            || file.rules.has("components")
            || file.language == Language::Rust && survey.modules.is_crate_root(&file.path)
            || stem.contains('.')
            || file.definitions.is_empty()
        {
            return false;
        }
        // A folder whose files are mostly not imported is loaded by listing it.
        let siblings = survey
            .modules
            .siblings(&file.path)
            .filter(|path| *path != file.path && !paths::is_folder_index(path))
            .filter_map(|path| survey.position(path));
        let (imported, loose): (Vec<usize>, Vec<usize>) =
            siblings.partition(|&sibling| is_imported[sibling]);
        matches!(file.language, Language::Python | Language::JavaScript | Language::Rust)
            && !imported.is_empty()
            && imported.len() >= loose.len()
            && !mentions.may_be_assembled(stem, file.language)
            && !is_script(file)
    };
    let mut candidates: Vec<_> =
        survey.subjects().filter(is_candidate).take(MOST_CANDIDATES).collect();
    if !candidates.is_empty() {
        let stems = any_of(candidates.iter().map(|(_, file)| paths::stem(&file.path)));
        let found =
            search::grep(&Pattern::regex(stems).option("whole-word"), &Scope::all(), 200, 50_000)?;
        let mut hits = found.hits;
        hits.retain(|hit| {
            let is_comment = Language::of(&hit.path)
                .is_some_and(|language| language.looks_like_comment(&hit.text));
            !is_comment && !matches!(paths::role(&hit.path), Role::Derived | Role::Documentation)
        });
        candidates.retain(|(_, file)| {
            !hits
                .iter()
                .any(|hit| hit.path != file.path && has_word(&hit.text, paths::stem(&file.path)))
        });
    }
    Ok(candidates.into_iter().map(|(position, _)| position).collect())
}

/// Whether it does something when it is run, beyond defining things.
fn is_script(file: &File) -> bool {
    let is_statement = |line: u32| {
        let text = file.line(line);
        let is_defining = file.definitions.iter().any(|definition| definition.span.contains(line));
        text.starts_with(char::is_alphabetic)
            && !is_defining
            && (text.contains("__main__")
                || text.split(' ').next().is_some_and(|word| word.contains('(')))
    };
    file.line(1).starts_with("#!/")
        || file.definitions.iter().any(|definition| {
            definition.name == "main"
                || (definition.is("decorated") && definition.container.is_none())
        })
        || (1..=file.total_lines).any(is_statement)
}

pub fn is_newly_unused(file: &File, baseline: &Baseline) -> bool {
    baseline.is_added(&file.path) || baseline.has_fewer_mentions(paths::stem(&file.path))
}

pub fn finding(file: &File) -> Finding {
    Finding {
        rule: "unused-file",
        title: format!("Unused file {}", file.path),
        risk: Risk::graded(file.total_lines as usize, 30, usize::MAX),
        place: Citation::file(&file.path),
        evidence: vec![format!(
            "{}  {}, and nothing imports it or names it",
            file.path,
            count(file.total_lines, "line")
        )],
        next_step: "delete it, unless something outside this repository loads it".to_owned(),
    }
}
