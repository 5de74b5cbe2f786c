//! `users-by-folder`: a tool built on `uses`, which counts a name's uses in each top folder.

use std::collections::BTreeMap;

use sleuth_sdk::{Citation, Descriptor, Examples, Report, Result, Tool, json, tools};

struct UsersByFolder;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Arguments {
    /// A function, type or constant.
    name: String,
}

impl Tool for UsersByFolder {
    type Arguments = Arguments;

    fn descriptor() -> Descriptor {
        let ask = [
            "which folders use {symbol}",
            "count the uses of {symbol} by folder",
            "uses of {symbol} per directory",
            "which teams' folders rely on {symbol}",
        ];
        Descriptor::new("users-by-folder", "Counts the uses of a name in each top folder.")
            .version(env!("CARGO_PKG_VERSION"))
            .examples(Examples::new(&ask).argument("name", "{symbol}"))
            // `uses` can do only what this tool may do.
            .request("files")
            .request("search")
            .request("syntax")
    }

    fn run(Arguments { name }: Arguments) -> Result<Report> {
        let found = tools::call_role("find-uses", json!({ "name": name }))?;
        let is_resolved = |result: &&Citation| result.data.get("resolved") == Some(&json!(true));
        let mut by_folder: BTreeMap<&str, Vec<&Citation>> = BTreeMap::new();
        for result in found.results.iter().filter(is_resolved) {
            let path = result.path.as_deref().unwrap_or_default();
            let folder = path.split_once('/').map_or(".", |(folder, _)| folder);
            by_folder.entry(folder).or_default().push(result);
        }
        if by_folder.is_empty() {
            return Ok(found);
        }
        let first_use = |(folder, uses): (&&str, &Vec<&Citation>)| {
            uses[0].clone().note(format!("{} in {folder}/", uses.len()))
        };
        let summary = format!("Folders that use `{name}`: {}", by_folder.len());
        Ok(Report::new(summary).results(by_folder.iter().map(first_use)))
    }
}

sleuth_sdk::tool!(UsersByFolder);
