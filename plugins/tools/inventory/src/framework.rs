//! The frameworks that are read, as the files in `frameworks/` describe them.
//!
//! `docs/onboarding.md` explains the format.

use std::collections::BTreeMap;

use serde::Deserialize;
use sleuth_sdk::Result;

use crate::source::Shape;

macro_rules! family {
    ($file:literal: $($language:literal => [$($query:literal),+]),+) => {
        (
            include_str!(concat!("../frameworks/", $file, ".toml")),
            &[$(($language, concat!($(include_str!(concat!("../queries/", $query, ".scm"))),+))),+],
        )
    };
}

/// A language's name, and its query.
pub type Queries = &'static [(&'static str, &'static str)];

const FAMILIES: &[(&str, Queries)] = &[
    family!("python": "python" => ["python"]),
    family!("javascript":
        "javascript" => ["javascript"],
        "typescript" => ["javascript", "typescript"],
        "vue" => ["javascript", "typescript"],
        "svelte" => ["javascript", "typescript"]),
    family!("go": "go" => ["go"]),
    family!("rust": "rust" => ["rust"]),
    family!("java": "java" => ["java"], "kotlin" => ["kotlin"]),
    family!("csharp": "c#" => ["csharp"]),
    family!("ruby": "ruby" => ["ruby"]),
    family!("php": "php" => ["php"]),
    family!("c": "c" => ["c"], "c++" => ["c", "cpp"]),
];

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Inventory {
    #[default]
    Environment,
    Routes,
    Flags,
    Todos,
}

/// The frameworks of languages that can call each other.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Family {
    pub globs: Vec<String>,
    /// More files that can show a framework to be in use.
    #[serde(rename = "also-imported-in")]
    pub also_imported_in: Vec<String>,
    #[serde(rename = "framework")]
    pub frameworks: Vec<Framework>,
    /// Frameworks that have no rules, each with a text that shows it to be in use.
    pub unknown: BTreeMap<Inventory, BTreeMap<String, String>>,
    /// Words that `{name}` stands for in a rule's `call`.
    lists: BTreeMap<String, String>,
    #[serde(skip)]
    pub queries: Queries,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Framework {
    pub name: String,
    pub inventory: Inventory,
    /// It is in use if a file holds one of these texts, or if there are none. `'` is either quote.
    pub imports: Vec<String>,
    /// Only files that match this regular expression are parsed.
    pub prefilter: String,
    /// In place of the family's.
    pub globs: Vec<String>,
    /// The first that fits a call applies.
    pub rules: Vec<Rule>,
    /// Each field of a class with this base is a variable.
    pub settings_class: String,
    /// The keys of field tags that name a variable.
    pub tags: String,
    /// What stands before a long flag, if not `--`.
    pub dashes: Option<String>,
    /// How the names and types of routers end. If given, a call on anything else is a route only
    /// if its path starts with `/`.
    pub receivers: String,
    /// A call on anything else is never a route.
    pub needs_receiver: bool,
    /// Functions take a router as an argument.
    pub passes_routers: bool,
    /// A method returns the router, so that its result holds the receiver's routes.
    pub is_builder: bool,
    /// No `/` is put between a prefix and a path.
    pub concatenates: bool,
    pub trims_slash: bool,
    /// What every path ends in, and so is left out.
    pub format_suffix: String,
    /// The routes of a resource: an action, its methods and its path, where `@` is the member.
    pub actions: Vec<String>,
    pub action_separator: String,
    /// The prefix of a file that nothing mounts, by how its path ends.
    pub file_prefixes: BTreeMap<String, String>,
    /// The npm package beside whose manifest `pages` are sought.
    pub dependency: String,
    pub pages: Vec<Pages>,
}

