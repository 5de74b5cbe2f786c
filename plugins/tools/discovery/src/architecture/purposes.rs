//! What a folder or a file is for, in the project's own words.

use sleuth_manifests::Fact;
use sleuth_paths::joined;
use sleuth_paths::{self as paths, Role};
use sleuth_text::prose::first_sentence;
use sleuth_text::scan::is_among;
use sleuth_text::words;

use super::parts::Part;
use crate::markup::plain;
use crate::readme;
use crate::survey::{self, Survey};

/// What shows a comment to be a licence or a tool's directive.
const BOILERPLATE: [&str; 12] = [
    "copyright",
    "license",
    "licence",
    "spdx",
    "all rights",
    "eslint",
    "@ts-",
    "generated",
    "coding:",
    "(c)",
    "go:build",
    "noqa",
];

/// The project's own account of its architecture.
pub fn document(survey: &Survey) -> Option<&str> {
    let names = ["architecture", "internals", "design", "codemap"];
    let rank = |path: &str| {
        let stem = paths::stem(path).to_lowercase();
        let name = if is_among(&stem, "readme index") {
            paths::name(paths::folder(path)).to_lowercase()
        } else {
            stem.clone()
        };
        // A folder named `internals` as often describes the community.
        let is_known = |known: &&str| {
            *known == name && (name == stem || name == "architecture")
                || *known == "architecture" && name.ends_with(known)
        };
        names.iter().position(is_known)
    };
    let documents = survey
        .here()
        .iter()
        .filter(|path| matches!(paths::extension(path), "md" | "rst" | "adoc" | "txt" | "mdx"));
    let near = documents.filter(|path| paths::depth(paths::relative(path, &survey.folder)) <= 3);
    let found = near.filter_map(|path| Some((rank(path)?, paths::depth(path), path.as_str())));
    // Deeper down, a document of that name describes one component.
    let is_general = |path: &str| {
        let top = paths::relative(path, &survey.folder)
            .split_once('/')
            .map(|(top, _)| top.to_lowercase());
        survey.role(path) == Role::Documentation
            && top.is_none_or(|it| is_among(&it, "doc docs documentation .github contributing"))
    };
    found.filter(|(.., path)| is_general(path)).min().map(|(.., path)| path)
}

pub fn describe(survey: &Survey, parts: &mut [Part]) {
    let guides = survey.shallowest(|path| paths::stem(path).eq_ignore_ascii_case("contributing"));
    let documents =
        [document(survey), readme::path(survey, &survey.folder), guides.first().copied()];
    let documents: Vec<_> =
        documents.into_iter().flatten().map(|path| (path, survey::lines(path))).collect();
    let names: Vec<_> = parts.iter().map(|part| paths::name(&part.path).to_owned()).collect();
    for part in parts {
        let own = match part.label.strip_prefix(&part.path) {
            Some("") => header(&part.path),
            Some("/") => part
                .package
                .and_then(|it| it.description.clone())
                .or_else(|| purpose(survey, &part.path)),
            _ => from_code(survey, &part.path).filter(|fact| fact.text.starts_with("Package ")),
        };
        let is_only = names.iter().filter(|it| *it == paths::name(&part.path)).count() == 1;
        let listed =
            || documents.iter().find_map(|(path, lines)| listed(part, is_only, path, lines));
        part.purpose = own.or_else(listed);
    }
}

/// From the folder's README, or the comment that opens its main file.
pub fn purpose(survey: &Survey, folder: &str) -> Option<Fact> {
    let from_readme = || readme::purpose(readme::path(survey, folder)?, Some(paths::name(folder)));
    from_code(survey, folder).or_else(from_readme)
}

fn from_code(survey: &Survey, folder: &str) -> Option<Fact> {
    let names = [
        "mod.rs",
        "src/lib.rs",
        "src/main.rs",
        "lib.rs",
        "main.rs",
        "__init__.py",
        "doc.go",
        "package-info.java",
        "index.ts",
        "index.js",
    ];
    let go = survey
        .directly_in(folder)
        .filter(|it| it.ends_with(".go") && !it.ends_with("_test.go"))
        .take(30)
        .map(str::to_owned);
    let files =
        names.iter().map(|name| joined(folder, name)).chain([format!("{folder}.rs")]).chain(go);
    files.filter(|path| survey.has(path)).find_map(|path| header(&path))
}

fn header(path: &str) -> Option<Fact> {
    let (line, text) = opening_comment(&survey::text(path), paths::extension(path))?;
    Some(Fact::new(text, path, line))
}

