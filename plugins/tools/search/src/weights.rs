//! Every signal with its weights. A file's score is the sum of each signal times its weight.
//!
//! `xtask/fit.py` writes the numbers, and `docs/benchmarks.md` says how. The "title" is the whole
//! of a question, or the first line of a report.

pub struct Row {
    /// For a question, and for a report.
    pub question: f32,
    pub report: f32,
    /// Finishes "it ranks first for…".
    pub meaning: &'static str,
}

macro_rules! signals {
    ($($name:ident $sign:tt $question:literal, $report:literal, $meaning:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum Signal { $($name),* }

        pub const SIGNALS: &[Row] = &[$(Row { question: $question, report: $report, meaning: $meaning }),*];
    };
}

// The sign is the only one that fitting may give to the weights.
signals! {
    Text             +   0.39,   0.13, "the words in its text";
    DenseText        +   0.72,   0.22, "how densely it uses the words";
    TitleText        +   0.40,   0.58, "the title's words in its text";
    ProseText        +   0.53,   0.72, "the words of the report's prose";
    Volume           +   0.92,   0.34, "how often it uses the words";
    Coverage         +   0.35,   0.51, "having the rarer words";
    RareWords        +   0.00,   0.43, "having the rarest words";
    RarestWord       +   0.34,   0.79, "having a word that few files have";
    CodeWords        +   0.47,   0.56, "the words in its code";
    CommentWords     +   1.18,   0.17, "the words in its comments";
    OpeningWords     +   0.22,   0.40, "the words in its opening comment";
    DefinedWords     +   0.04,   0.92, "the words in the names that it defines";
    DefinedInBody    +   0.08,   0.29, "the report's words in the names that it defines";
    BestName         +   0.82,   1.09, "a definition named for the words";
    ManyNames        +   1.03,   0.47, "the words in many of its names";
    DefinesName      +   1.39,   0.22, "defining names that the text gives";
    DefinesTitleName +   1.20,   0.39, "defining a name that is asked about";
    BestUnit         +   0.00,   1.02, "one function that has the words";
    DenseUnit        +   0.17,   0.80, "one short function that is dense in the words";
    BestWindow       +   0.16,   0.41, "the words standing close together";
    ThreeWindows     +   0.25,   0.24, "several passages with the words";
    BestLine         +   0.40,   0.13, "one line that has the words";
    Neighbours       +   1.42,   1.59, "neighbouring words on one line";
    Phrases          +   0.94,   0.58, "having the same phrases";
    Quoted           +   0.65,   0.96, "a line that the text quotes";
    NameWords        +   0.20,   0.48, "the rarer words in its file name";
    NameCount        +   0.00,   0.08, "the words in its file name";
    NameShare        +   0.27,   0.03, "a file name made mostly of the words";
    WholeName        +   0.34,   0.00, "a file name made of the words alone";
    NameLeads        +   0.89,   0.01, "a file name that has the first words";
    NameInBody       +   0.73,   0.08, "a file name that the text keeps using";
    NameRarity       +   1.31,   1.26, "a rare word as its file name";
    NameRarityInBody +   1.31,   0.73, "a rare word of the report as its file name";
    FolderWords      +   0.98,   0.60, "the words in its folders";
    FolderInBody     +   1.02,   0.72, "the report's words in its folders";
    PathInProse      +   0.85,   0.81, "the report's words in its path";
    NamedFile        +   1.04,   1.04, "being named in the text";
    NamedModule      +   1.08,   1.08, "being named as a module";
    StackFrame       +   2.13,   2.13, "being deep in the stack trace";
    Imported         +   1.43,   0.16, "being imported by other matches";
    Tested           +   1.24,   0.18, "having tests that match";
    Peers            +   0.86,   0.19, "lying among other matches";
    Branching        +   0.47,   0.42, "holding logic rather than data";
    Size             +   0.23,   0.00, "its size";
    Header           -  -1.32,  -1.32, "being more than a header";
    OtherKind        -  -1.14,  -1.19, "being the kind of file that is asked for";
    Derived          -  -0.06,  -0.00, "being written by hand";
}

/// Logistic weights on a constant and the measures in [`verdict`](crate::verdict): the chance that
/// the subject of a question is not in the repository at all.
pub const ABSENCE: &[f32] = &[-0.5, 3.6, 1.8, 2.1, -3.3, -2.0, -4.5];
/// The same on a constant and the first candidate's log-odds against the others: the chance that
/// it is right, for a question and for a report.
pub const QUESTION_CONFIDENCE: &[f32] = &[0.65, 1.02];
pub const REPORT_CONFIDENCE: &[f32] = &[0.35, 0.65];