/// Files whose place is their route.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pages {
    pub folder: String,
    /// The stem of each such file. Without it, every file is one and its stem ends the path.
    pub file: Option<String>,
    pub prefix: String,
    /// Without it, the file exports a function for each method.
    pub method: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Variable,
    Route,
    /// Makes a router, which may have a prefix and a parent.
    Router,
    /// Puts the routes of its target under a prefix.
    Mount,
    /// Mounts each file in a folder under the folder's own path.
    Folder,
    /// Stands for the framework's `actions`.
    Resources,
    Flag,
    Command,
    /// Each variant of the enum below it is a command.
    Variants,
    /// Hides from the help a flag that the same file declares.
    Hides,
    /// Adds to an entry that another rule finds.
    Detail,
    /// Declares entries that cannot be listed.
    Unseen,
}

/// Lists of words are separated by spaces.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rule {
    pub kind: Kind,

    // Which calls it fits.
    pub call: String,
    pub decorator: String,
    /// How the receiver may end. `-` is no receiver.
    pub on: String,
    pub except_on: String,
    /// The first name in the receiver.
    pub root: String,
    /// One of these calls stands earlier in its chain.
    pub after: String,
    /// It stands in the arguments of one of these calls.
    pub inside: String,
    /// Its arguments hold one of these texts.
    pub holds: String,
    pub arity: usize,
    pub most_arguments: Option<usize>,
    /// Its first argument is no string.
    pub lacks_path: bool,
    /// What a decorator stands on.
    pub subject: Option<Shape>,
    /// No decorator of these names has the same subject.
    pub except_beside: String,
    /// The class around it does not start with this word.
    pub except_in: String,

    // Selectors, which say where in the call each part is.
    pub name: String,
    pub default: String,
    pub help: String,
    pub long: String,
    pub short: String,
    pub alias: String,
    /// What the program calls a flag's value.
    pub value: String,
    pub path: String,
    pub method: String,
    pub handler: String,
    pub target: String,
    pub parent: String,
    pub module: String,
    pub level: String,

    pub note: String,
    pub upper_case: bool,
    /// Texts that hide a flag from the help, without their spaces.
    pub hidden: String,
    /// A text that gives a flag a `--no-` form.
    pub negated: String,
    pub suffix: String,
    /// The mount's prefix takes the place of the router's own.
    pub replaces: bool,
    /// The router serves nothing until it is mounted.
    pub needs_mount: bool,
    /// The mount's prefix is the whole path so far.
    pub is_absolute: bool,
    /// A path that starts with `/` or `~/` takes no prefix.
    pub slash_is_root: bool,
    /// Without any path or prefix, a convention decides the route.
    pub needs_path: bool,
    /// It is a route only within a resource.
    pub needs_resource: bool,
    /// A member of a resource, and a member as the parent of others. `%` is the singular name,
    /// and `@` the parameter's, which the selector `name` gives.
    pub parameter: String,
    pub nested: String,
    /// The attributes of the handler's class that rename the parameter.
    pub parameter_attributes: String,
    pub omits: String,
}

/// Every family, with its frameworks for one inventory.
pub fn families(inventory: Inventory) -> Result<Vec<Family>> {
    let read = |&(text, queries): &(&str, Queries)| {
        let mut family = Family { queries, ..toml::from_str(text)? };
        family.frameworks.retain(|framework| framework.inventory == inventory);
        for rule in family.frameworks.iter_mut().flat_map(|framework| &mut framework.rules) {
            rule.call = expanded(&rule.call, &family.lists);
        }
        Ok(family)
    };
    FAMILIES.iter().map(read).collect()
}

fn expanded(names: &str, lists: &BTreeMap<String, String>) -> String {
    let expand = |name: &str| match name.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((list, suffix)) => {
            let words = lists.get(list).into_iter().flat_map(|words| words.split_whitespace());
            words.map(|word| format!("{word}{suffix}")).collect()
        }
        None => vec![name.to_owned()],
    };
    names.split_whitespace().flat_map(expand).collect::<Vec<_>>().join(" ")
}
