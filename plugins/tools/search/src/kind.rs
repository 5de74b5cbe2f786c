//! The kind of file that a question is after.

use sleuth_paths::Role;

#[derive(Clone, Copy, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Source,
    Tests,
    Docs,
    Config,
    Examples,
    SourceOrConfig,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Source => "code",
            Self::Tests => "test",
            Self::Docs => "documentation",
            Self::Config => "configuration",
            Self::Examples => "example",
            Self::SourceOrConfig => "code or configuration",
        }
    }

    pub fn takes(self, role: Role) -> bool {
        match self {
            Self::Source => role == Role::Source,
            Self::Tests => role == Role::Test,
            Self::Docs => role == Role::Documentation,
            Self::Config => role == Role::Configuration,
            Self::Examples => role == Role::Example,
            Self::SourceOrConfig => matches!(role, Role::Source | Role::Configuration),
        }
    }
}
