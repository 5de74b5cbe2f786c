//! The capture names: the one vocabulary between a language's queries and the extractor.
//! `docs/languages.md` says what each means.

/// What stands before the first dot of a capture's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    // Subjects: a match says something about the one node that it captures as one of these.
    Definition,
    Declarator,
    Scope,
    Import,
    Export,
    Binding,
    Term,
    // Links, which give the subject a part or a trait.
    Name,
    Qualifier,
    Base,
    Owner,
    Span,
    Module,
    Path,
    Alias,
    Pattern,
    Field,
    Type,
    Value,
    Receiver,
    Callee,
    Argument,
    Parameter,
    Inner,
    Part,
    Is,
    Members,
    // Marks, which stand alone.
    Reference,
    As,
    Text,
    Ignore,
    Decorator,
    Section,
    Package,
    Returned,
    Embedded,
}

const LABELS: &[(&str, Label)] = &[
    ("definition", Label::Definition),
    ("declarator", Label::Declarator),
    ("scope", Label::Scope),
    ("import", Label::Import),
    ("export", Label::Export),
    ("binding", Label::Binding),
    ("term", Label::Term),
    ("name", Label::Name),
    ("qualifier", Label::Qualifier),
    ("base", Label::Base),
    ("owner", Label::Owner),
    ("span", Label::Span),
    ("module", Label::Module),
    ("path", Label::Path),
    ("alias", Label::Alias),
    ("pattern", Label::Pattern),
    ("field", Label::Field),
    ("type", Label::Type),
    ("value", Label::Value),
    ("receiver", Label::Receiver),
    ("callee", Label::Callee),
    ("argument", Label::Argument),
    ("parameter", Label::Parameter),
    ("inner", Label::Inner),
    ("part", Label::Part),
    ("is", Label::Is),
    ("members", Label::Members),
    ("reference", Label::Reference),
    ("as", Label::As),
    ("text", Label::Text),
    ("ignore", Label::Ignore),
    ("decorator", Label::Decorator),
    ("section", Label::Section),
    ("package", Label::Package),
    ("returned", Label::Returned),
    ("embedded", Label::Embedded),
];

impl Label {
    pub(super) fn is_subject(self) -> bool {
        self as u8 <= Self::Term as u8
    }

    pub(super) fn is_link(self) -> bool {
        !self.is_subject() && self as u8 <= Self::Members as u8
    }

    /// A plain `@definition` or `@term` adds to one that another pattern makes.
    pub(super) fn only_adds(self, detail: &str) -> bool {
        matches!(self, Self::Definition | Self::Term) && detail.is_empty()
    }

    pub(super) fn bit(self) -> u64 {
        1 << self as u8
    }
}

pub(super) struct Capture {
    pub(super) name: String,
    /// `None` for one that starts with `_`, which only predicates use.
    pub(super) label: Option<Label>,
}

impl Capture {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        let head = name.split('.').next().unwrap_or_default();
        let label = LABELS.iter().find(|(known, _)| *known == head).map(|&(_, label)| label);
        if label.is_none() && !name.starts_with('_') {
            return Err(format!("`@{name}` means nothing; start it with `_` if that is meant"));
        }
        Ok(Self { name: name.to_owned(), label })
    }

    /// What follows the first dot: `class` in `definition.class`.
    pub(super) fn detail(&self) -> &str {
        self.name.split_once('.').map_or("", |(_, detail)| detail)
    }
}
