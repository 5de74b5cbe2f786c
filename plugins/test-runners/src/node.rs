//! The runners of JavaScript and TypeScript.

use sleuth_paths::ancestors;
use sleuth_sdk::Value;
use sleuth_text::scan::{escaped, has_word};

use crate::Test;
use crate::command::{Filter, Selection};
use crate::project::{Project, argument};

struct Runner {
    name: &'static str,
    package: &'static str,
    /// What a script says to start it.
    scripted: &'static str,
    start: &'static str,
    /// The option that selects tests by name.
    option: &'static str,
}

const fn runner(words: [&'static str; 5]) -> Runner {
    let [name, package, scripted, start, option] = words;
    Runner { name, package, scripted, start, option }
}

const RUNNERS: &[Runner] = &[
    runner(["vitest", "vitest", "vitest", "vitest run", "-t"]),
    runner(["jest", "jest", "jest", "jest", "-t"]),
    runner(["mocha", "mocha", "mocha", "mocha", "--grep"]),
    runner(["ava", "ava", "ava", "ava", "--match"]),
    runner(["playwright", "@playwright/test", "playwright", "playwright test", "--grep"]),
    runner(["node", "node:test", "node --test", "node --test", "--test-name-pattern"]),
    runner(["bun", "bun:test", "bun test", "bun test", "-t"]),
];

/// `npm`, `pnpm`, `yarn` or `bun`, by the nearest lock file around the path.
pub fn package_manager(path: &str, project: &dyn Project) -> &'static str {
    let locks = [
        ("pnpm-lock.yaml", "pnpm"),
        ("pnpm-workspace.yaml", "pnpm"),
        ("yarn.lock", "yarn"),
        ("bun.lock", "bun"),
        ("package-lock.json", "npm"),
    ];
    let locked = |folder| locks.iter().find(|(lock, _)| project.has(folder, lock));
    ancestors(path).find_map(locked).map_or("npm", |&(_, manager)| manager)
}

pub fn select(test: &Test, project: &dyn Project) -> Option<Selection> {
    let source = project.text("", &test.path);
    let imported = RUNNERS.iter().find(|runner| {
        ['\'', '"']
            .iter()
            .any(|quote| source.contains(&format!("{quote}{}{quote}", runner.package)))
    });
    let declared = ancestors(&test.path).find_map(|folder| {
        let manifest: Value = project.text(folder, "package.json").parse().ok()?;
        let candidates =
            || RUNNERS.iter().filter(|one| imported.is_none_or(|i| i.name == one.name));
        let script = manifest["scripts"]["test"].as_str().unwrap_or_default();
        let depends = |runner: &&Runner| {
            ["devDependencies", "dependencies"]
                .iter()
                .any(|table| !manifest[table][runner.package].is_null())
        };
        let runner = candidates().find(|runner| has_word(script, runner.scripted));
        Some((runner.or_else(|| candidates().find(depends))?, folder))
    });
    let (runner, folder) = declared.or_else(|| {
        Some((imported?, project.nearest(&test.path, &["package.json"]).unwrap_or_default()))
    })?;
    let launcher = match package_manager(&test.path, project) {
        _ if matches!(runner.name, "node" | "bun") => "",
        "pnpm" => "pnpm exec",
        "yarn" => "yarn",
        "bun" => "bunx",
        _ => "npx",
    };
    let selection = Selection::new(runner.name, folder, &format!("{launcher} {}", runner.start));
    let path = argument(&test.path, folder);
    let name = test.case.as_ref().map(|case| case.name.clone());
    // A full name starts with those of the suites around the test, so only its end is anchored.
    let pattern = Filter::Pattern { option: runner.option, start: "", end: "$" };
    Some(match (runner.name, name) {
        ("ava", name) => selection.target(path).named(Filter::Repeated(runner.option), name),
        // Node reads no option that follows a file.
        ("node", Some(name)) => {
            selection.argument(format!("{}=^{}$", runner.option, escaped(&name))).target(path)
        }
        // Jest takes a path for a regular expression unless it is told otherwise.
        ("jest", name) => selection.argument("--runTestsByPath").target(path).named(pattern, name),
        (_, name) => selection.target(path).named(pattern, name),
    })
}
