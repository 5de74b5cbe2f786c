//! Compiled programs, in the repository's build folders or on PATH.

use sleuth_paths as paths;
use sleuth_sdk::programs::{self, Program};
use sleuth_sdk::{Citation, Report, Result};
use sleuth_text::prose::count;
use sleuth_text::words;

const MOST_CONSIDERED: u32 = 5000;

pub fn find(name: &str, limit: usize) -> Result<Report> {
    let wanted = words::split(name);
    let longest = wanted.iter().max_by_key(|word| word.len()).map_or(name, String::as_str);
    let mut found = programs::find(longest, MOST_CONSIDERED)?.programs;
    found.retain(|program| {
        let own = words::split(&program.name);
        words::folded(&program.name) == words::folded(name)
            || wanted.iter().all(|word| own.iter().any(|own| own.starts_with(word)))
    });
    found.sort_by_key(|program| {
        let is_exact = words::folded(&program.name) == words::folded(name);
        (
            is_build_artifact(program),
            program.origin != "repository",
            !is_exact,
            program.path.contains("debug/"),
        )
    });
    let Some(best) = found.first() else {
        let headline = format!("No program named like `{name}` is in this repository or on PATH.");
        return Ok(Report::new("no programs").headline(headline));
    };
    let cite = |program: &Program| match program.origin.as_str() {
        "repository" => Citation::file(&program.path).kind("program"),
        _ => Citation::new("program")
            .note(format!("{} (on PATH)", program.path))
            .data("path", program.path.as_str()),
    };
    let place = if best.origin == "repository" { "" } else { "on PATH, " };
    Ok(Report::new(format!("{} ({})", count(found.len(), "program"), best.path))
        .headline(format!("The program `{}` is {place}at {}.", best.name, best.path))
        .confidence(if is_build_artifact(best) { 0.5 } else { 0.9 })
        .results(
            found
                .iter()
                .filter(|program| is_build_artifact(best) || !is_build_artifact(program))
                .take(limit)
                .map(cite),
        ))
}

/// Executable, but not what someone means by the program: a library, a script, or a build's step.
fn is_build_artifact(program: &Program) -> bool {
    let in_scratch_folder =
        ["deps", "incremental", "CMakeFiles"].contains(&paths::name(paths::folder(&program.path)));
    let is_library =
        program.name.contains(".so") || matches!(paths::extension(&program.name), "dylib" | "dll");
    in_scratch_folder || is_library || paths::language(&program.name).is_some()
}
