//! What differs between two versions of a plugin, as far as their descriptors say.

use serde_json::Value;

use crate::sandbox::Manifest;

/// A line for each difference.
pub(super) fn between(old: &Manifest, new: &Manifest) -> Vec<String> {
    let mut lines = Vec::new();
    let version = |it: &Manifest| it.descriptor.version().unwrap_or("none").to_owned();
    let digest = |it: &Manifest| format!("{:.12}", it.digest);
    let examples = |it: &Manifest| {
        let needs = it.descriptor.examples().unwrap_or_default();
        let examples: usize = needs.iter().map(|need| need.ask.len()).sum();
        (examples + it.descriptor.wordings().len()).to_string()
    };
    for (what, before, after) in [
        ("version", version(old), version(new)),
        ("sha256", digest(old), digest(new)),
        ("sample questions", examples(old), examples(new)),
    ] {
        if before != after {
            lines.push(format!("{what}: {before} → {after}"));
        }
    }
    if old.descriptor.purpose != new.descriptor.purpose {
        lines.push(format!("purpose: {:.600}", new.descriptor.purpose));
    }
    for ((what, before), (_, after)) in named_parts(old).into_iter().zip(named_parts(new)) {
        let find = |parts: &[Part<'_>], name: &str| parts.iter().position(|part| part.name == name);
        let mut differences = Vec::new();
        for Part { name, schema } in &after {
            match find(&before, name) {
                None => differences.push(format!("adds `{name}`")),
                Some(at) if before[at].schema != *schema => {
                    differences.push(format!("changes `{name}`"))
                }
                Some(_) => {}
            }
        }
        let dropped = before.iter().filter(|part| find(&after, part.name).is_none());
        differences.extend(dropped.map(|part| format!("drops `{}`", part.name)));
        if !differences.is_empty() {
            lines.push(format!("{what}: {}", differences.join(", ")));
        }
    }
    lines
}

struct Part<'a> {
    name: &'a str,
    schema: Option<&'a Value>,
}

fn named_parts(
    Manifest { capabilities, descriptor, .. }: &Manifest,
) -> [(&'static str, Vec<Part<'_>>); 4] {
    fn with_schema<'a>((name, schema): (&'a String, &'a Value)) -> Part<'a> {
        Part { name, schema: Some(schema) }
    }
    let bare = |name| Part { name, schema: None };
    [
        ("capabilities", capabilities.iter().map(String::as_str).map(bare).collect()),
        ("roles", descriptor.roles().into_iter().map(bare).collect()),
        ("arguments", descriptor.arguments().map(with_schema).collect()),
        ("settings", descriptor.settings().map(with_schema).collect()),
    ]
}
