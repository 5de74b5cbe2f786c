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
    Text             +   1.00,   1.00, "the words in its text";
    DenseText        +   1.00,   1.00, "how densely it uses the words";
    TitleText        +   1.00,   1.00, "the title's words in its text";
    Volume           +   1.00,   1.00, "how often it uses the words";
    Coverage         +   1.00,   1.00, "having the rarer words";
    CodeWords        +   1.00,   1.00, "the words in its code";
    CommentWords     +   1.00,   1.00, "the words in its comments";
    OpeningWords     +   1.00,   1.00, "the words in its opening comment";
    DefinedWords     +   1.00,   1.00, "the words in the names that it defines";
    DefinedInBody    +   1.00,   1.00, "the report's words in the names that it defines";
    TypeWords        +   1.00,   1.00, "the words in the names of its types";
    BestName         +   1.00,   1.00, "a definition named for the words";
    DefinesName      +   1.00,   1.00, "defining names that the text gives";
    DefinesTitleName +   1.00,   1.00, "defining a name that is asked about";
    BestUnit         +   1.00,   1.00, "one function that has the words";
    BestUnitInBody   +   1.00,   1.00, "one function that has many of the words";
    BestWindow       +   1.00,   1.00, "the words standing close together";
    ThreeWindows     +   1.00,   1.00, "several passages with the words";
    BestLine         +   1.00,   1.00, "one line that has the words";
    Neighbours       +   1.00,   1.00, "neighbouring words on one line";
    NameWords        +   1.00,   1.00, "the rarer words in its file name";
    NameCount        +   1.00,   1.00, "the words in its file name";
    NameShare        +   1.00,   1.00, "a file name made mostly of the words";
    WholeName        +   1.00,   1.00, "a file name made of the words alone";
    NameLeads        +   1.00,   1.00, "a file name that has the first words";
    NameInBody       +   1.00,   1.00, "a file name that the text keeps using";
    FolderWords      +   1.00,   1.00, "the words in its folders";
    FolderInBody     +   1.00,   1.00, "the report's words in its folders";
    NamedFile        +   1.00,   1.00, "being named in the text";
    NamedModule      +   1.00,   1.00, "being named as a module";
    StackFrame       +   1.00,   1.00, "being deep in the stack trace";
    Imported         +   1.00,   1.00, "being imported by other matches";
    Size             +   1.00,   1.00, "its size";
    Depth            -  -1.00,  -1.00, "lying near the root";
    FewDefinitions   -  -1.00,  -1.00, "defining things rather than passing them on";
    Header           -  -1.00,  -1.00, "being more than a header";
    OtherKind        -  -4.00,  -4.00, "being the kind of file that is asked for";
    Derived          -  -1.00,  -1.00, "being written by hand";
}

/// Logistic weights on a constant and the measures in [`verdict`](crate::verdict): the chance that
/// the subject of a question is not in the repository at all.
pub const ABSENCE: &[f32] = &[-9.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
/// The same on a constant and the first candidate's log-odds against the others: the chance that
/// it is right, for a question and for a report.
pub const QUESTION_CONFIDENCE: &[f32] = &[0.0, 1.0];
pub const REPORT_CONFIDENCE: &[f32] = &[0.0, 1.0];
