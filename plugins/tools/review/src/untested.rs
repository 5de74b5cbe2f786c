//! Source files to which no chain of imports or names leads from a test.

use std::collections::BTreeSet;

use sleuth_code_graph::{File, Language};
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::count;
use sleuth_sdk::Citation;

use crate::finding::{Finding, Risk};
use crate::mentions::Mentions;
use crate::survey::Survey;

/// A shorter file is not worth a finding.
const FEWEST_LINES: u32 = 15;

pub fn findings(survey: &Survey, mentions: &Mentions) -> Vec<Finding> {
    let has_tests = |file: &File| {
        file.role == Role::Test || file.definitions.iter().any(|definition| definition.is("test"))
    };
    let tests: Vec<_> =
        (0..survey.files.len()).filter(|&position| has_tests(&survey.files[position])).collect();
    let has_code = |file: &File| {
        file.total_lines >= FEWEST_LINES
            && file.definitions.iter().any(|definition| {
                matches!(&*definition.kind, "function" | "method") && !definition.is("declaration")
            })
    };
    if tests.is_empty() {
        let sources = survey.subjects().filter(|(_, file)| has_code(file)).count();
        let has_other_tests =
            survey.modules.paths.iter().any(|path| paths::role(path) == Role::Test);
        return Vec::from_iter((sources > 0 && !has_other_tests).then(|| no_tests(sources)));
    }
    let mut is_reached = vec![false; survey.files.len()];
    spread(survey, mentions, tests.clone(), &mut is_reached);
    // A file that nothing imports is loaded by name, if at all, and a test that says the name may do so.
    let imported: BTreeSet<_> = survey.imports.iter().flatten().map(|edge| edge.to).collect();
    let loaded = survey.subjects().filter(|(position, file)| {
        !imported.contains(position) && mentions.is_quoted_in_a_test(paths::module_name(&file.path))
    });
    spread(survey, mentions, loaded.map(|(position, _)| position).collect(), &mut is_reached);
    // Tests in one language say nothing of the files in another.
    let is_tested_language =
        |language: Language| tests.iter().any(|&test| survey.files[test].language == language);
    let is_untested = |&(position, file): &(usize, &std::rc::Rc<File>)| {
        !is_reached[position]
            && has_code(file)
            && is_tested_language(file.language)
            && !paths::is_chore(&file.path)
    };
    let mut files: Vec<_> = survey.subjects().filter(is_untested).collect();
    files.sort_by_key(|(_, file)| std::cmp::Reverse(file.total_lines));
    let finding = |(_, file): &(usize, &std::rc::Rc<File>)| Finding {
        rule: "untested-file",
        title: format!("No test reaches {}", file.path),
        risk: Risk::graded(file.total_lines as usize, 200, usize::MAX),
        place: Citation::file(&file.path),
        evidence: vec![format!(
            "{}  {}, and no chain of imports or names leads to it from a test",
            file.path,
            count(file.total_lines, "line")
        )],
        next_step:
            "add a test, unless one already runs it as a program or loads it by a computed name"
                .to_owned(),
    };
    files.iter().map(finding).collect()
}

fn spread(survey: &Survey, mentions: &Mentions, mut pending: Vec<usize>, is_reached: &mut [bool]) {
    while let Some(position) = pending.pop() {
        if std::mem::replace(&mut is_reached[position], true) {
            continue;
        }
        pending.extend(survey.imports[position].iter().map(|edge| edge.to));
        pending.extend(&mentions.named_files[position]);
        let path = &survey.files[position].path;
        if path.ends_with(".py") {
            // Importing a module runs the packages around it.
            let package = if paths::stands_for_folder(path) { ".." } else { "." };
            pending.extend(
                survey
                    .modules
                    .resolve(path, package)
                    .into_iter()
                    .filter_map(|path| survey.position(path)),
            );
        }
    }
}

fn no_tests(sources: usize) -> Finding {
    Finding {
        rule: "no-tests",
        title: "No tests were found".to_owned(),
        risk: Risk::Medium,
        place: Citation::default(),
        evidence: vec![format!(
            "{} with functions, and no file or function that is named or marked as a test",
            count(sources, "source file")
        )],
        next_step: "add tests, starting with the files that change most".to_owned(),
    }
}
