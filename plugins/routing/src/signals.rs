//! What speaks for and against a reading, and how much each sign weighs.
//!
//! `cargo run -p sleuth-routing --release --example fit` prints the weights.

use std::ops::{AddAssign, Index, IndexMut};

macro_rules! signals {
    ($($(#[$doc:meta])* $name:ident = $weight:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum Signal { $($(#[$doc])* $name,)* }

        pub const WEIGHTS: &[(Signal, f32)] = &[$((Signal::$name, $weight),)*];
    };
}

signals! {
    /// The logarithm of the classifier's chance for the need, with the values masked.
    Classifier = 0.48,
    /// The same for the question as it stands.
    ClassifierUnmasked = 0.33,
    /// How much commoner the question's words are in the need's examples than in others.
    Overlap = 0.78,
    /// The largest share of one example's telling words that the question has.
    NearestExample = 4.68,
    /// How many words the question opens with as some example does.
    Opening = 0.54,
    /// The words spelt out by an example that matches the whole question.
    WordForWord = -0.02,
    /// That example has no hole for prose.
    IsAnExample = 3.87,
    /// Words that no example of any need has.
    UnknownWords = -1.79,
    /// Words that only other needs' examples have.
    ForeignWords = -1.48,
    /// Words that could be said of any code, and that the need's examples lack.
    GeneralWords = -0.62,
    /// Unknown words matter less if a name shows what the question is about.
    UnknownBesideName = -0.03,
    ForeignBesideName = 0.53,
    /// Unknown or foreign words in a clause that only gives context.
    InContext = -0.24,
    /// Names, paths and periods that the call would leave out.
    UnusedValues = -0.75,
    UnusedInContext = -1.43,
    MissingValue = -3.68,
    /// Values whose spelling shows what they are.
    EvidentValues = 1.05,
    /// Plain words taken for the name of some code, since most words name something.
    PlainNames = -4.12,
    /// Those of them with a capital, or a noun such as "function" beside them.
    HintedNames = 4.31,
    /// A function's name taken for a file's, or the reverse.
    OtherShape = -1.05,
    /// A plain word that the repository has nothing for. The tool can still say so.
    AbsentName = -0.26,
    /// Few words name an author, a branch or a tag, so one that does is a strong sign.
    RareNames = -1.12,
    Topic = -0.75,
    TopicWords = -0.90,
    /// Names within a topic. Prose about a name is another question than one about the name.
    NamesInTopic = -2.92,
    UnquotedText = -3.76,
    /// Words taken to be mistyped. A short one is often another word.
    ShortTypos = -1.29,
    LongTypos = -0.62,
    Fallback = -1.80,
    FallbackWithName = -0.55,
    /// As `Opening`. The fallback's examples share little else.
    FallbackOpening = 1.57,
    /// The square root of the number of unknown words, which are what a search is about.
    FallbackTopics = 0.15,
    /// "It" or "the program" is the one that acts, as in "where does it retry".
    FallbackBehaviour = 0.37,
    /// The question is one capitalised word, and the reading does not take it for a name.
    LoneNameUnused = -3.10,
    /// The question has two names, and the reading takes both.
    TwoNames = 0.53,
    /// The question is a few keywords and no sentence.
    FallbackKeywords = 2.22,
    /// Unknown or foreign words among keywords, where every word counts.
    AmongKeywords = 0.53,
}

#[derive(Debug, Clone, Copy)]
pub struct Signals(pub [f32; WEIGHTS.len()]);

impl Signals {
    pub const NONE: Self = Self([0.0; WEIGHTS.len()]);

    pub fn with(mut self, signal: Signal, value: impl Into<f32>) -> Self {
        self[signal] += value.into();
        self
    }

    /// In natural logarithms of odds.
    pub fn score(&self) -> f32 {
        self.0.iter().zip(WEIGHTS).map(|(value, (_, weight))| value * weight).sum()
    }
}

impl Index<Signal> for Signals {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Signals {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.0[signal as usize]
    }
}

impl AddAssign for Signals {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(value, more)| *value += more);
    }
}