/// The first sentence of the comment that describes a whole file, and its line.
fn opening_comment(text: &str, extension: &str) -> Option<(u32, String)> {
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).take(120).collect();
    let mut at = 0;
    while let Some(&(number, line)) = lines.get(at) {
        let rest = &lines[at..];
        let until = |mark: &str, from: usize| {
            rest.iter()
                .enumerate()
                .position(|(own, it)| {
                    it.1.get(if own == 0 { from } else { 0 }..).is_some_and(|it| it.contains(mark))
                })
                .map_or(rest.len(), |it| it + 1)
        };
        let while_marked = |mark: &str| rest.iter().take_while(|it| it.1.starts_with(mark)).count();
        let length = match line {
            _ if line.is_empty() || line.starts_with("#!") || line == "<?php" => 1,
            _ if line.trim_start_matches('r').starts_with("\"\"\"") => until("\"\"\"", 3),
            _ if line.starts_with("/*") => until("*/", 2),
            _ if line.starts_with("//") => while_marked("//"),
            _ if line.starts_with("# ") || line == "#" => while_marked("#"),
            _ => return None,
        };
        let next = rest.get(length).map_or("", |it| it.1);
        let is_of_file = match extension {
            "rs" => line.starts_with("//!") || line.starts_with("/*!"),
            "py" => line.contains("\"\"\""),
            "go" | "java" => next.starts_with("package "),
            // Directly above code, a comment describes that code.
            _ => next.is_empty() && !line.is_empty() && !line.starts_with("#!") && line != "<?php",
        };
        let bare = rest[..length]
            .iter()
            .map(|it| it.1.trim_start_matches("r\"").trim_matches(['/', '*', '!', '"', ' ']));
        let is_title = |line: &&str| {
            line.starts_with('#') && extension == "rs"
                || !line.contains(' ')
                || line.starts_with("[!")
        };
        let paragraph: Vec<_> = bare
            .skip_while(is_title)
            .map(|it| it.trim_start_matches("# "))
            .take_while(|it| it.contains(char::is_alphabetic))
            .collect();
        let sentence = first_sentence(&plain(&paragraph.join(" ")).text);
        let is_prose = sentence.split(' ').count() >= 3
            && !sentence.starts_with(['@', '<', '$'])
            && !sentence.starts_with("TODO");
        if is_of_file
            && is_prose
            && !BOILERPLATE.iter().any(|it| paragraph.join(" ").to_lowercase().contains(it))
        {
            return Some((number, sentence));
        }
        at += length;
    }
    None
}

/// A row of a table or an item of a list that starts with the part's name and goes on to describe it.
fn listed(part: &Part, is_only: bool, path: &str, lines: &[(u32, String)]) -> Option<Fact> {
    lines.iter().find_map(|(number, line)| {
        let text = plain(line.trim().strip_prefix(['|', '-', '*'])?).text;
        let (name, rest) = text.split_once([' ', ':', '|'])?;
        let is_code = name.starts_with('`') || name.contains('/');
        let name = name.trim_matches('`').trim_start_matches("./").trim_matches('/');
        let is_named = name == part.path
            || is_only
                && (name == paths::name(&part.path)
                    || part.package.is_some_and(|it| it.name == name));
        let is_set_off = rest.trim_start().starts_with(['|', '-', '—', '–'])
            || text.contains("`:")
            || text.contains("/:");
        let about = rest.trim_start_matches([' ', '|', '-', ':', '—', '–']).split(" |").next()?;
        (is_code && is_named && is_set_off && words::identifiers(about).count() >= 2)
            .then(|| Fact::new(first_sentence(about), path, *number))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_comment_on_the_whole_file_counts() {
        for (extension, text, expected) in [
            (
                "rs",
                "// Copyright Acme Ltd\n\n//! Keeps the books. Well.\n",
                Some("Keeps the books."),
            ),
            (
                "py",
                "# coding: utf-8\n\"\"\"\nshop.books\n~~~~~\n\nKeeps the books.\n\"\"\"",
                Some("Keeps the books."),
            ),
            (
                "go",
                "// Copyright Acme Ltd\n\n// Package books keeps them.\npackage books",
                Some("Package books keeps them."),
            ),
            ("ts", "/** Adds two numbers up. */\nexport function add() {}", None),
        ] {
            assert_eq!(
                super::opening_comment(text, extension).map(|it| it.1).as_deref(),
                expected,
                "{text}"
            );
        }
    }
}
