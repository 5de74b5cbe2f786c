//! What a package's manifest says of the package itself, and on which line.

use serde_json::Value;

use crate::paths;

/// The tables of a TOML or INI manifest that describe its own package.
const OWN_TABLES: &[&str] =
    &["[package]", "[workspace.package]", "[project]", "[tool.poetry]", "[metadata]"];

/// The text given for `key`, such as `name`, and the number of its line.
pub fn field(path: &str, text: &str, key: &str) -> Option<(String, u32)> {
    let mut lines = (1..).zip(text.lines());
    if paths::extension(path) == "json" {
        // An author and a licence can have a `name` too, so only a parser can tell which is meant.
        let manifest: Value = serde_json::from_str(text).ok()?;
        let value = manifest[key].as_str()?;
        let line = lines.find(|(_, line)| line.contains(key) && line.contains(value));
        return Some((value.to_owned(), line.map_or(1, |(number, _)| number)));
    }
    let mut is_own = true;
    while let Some((number, line)) = lines.next() {
        if line.starts_with('[') {
            is_own = OWN_TABLES.iter().any(|table| line.starts_with(table));
        }
        let Some((_, value)) = entry(line).filter(|&(name, _)| is_own && name == key) else {
            continue;
        };
        let value = match value.strip_prefix("\"\"\"") {
            Some(first) => {
                let rest = lines.map(|(_, line)| line).take(20);
                let whole = [first].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
                whole.split('"').next()?.split_whitespace().collect::<Vec<_>>().join(" ")
            }
            None => {
                let quote = value.chars().next().filter(|first| matches!(first, '"' | '\''))?;
                value.split(quote).nth(1)?.to_owned()
            }
        };
        return Some((value, number));
    }
    None
}

/// The key and the value of a line in TOML, JSON and their like.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().trim_end_matches(',');
    let (key, value) = match line.strip_prefix('"') {
        Some(quoted) => quoted.split_once("\":").or_else(|| quoted.split_once("\" ="))?,
        None => line.split_once(['=', ':'])?,
    };
    Some((key.trim(), value.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_packages_own_fields_count() {
        for (path, text, expected) in [
            (
                "package.json",
                "{\"author\": {\n\"name\": \"Ada\"},\n\"name\": \"shop\"}",
                ("shop", 3),
            ),
            (
                "Cargo.toml",
                "[[bin]]\nname = \"cli\"\n[package]\nname = \"shop\" # ours",
                ("shop", 4),
            ),
            (
                "Cargo.toml",
                "[package]\nname = \"\"\"\nA long\nname\n\"\"\"\nx = \"y\"",
                ("A long name", 2),
            ),
            ("setup.py", "setup(\n    name='shop',\n)", ("shop", 2)),
        ] {
            assert_eq!(field(path, text, "name"), Some((expected.0.to_owned(), expected.1)));
        }
    }
}
