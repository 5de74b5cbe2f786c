//! What speaks for and against a reading, and how much each sign weighs.
//!
//! `cargo run -p sleuth-routing --release --example fit` rewrites the weights.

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
    Classifier = 0.36,
    /// The same for the question as it stands.
    ClassifierUnmasked = 0.46,
    /// How much commoner the question's words are in the need's examples than in others.
    Overlap = 0.68,
    /// The largest share of one example's telling words that the question has.
    NearestExample = 9.45,
    /// How many words the question opens with as some example does.
    Opening = 0.30,
    /// The question opens with "how", and not as any example does. It then asks about behaviour.
    AsksHow = -3.46,
    /// The words spelt out by an example that matches the whole question.
    WordForWord = -0.07,
    /// That example has a hole for a topic.
    ExampleWithTopic = 2.10,
    /// It has a hole for a name, which a plain word fills.
    ExampleWithPlainName = 2.23,
    /// It has neither.
    IsAnExample = 1.05,
    /// Words that no example of any need has.
    UnknownWords = -1.94,
    /// Words that only other needs' examples have.
    ForeignWords = -2.10,
    /// Words that could be said of any code, and that the need's examples lack.
    GeneralWords = -1.67,
    /// Unknown words matter less if a name shows what the question is about.
    UnknownBesideName = -0.30,
    ForeignBesideName = 0.55,
    /// Unknown or foreign words in a clause that only gives context.
    InContext = -0.42,
    /// Names, paths and periods that the call would leave out.
    UnusedValues = -1.18,
    UnusedInContext = -1.52,
    MissingValue = -1.88,
    /// Values whose spelling shows what they are.
    EvidentValues = 1.68,
    /// Plain words taken for the name of some code, since most words name something.
    PlainNames = -3.10,
    /// Those of them with a capital, or a noun such as "function" beside them.
    HintedNames = 4.13,
    /// A function's name taken for a file's, or the reverse.
    OtherShape = -3.20,
    /// A plain word that the repository has nothing for. The tool can still say so.
    AbsentName = -5.71,
    /// Few words name an author, a branch or a tag, so one that does is a strong sign.
    RareNames = -0.31,
    /// A period that is given by branches or tags, as in "since main".
    RevisionsAsPeriod = 4.03,
    Topic = -1.71,
    TopicWords = -0.57,
    /// Names within a topic. Prose about a name is another question than one about the name.
    NamesInTopic = -8.09,
    UnquotedText = -4.93,
    /// Words taken to be mistyped. A short one is often another word.
    ShortTypos = -0.92,
    LongTypos = -0.39,
    Fallback = 1.65,
    FallbackWithName = -2.19,
    /// As `Opening`. The fallback's examples share little else.
    FallbackOpening = 1.22,
    /// The square root of the number of unknown words, which are what a search is about.
    FallbackTopics = -0.56,
    /// Words with a capital, or beside a noun such as "function", that the reading does not take for names.
    HintsUnused = -0.94,
    /// The question is one capitalised word, and the reading does not take it for a name.
    LoneNameUnused = -14.00,
    /// The question is a few keywords and no sentence.
    FallbackKeywords = 4.19,
    /// Unknown or foreign words among keywords, where every word counts.
    AmongKeywords = 1.12,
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
