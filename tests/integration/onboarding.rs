//! A newcomer's questions, on the small repositories in `tests/onboarding`.
//!
//! Each file there holds sources after `--- PATH`, and then questions after `=== `. A question is
//! plain words, or a tool's name and its arguments. The answer must have each line below it, whatever
//! its spacing, and must lack the text of each line that starts with `! `.

use std::fs;

use crate::environment::{Environment, checkout};

fn check(name: &str, prepare: impl Fn(&str) -> String) {
    let text = fs::read_to_string(checkout().join(format!("tests/onboarding/{name}.txt"))).unwrap();
    let text = format!("\n{}", text.replace("\r\n", "\n"));
    let mut sections = text.split("\n=== ");
    let environment = Environment::new();
    for file in sections.next().unwrap().split("\n--- ").skip(1) {
        let (path, content) = file.split_once('\n').unwrap();
        environment.write(path, prepare(&format!("{content}\n")));
    }
    environment.git(&["init", "--quiet"]);
    environment.git(&["add", "--all"]);
    environment.git(&["commit", "--quiet", "--message=Start", "--date=2020-01-02T12:00:00Z"]);
    for section in sections {
        let (question, expected) = section.split_once('\n').unwrap();
        let run = match question.split_once(" {") {
            Some((tool, _)) => environment.run(&["tool", tool, &question[tool.len()..]]),
            None => environment.run(&["ask", question]),
        };
        let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = run.stdout.lines().map(spaced).collect();
        assert!(!run.stdout.contains("(unverified)"), "{question}\n{run:?}");
        for line in expected.lines() {
            let holds = match line.strip_prefix("! ") {
                Some(unwanted) => !run.stdout.contains(unwanted),
                None => lines.iter().any(|own| own == line),
            };
            assert!(holds, "{question}\nexpected: {line}\n{}{}", run.stdout, run.stderr);
        }
    }
}

#[test]
fn a_workspace_is_described_and_its_commands_are_given() {
    check("workspace", str::to_owned);
}

#[test]
fn a_package_of_another_ecosystem_is_no_dependency_of_the_same_name() {
    check("two-ecosystems", str::to_owned);
}

#[test]
fn routes_have_their_full_paths_in_every_framework() {
    for language in ["python", "javascript", "go", "rust", "others"] {
        check(&format!("routes-{language}"), str::to_owned);
    }
}

#[test]
fn variables_flags_and_todos_are_listed() {
    for name in ["environment", "flags", "todos"] {
        check(name, str::to_owned);
    }
}

#[test]
fn files_saved_on_windows_give_the_same_answers() {
    for name in ["workspace", "routes-others", "flags", "todos"] {
        check(name, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
}
