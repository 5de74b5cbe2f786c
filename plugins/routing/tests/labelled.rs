//! The labelled questions and the built-ins' examples, which the test and the fit share.

use std::fs;
use std::path::Path;

use sleuth_routing::{Facts, Reading, Router};
use sleuth_sdk::{Descriptor, Map, Value, json};

/// Each built-in with its examples, read from source so that no component need be built first.
pub fn tools() -> Vec<Descriptor> {
    let sorted = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    };
    let describe = |folder: std::path::PathBuf| {
        let files =
            sorted(&folder.join("examples")).into_iter().chain([folder.join("examples.json")]);
        let tool = Descriptor::new(folder.file_name().unwrap().to_str().unwrap(), "");
        files.flat_map(fs::read_to_string).fold(tool, |tool, json| tool.examples_from_json(&json))
    };
    let plugins = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    ["tools", "planners"]
        .iter()
        .flat_map(|kind| sorted(&plugins.join(kind)))
        .map(describe)
        .collect()
}

/// Each question, after the needs that answer it.
pub fn questions() -> Vec<(&'static str, &'static str)> {
    let (mut label, mut all) = ("", Vec::new());
    for line in
        include_str!("questions.txt").lines().filter(|it| !it.is_empty() && !it.starts_with("# "))
    {
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(heading) => label = heading,
            None => all.push((label, line)),
        }
    }
    all
}

/// Reads a question as the planner would in a repository that has the names in `names.json`.
pub fn read<'a>(router: &Router<'a>, question: &str) -> Vec<Reading<'a>> {
    let readings = router.read(question, &Facts::default());
    let look_up = sleuth_routing::look_up(&readings);
    if look_up.is_empty() {
        return readings;
    }
    let names: Value = serde_json::from_str(include_str!("names.json")).unwrap();
    let found = |(kind, words): (&str, Vec<String>)| {
        let known =
            words.into_iter().filter(|word| names[kind].as_array().unwrap().contains(&json!(word)));
        (
            kind.to_owned(),
            known.map(|word| (word.clone(), json!([word]))).collect::<Map<_, _>>().into(),
        )
    };
    router.read(question, &Facts::new(look_up.into_iter().map(found).collect()))
}

/// A need is known by its tool and the argument that tells it from the tool's other needs.
pub fn need(reading: &Reading<'_>) -> String {
    let arguments = &reading.arguments;
    let by_value = ["operation", "topic", "category", "kind", "report"]
        .iter()
        .find_map(|key| arguments.get(*key)?.as_str());
    let by_key =
        ["subtypes", "tests", "imports"].into_iter().find(|key| arguments.contains_key(*key));
    match (reading.tool.name.as_str(), by_value.or(by_key)) {
        _ if reading.missing.is_some() => "nothing".to_owned(),
        ("adaptive", _) => arguments["need"].as_str().unwrap().to_owned(),
        (tool, Some(variant)) => format!("{tool} {variant}"),
        ("symbols", None) => {
            format!("symbols {}", if arguments.contains_key("name") { "name" } else { "path" })
        }
        (tool, None) => tool.to_owned(),
    }
}

pub fn is_right(label: &str, reading: &Reading<'_>) -> bool {
    label.split(" or ").any(|right| right == need(reading))
}
