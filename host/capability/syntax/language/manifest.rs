//! A language's `language.toml`. `docs/languages.md` describes each key.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::capability::syntax::prepare::Preparation;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Manifest {
    pub(crate) name: String,
    pub(crate) family: Option<String>,
    /// The name of a built-in grammar, or the one under which `grammar.wasm` exports its own.
    pub(crate) grammar: String,
    /// The folder of a built-in language whose queries, rules and hints come before this one's.
    pub(crate) inherits: Option<String>,
    #[serde(default)]
    pub(crate) extensions: Vec<String>,
    #[serde(default)]
    pub(crate) file_names: Vec<String>,
    /// The programs that a first line starting with `#!` may name.
    #[serde(default)]
    pub(crate) shebangs: Vec<String>,
    /// Extensions that it takes from another language, when the text matches a pattern.
    #[serde(default)]
    pub(crate) claims: BTreeMap<String, String>,
    /// A pattern for text that has one of its extensions and is in another language.
    pub(crate) disclaims: Option<String>,
    pub(in crate::capability::syntax) prepare: Option<Preparation>,
    /// A pattern for the paths of files of tests.
    pub(crate) test_files: Option<String>,
    /// A pattern that every line which defines a name matches, once that name is replaced by `§`.
    pub(crate) defining_line: Option<String>,
    /// What stands between the parts of an imported path.
    pub(crate) separator: Option<String>,
    /// The visibility of a definition that states none, where no query says otherwise.
    #[serde(default)]
    pub(crate) visibility: Visibility,
    /// The name of the parameter of a lambda that declares none.
    pub(crate) implicit_parameter: Option<String>,
    /// The methods in which assigning to a member defines it.
    pub(crate) initializers: Option<String>,
    /// Words that are no references, in text that the grammar leaves unparsed.
    #[serde(default)]
    pub(crate) keywords: String,
    /// Handed to plugins as it is.
    #[serde(default)]
    pub(crate) rules: BTreeMap<String, String>,
}

/// How far a definition can be seen, by its own modifiers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Visibility {
    Exported,
    /// Between the two, like `pub(crate)`, or not to be told from this file.
    #[default]
    Internal,
    Private,
    /// Exported if its name starts with a capital, and otherwise private.
    ByCase,
    /// Private if its name starts with `_`, and otherwise exported.
    ByUnderscore,
}

impl Visibility {
    /// One of the first three, for a definition of this name.
    pub(crate) fn of(self, name: &str) -> Self {
        let is_magic = name.starts_with("__") && name.ends_with("__");
        match self {
            Self::ByCase if name.starts_with(char::is_uppercase) => Self::Exported,
            Self::ByUnderscore if is_magic || !name.starts_with('_') => Self::Exported,
            Self::ByCase | Self::ByUnderscore => Self::Private,
            stated => stated,
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "exported" => Some(Self::Exported),
            "internal" => Some(Self::Internal),
            "private" => Some(Self::Private),
            _ => None,
        }
    }
}

impl Manifest {
    /// Takes what it leaves unsaid about its syntax from the language that it inherits.
    pub(super) fn inherit(&mut self, parent: &Self) {
        for (own, inherited) in [
            (&mut self.family, &Some(parent.family().to_owned())),
            (&mut self.test_files, &parent.test_files),
            (&mut self.defining_line, &parent.defining_line),
            (&mut self.separator, &parent.separator),
            (&mut self.initializers, &parent.initializers),
        ] {
            *own = own.take().or_else(|| inherited.clone());
        }
        if self.visibility == Visibility::default() {
            self.visibility = parent.visibility;
        }
        self.keywords = format!("{} {}", self.keywords, parent.keywords);
        for (key, value) in &parent.rules {
            self.rules.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }

    pub(crate) fn family(&self) -> &str {
        self.family.as_ref().unwrap_or(&self.name)
    }
}
