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
    Text             +   0.51,   0.00, "the words in its text";
    DenseText        +   0.49,   0.00, "how densely it uses the words";
    TitleText        +   0.44,   0.46, "the title's words in its text";
    ProseText        +   0.47,   0.88, "the words of the report's prose";
    Volume           +   0.72,   0.13, "how often it uses the words";
    Coverage         +   0.80,   0.75, "having the rarer words";
    RareWords        +   0.02,   0.54, "having the rarest words";
    RarestWord       +   1.00,   1.00, "having a word that few files have";
    CodeWords        +   0.58,   0.55, "the words in its code";
    CommentWords     +   0.97,   0.01, "the words in its comments";
    OpeningWords     +   0.26,   0.24, "the words in its opening comment";
    DefinedWords     +   0.00,   0.53, "the words in the names that it defines";
    DefinedInBody    +   0.00,   0.35, "the report's words in the names that it defines";
    BestName         +   0.70,   0.72, "a definition named for the words";
    ManyNames        +   0.91,   0.43, "the words in many of its names";
    DefinesName      +   0.39,   0.19, "defining names that the text gives";
    DefinesTitleName +   0.88,   0.37, "defining a name that is asked about";
    BestUnit         +   0.00,   1.06, "one function that has the words";
    DenseUnit        +   0.45,   1.10, "one short function that is dense in the words";
    BestWindow       +   0.27,   0.33, "the words standing close together";
    ThreeWindows     +   0.29,   0.00, "several passages with the words";
    BestLine         +   0.44,   0.00, "one line that has the words";
    Neighbours       +   0.87,   0.57, "neighbouring words on one line";
    Phrases          +   0.80,   1.01, "having the same phrases";
    Quoted           +   0.46,   0.48, "a line that the text quotes";
    NameWords        +   0.27,   0.52, "the rarer words in its file name";
    NameCount        +   0.00,   0.10, "the words in its file name";
    NameShare        +   0.12,   0.15, "a file name made mostly of the words";
    WholeName        +   0.30,   0.00, "a file name made of the words alone";
    NameLeads        +   0.96,   0.03, "a file name that has the first words";
    NameInBody       +   0.70,   0.04, "a file name that the text keeps using";
    NameRarity       +   0.75,   0.78, "a rare word as its file name";
    NameRarityInBody +   0.75,   0.72, "a rare word of the report as its file name";
    FolderWords      +   0.68,   0.44, "the words in its folders";
    FolderInBody     +   0.69,   0.20, "the report's words in its folders";
    PathInProse      +   1.22,   0.41, "the report's words in its path";
    NamedFile        +   0.19,   0.61, "being named in the text";
    NamedModule      +   0.05,   0.61, "being named as a module";
    StackFrame       +   0.00,   1.37, "being deep in the stack trace";
    Imported         +   1.30,   0.29, "being imported by other matches";
    Tested           +   0.82,   0.22, "having tests that match";
    Peers            +   0.90,   0.36, "lying among other matches";
    Branching        +   0.67,   0.88, "holding logic rather than data";
    Size             +   0.27,   0.00, "its size";
    Header           -  -1.35,   0.00, "being more than a header";
    OtherKind        -  -1.11,  -1.13, "being the kind of file that is asked for";
    Derived          -  -0.04,  -0.00, "being written by hand";
}

/// Logistic weights on a constant and the measures in [`verdict`](crate::verdict): the chance that
/// the subject of a question is not in the repository at all.
pub const ABSENCE: &[f32] = &[-0.7, 3.5, 2.0, 2.2, -3.0, -2.2, -4.7];
/// The same on a constant and the first candidate's log-odds against the others: the chance that
/// it is right, for a question and for a report.
pub const QUESTION_CONFIDENCE: &[f32] = &[0.28, 1.14];
pub const REPORT_CONFIDENCE: &[f32] = &[0.13, 0.75];
