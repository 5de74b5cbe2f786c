//! The typed holes of an example, and the arguments that they fill.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hole {
    Symbol,
    Path,
    Module,
    Author,
    Revision,
    Period,
    Number,
    Text,
    Topic,
    /// In arguments alone: the file that defines the symbol, if the user has said which.
    DefiningFile,
    /// In arguments alone: the whole question.
    Question,
}

/// A hole, and which of its kind it is, counted from 1.
pub type NumberedHole = (Hole, u8);

const NAMES: [(&str, Hole); 11] = [
    ("symbol", Hole::Symbol),
    ("path", Hole::Path),
    ("module", Hole::Module),
    ("author", Hole::Author),
    ("revision", Hole::Revision),
    ("period", Hole::Period),
    ("number", Hole::Number),
    ("text", Hole::Text),
    ("topic", Hole::Topic),
    ("defining-file", Hole::DefiningFile),
    ("question", Hole::Question),
];

impl Hole {
    /// Reads `{symbol}` or `{symbol2}`.
    pub fn in_braces(text: &str) -> Option<NumberedHole> {
        Self::named(text.strip_prefix('{')?.strip_suffix('}')?)
    }

    /// Reads an argument's value, such as `{symbol|path}`. `None` if it is a constant.
    pub fn alternatives(text: &str) -> Option<Vec<NumberedHole>> {
        text.strip_prefix('{')?.strip_suffix('}')?.split('|').map(Self::named).collect()
    }

    fn named(text: &str) -> Option<NumberedHole> {
        let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (_, hole) = NAMES.into_iter().find(|(known, _)| *known == name)?;
        Some((hole, text[name.len()..].parse().unwrap_or(1)))
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// Whether it takes any number of words.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Text | Self::Topic)
    }
}
