//! Commands that are written out: in documents, and in the steps of CI.

use sleuth_paths as paths;
use sleuth_paths::joined;
use sleuth_sdk::Citation;
use sleuth_text::scan::indentation;
use sleuth_text::scan::is_among;

use super::{Command, Origin, Task};
use crate::survey::{self, Survey};
use crate::{ci, readme};

const MOST_CI_FILES: usize = 12;
/// Anything longer is a script that nobody types.
const LONGEST: usize = 200;

pub fn documented(survey: &Survey, folder: &str) -> Vec<Command> {
    let is_guide = |path: &&str| {
        let place = paths::relative(paths::folder(path), folder);
        let stem = paths::stem(path).to_lowercase();
        matches!(place, "" | ".github" | "docs" | "doc")
            && is_among(&stem, "contributing development developing hacking")
 // In the docs, these tell users how to build and test their own code.
 || place.is_empty() && is_among(&stem, "building testing")
    };
    let guides = survey
        .below(folder)
        .iter()
        .map(String::as_str)
        .filter(is_guide)
        .filter(|it| paths::language(it).is_none());
    let mut commands = Vec::new();
    for path in readme::path(survey, folder).into_iter().chain(guides) {
        let (mut is_fenced, mut current) = (false, folder.to_owned());
        for (number, line) in survey::lines(path) {
            if line.trim_start().starts_with("```") {
                (is_fenced, current) = (!is_fenced, folder.to_owned());
            }
            let is_code = is_fenced || indentation(&line) > 1 || line.starts_with(['$', '\t']);
            let whole = is_code.then(|| line.trim().trim_start_matches(['$', '%', ' ']));
            let quoted = line
                .split('`')
                .skip(1)
                .step_by(2)
                .filter(|it| it.contains(' ') || is_among(it, "pytest tox nox make"));
            for text in whole.into_iter().chain(quoted) {
                commands.extend(in_line(
                    survey,
                    text,
                    &mut current,
                    Origin::Documented,
                    &Citation::line(path, number),
                ));
            }
        }
    }
    commands
}

/// The commands in one line of shell. A `cd` changes `folder` for those after it.
fn in_line(
    survey: &Survey,
    line: &str,
    folder: &mut String,
    origin: Origin,
    source: &Citation,
) -> Vec<Command> {
    let mut line = line.split(" #").next().unwrap_or(line).trim();
    if let Some(rest) = line.strip_prefix("cd ") {
        let (target, after) = rest.split_once("&&").unwrap_or((rest, ""));
        let target = joined(folder, target.trim().trim_start_matches("./").trim_end_matches('/'));
        if !survey.below(&target).is_empty() {
            *folder = target;
        }
        line = after.trim();
    }
    let mut tasks: Vec<_> =
        line.split("&&").filter_map(|part| Task::of_command(part.trim())).collect();
    tasks.dedup();
    let is_typed = line.len() <= LONGEST
        && Task::of_command(line.split("&&").next().unwrap_or(line).trim()).is_some();
    // A file that is not here belongs to the reader's own project.
    let is_foreign = |word: &str| {
        paths::language(word).is_some()
            && !word.contains('*')
            && !survey.paths.iter().any(|it| it.ends_with(word.trim_start_matches("./")))
    };
    let task = if is_typed && !line.split(' ').any(is_foreign) { tasks.pop() } else { None };
    Vec::from_iter(task.map(|task| Command::new(line, folder, task, origin, source.clone())))
}

