//! Source files to which no chain of imports or names leads from a test.

use std::collections::BTreeSet;

use sleuth_code_graph::File;
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Citation;
use sleuth_text::prose::count;
use sleuth_text::scan::is_among;

use crate::Review;
use crate::baseline::{Baseline, Earlier};
use crate::finding::{Finding, Risk};
use crate::mentions::Mentions;
use crate::source::{Complexity, read};
use crate::survey::Survey;

/// A shorter file is not worth a finding.
const FEWEST_LINES: u32 = 15;
/// Nor is one shorter than this, unless it has a branch or a loop.
const FEWEST_STRAIGHT_LINES: u32 = 60;
/// Top folders whose scripts build or package the product.
const TOOLING_FOLDERS: &str = "build ci contrib extras hack packaging script";

pub fn findings(review: &Review, mentions: &Mentions) -> Vec<Finding> {
    let survey = &review.survey;
    let tests: Vec<_> =
        (0..survey.files.len()).filter(|&it| survey.summaries[it].has_tests).collect();
    let has_code = |position: usize| {
        survey.files[position].total_lines >= FEWEST_LINES
            && survey.summaries[position].has_functions
    };
    if tests.is_empty() {
        let sources = survey.subjects().filter(|&(position, _)| has_code(position)).count();
        let has_other_tests =
            survey.modules.paths.iter().any(|path| paths::role(path) == Role::Test);
        let is_new =
            review.baseline.as_ref().is_none_or(|it| it.earlier_files().any(Earlier::has_tests));
        return Vec::from_iter(
            (sources > 0 && !has_other_tests && is_new).then(|| no_tests(sources)),
        );
    }
    let mut is_reached = vec![false; survey.files.len()];
    spread(survey, mentions, tests.clone(), &mut is_reached);
    // A file that nothing imports is loaded by name, if at all, and a test that says the name may do so.
    let imported: BTreeSet<_> = survey.imports.iter().flatten().map(|edge| edge.to).collect();
    let loaded = survey.subjects().filter(|(position, file)| {
        !imported.contains(position) && mentions.is_quoted_in_a_test(paths::module_name(&file.path))
    });
    spread(survey, mentions, loaded.map(|(position, _)| position).collect(), &mut is_reached);
    let earlier =
        review.baseline.as_ref().map(|it| (it, reached_before(survey, mentions, it, &is_reached)));
    // Tests in one language say nothing of the files in another.
    let tested_languages: BTreeSet<_> =
        tests.iter().map(|&test| survey.files[test].language).collect();
    // A script in a folder that no test goes near, such as one for packaging, is no part of the product.
    let top_folder = |position: usize| survey.files[position].path.split_once('/').map(|it| it.0);
    let tested_folders: BTreeSet<_> =
        (0..survey.files.len()).filter(|&it| is_reached[it]).map(top_folder).collect();
    let used_folders: BTreeSet<_> = (survey.imports.iter().enumerate())
        .flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge.to)))
        .filter(|&(from, to)| top_folder(from) == top_folder(to))
        .map(|(_, to)| top_folder(to))
        .collect();
    let is_tooling = |position: usize| {
        let folder = top_folder(position);
        folder.is_some() && !tested_folders.contains(&folder) && !used_folders.contains(&folder)
    };
    let is_untested = |&(position, file): &(usize, &std::rc::Rc<File>)| {
        !is_reached[position]
            && has_code(position)
            && tested_languages.contains(&file.language)
            && !paths::is_dev_script(&file.path)
            && !top_folder(position).is_some_and(|folder| is_among(folder, TOOLING_FOLDERS))
            && !is_tooling(position)
            && has_logic(file)
            && earlier.as_ref().is_none_or(|(baseline, was_reached)| {
                was_reached[position] || baseline.is_added(&file.path)
            })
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

fn has_logic(file: &File) -> bool {
    file.total_lines >= FEWEST_STRAIGHT_LINES
        || Complexity::of(read(&file.path).lines()).branches > 0
}

/// The files that a test reaches now, or did through an import or a name that the change removed.
fn reached_before(
    survey: &Survey,
    mentions: &Mentions,
    baseline: &Baseline,
    is_reached: &[bool],
) -> Vec<bool> {
    let mut was_reached = is_reached.to_vec();
    let (mut waiting, mut starts): (Vec<_>, _) = (baseline.earlier_files().collect(), Vec::new());
    loop {
        // Nothing is known of what reached a deleted file, so one that is gone counts as reached.
        let is_start = |earlier: &mut &Earlier| {
            let position = earlier.path_now.as_deref().map(|path| survey.position(path));
            earlier.has_tests() || position.is_none_or(|it| it.is_some_and(|it| was_reached[it]))
        };
        for earlier in waiting.extract_if(.., is_start) {
            starts
                .extend(earlier.imported(&survey.modules).filter_map(|path| survey.position(path)));
            starts.extend(earlier.lost_names.iter().flat_map(|name| mentions.files_named(name)));
        }
        if starts.is_empty() {
            return was_reached;
        }
        spread(survey, mentions, std::mem::take(&mut starts), &mut was_reached);
    }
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
            let package = if paths::is_folder_index(path) { ".." } else { "." };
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
