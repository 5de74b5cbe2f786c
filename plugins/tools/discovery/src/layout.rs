//! What the list of files shows: languages, folders and entry points.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sleuth_heuristics::manifests::entry;
use sleuth_heuristics::paths::{self, Role};
use sleuth_heuristics::prose::count;
use sleuth_sdk::Citation;

use crate::manifests;
use crate::survey::{self, Fact, Survey};

const FOLDERS_SHOWN: usize = 7;
const MOST_ENTRY_POINTS: usize = 8;

/// The commonest languages, each with its number of files.
pub fn languages(survey: &Survey) -> Vec<String> {
    let counts = tally(survey.paths.iter().filter_map(|path| paths::language(path)));
    let most = counts.first().map_or(0, |&(_, files)| files);
    let notable = counts.iter().take(4).filter(|&&(_, files)| files * 50 >= most);
    notable.map(|&(language, files)| format!("{language} ({})", count(files, "file"))).collect()
}

/// The largest folders at the root, each with what it mostly holds.
pub fn folders(survey: &Survey) -> Vec<String> {
    let counts = tally(survey.paths.iter().filter_map(|path| Some(path.split_once('/')?.0)));
    let shown = &counts[..counts.len().min(FOLDERS_SHOWN)];
    let width = shown.iter().map(|(folder, _)| folder.chars().count() + 1).max().unwrap_or(0);
    let describe = |&(folder, files): &(&str, usize)| {
        let folder = format!("{folder}/");
        let inside =
            survey.paths.iter().filter(|path| path.starts_with(&folder)).step_by(files / 500 + 1);
        let roles = tally(inside.map(|path| match paths::role(path) {
            Role::Source => "source",
            Role::Test => "tests",
            Role::Example => "examples",
            Role::Documentation => "documentation",
            Role::Configuration => "configuration",
            Role::Derived => "built or copied in",
            Role::Data => "data",
        }));
        // Translations and assets outnumber the code in many a source folder.
        let holds_source =
            roles.iter().any(|&(role, number)| role == "source" && number * 5 >= roles[0].1);
        format!(
            "{folder:<width$}  {}, {}",
            if holds_source { "source" } else { roles[0].0 },
            count(files, "file")
        )
    };
    shown.iter().map(describe).collect()
}

/// Those that a manifest declares, and then files with the usual names.
pub fn entry_points(survey: &Survey) -> Vec<Fact> {
    let mut entries = Vec::new();
    for path in manifests::all(survey).into_iter().take(3) {
        let lines = survey::lines(path);
        for (at, (number, line)) in lines.iter().enumerate() {
            let opens_commands =
                line.starts_with('[') && line.contains("scripts]") || line.trim() == "\"bin\": {";
            if let Some((number, next)) = lines.get(at + 1).filter(|_| opens_commands)
                && let Some((command, _)) = entry(next)
            {
                entries.push(Fact::new(format!("the command `{command}`"), path, *number));
            } else if let Some((key @ ("main" | "bin"), value)) = entry(line)
                && value.starts_with('"')
            {
                entries.push(Fact::new(format!("the package's `{key}`"), path, *number));
            }
        }
    }
    for (stems, note) in [
        (&["main", "Main", "__main__", "Program", "manage"][..], "a program"),
        (&["lib", "index"], "a library's root"),
    ] {
        let named = survey.shallowest(|path| {
            stems.contains(&paths::stem(path)) && paths::role(path) == Role::Source
        });
        entries.extend(
            named
                .into_iter()
                .take(MOST_ENTRY_POINTS)
                .map(|path| Fact { text: note.to_owned(), source: start_of(path) }),
        );
    }
    entries.truncate(MOST_ENTRY_POINTS);
    entries
}

fn start_of(path: &str) -> Citation {
    let is_main = |line: &str| {
        line.contains(" main(") || line.contains(" Main(") || line.contains("__main__")
    };
    survey::lines(path)
        .iter()
        .find(|(_, line)| is_main(line))
        .map_or_else(|| Citation::file(path), |&(number, _)| Citation::line(path, number))
}

/// How often each key comes, commonest first.
fn tally<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