pub fn in_ci(survey: &Survey) -> Vec<Command> {
    let mut commands = Vec::new();
    for (rank, path) in ci::files(survey).into_iter().take(MOST_CI_FILES).enumerate() {
        let lines = survey::lines(path);
        let is_yaml = matches!(paths::extension(path), "yml" | "yaml");
        let is_secondary = rank > 0 && !ci::checks_changes(path);
        let mut at = 0;
        while let Some((number, line)) = lines.get(at) {
            let (key, value) = entry(line);
            let is_step =
                !is_yaml || is_among(key, "run script command commands cmd before_script install");
            let end = at
                + 1
                + lines[at + 1..]
                    .iter()
                    .take_while(|(_, it)| is_yaml && is_step && is_within(it, line))
                    .count();
            if is_step {
                let first = (*number, if is_yaml { value } else { line.trim() }.to_owned());
                let script: Vec<_> =
                    [first].into_iter().chain(lines[at + 1..end].iter().cloned()).collect();
                let mut folder = working_directory(&lines, at)
                    .filter(|it| !survey.below(it).is_empty())
                    .unwrap_or_default()
                    .to_owned();
                for (number, text) in logical_lines(&script, value.starts_with('>')) {
                    let found = in_line(
                        survey,
                        &text,
                        &mut folder,
                        Origin::Ci,
                        &Citation::line(path, number),
                    );
                    commands.extend(
                        found
                            .into_iter()
                            .map(|it| Command { is_variant: it.is_variant || is_secondary, ..it }),
                    );
                }
            }
            at = end;
        }
    }
    commands
}

fn entry(line: &str) -> (&str, &str) {
    let (key, value) = line.trim().trim_start_matches("- ").split_once(':').unwrap_or_default();
    (key, value.trim())
}

/// Whether a line belongs to the value of the key on another.
fn is_within(line: &str, keyed: &str) -> bool {
    let is_item = keyed.trim_start().starts_with("- ");
    let column = indentation(keyed) + if is_item { 2 } else { 0 };
    line.trim().is_empty()
        || indentation(line) > column
        || indentation(line) == column && line.trim_start().starts_with("- ")
}

/// That of the step at a line, or else the default of its job or workflow.
fn working_directory(lines: &[(u32, String)], at: usize) -> Option<&str> {
    let starts_step = |line: &str| line.trim_start().starts_with("- ");
    let start = lines[..=at].iter().rposition(|(_, line)| starts_step(line))?;
    let depth = indentation(&lines[start].1);
    let rest = lines[start + 1..]
        .iter()
        .take_while(|(_, line)| line.trim().is_empty() || indentation(line) > depth);
    let step = lines[start..=start].iter().chain(rest).map(|(_, line)| line.as_str());
    // A default counts if its `defaults` key is a sibling of one of the keys around the step.
    let mut outermost = depth + 1;
    let defaults = (0..start).rev().filter(move |&above| {
        let line = &lines[above].1;
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            outermost = outermost.min(indentation(line));
        }
        entry(line).0 == "defaults" && indentation(line) == outermost
    });
    let defaults =
        defaults.flat_map(|above| lines[above..].iter().take(4).map(|(_, line)| line.as_str()));
    let (_, folder) = step
        .chain(defaults)
        .map(entry)
        .find(|(key, _)| is_among(key, "working-directory working_directory"))?;
    Some(folder.trim_matches(['"', '\'']).trim_start_matches("./").trim_end_matches('/'))
}

/// Lines that `\` or YAML's folding continue are joined.
fn logical_lines(script: &[(u32, String)], is_folded: bool) -> Vec<(u32, String)> {
    let (mut lines, mut is_continued): (Vec<(u32, String)>, _) = (Vec::new(), false);
    for (number, line) in script {
        let text = line
            .trim()
            .trim_start_matches("- ")
            .trim_start_matches("command: ")
            .trim_start_matches("sh ");
        let unquoted = ['"', '\'']
            .iter()
            .find_map(|&it| text.strip_prefix(it)?.strip_suffix(it))
            .unwrap_or(text);
        let text = unquoted.trim_end_matches('\\').trim();
        match lines.last_mut() {
            _ if text.trim_start_matches(['|', '>', '-', '+']).is_empty() => continue,
            Some((_, last)) if is_continued => *last += &format!(" {text}"),
            _ => lines.push((*number, text.to_owned())),
        }
        is_continued = is_folded || unquoted.ends_with('\\');
    }
    lines
}
