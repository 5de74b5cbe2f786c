//! Every signal with its weights. A score is the sum of each signal times its weight.
//!
//! `cargo xtask fit` writes the numbers, and `docs/benchmarks.md` says how. A row has the signal, the
//! sign that fitting may give to it (`?` for either), its weights for a topic, a question and a
//! report, and what it measures. The "title" is the whole text, or the first line of a report.

use crate::signals::signals;

signals! {
    FileSignal:
    DenseText        +   1.19,   1.71,   0.52, "how densely it uses the words";
    SubjectText      +   0.87,   1.30,   0.92, "the title's words in its text";
    ProseText        +   0.77,   1.29,   0.96, "the words of the sentences in its text";
    Coverage         +   0.73,   0.33,   0.87, "having the rarer words";
    CodeWords        +   1.17,   1.08,   1.45, "the words in its code";
    CommentWords     +   1.56,   1.57,   0.20, "the words in its comments";
    BestName         +   2.16,   1.11,   1.98, "a definition named for the words";
    DefinesName      +   0.00,   0.95,   0.94, "defining a name that is asked about";
    DenseUnit        +   0.99,   0.94,   0.76, "one short function that is dense in the words";
    BestWindow       +   1.10,   1.14,   0.66, "the words standing close together";
    Neighbours       +   1.97,   1.44,   1.19, "neighbouring words on one line";
    Phrases          +   1.17,   1.17,   0.64, "having the same phrases";
    Quoted           +   0.90,   1.08,   1.18, "a line that the text quotes";
    NameLeads        +   2.07,   0.72,   0.31, "a file name that has the first words";
    NameRarity       +   1.90,   1.62,   1.58, "a rare word as its file name";
    FolderWords      +   1.97,   1.48,   0.98, "the words in its folders";
    PathWords        +   1.55,   1.12,   1.52, "the words in its path";
    NamedFile        +   2.02,   0.81,   1.98, "being named in the text";
    StackFrame       +   0.00,   0.00,   1.28, "being deep in the stack trace";
    Imported         +   1.52,   0.95,   0.24, "being imported by other matches";
    Tested           +   0.96,   0.76,   0.38, "having tests that match";
    Commits          +   1.31,   1.16,   0.94, "being changed by commits that match";
    CommitShare      +   2.43,   2.23,   1.51, "being changed by most of the commits that match";
    Branching        +   0.79,   1.72,   0.76, "holding logic rather than data";
    Header           -  -1.70,  -1.03,  -0.40, "being more than a header";
    OtherKind        -  -1.32,  -1.15,  -1.73, "being the kind of file that is asked for";
}

signals! {
    PlaceSignal:
    File             +   0.52,   0.51,   0.48, "its file";
    ProseWords       +   1.56,   1.66,   1.55, "the words in its name, comments and code";
    LocalWords       +   1.42,   1.61,   1.33, "words that the places around it lack";
    Relative         +   1.03,   0.99,   0.73, "matching better than other places";
    RelativeInFile   +   0.76,   0.78,   0.87, "matching best in its file";
    Covers           +   1.22,   0.98,   1.17, "having most of the words";
    NameShare        +   0.73,   0.84,   0.20, "a name made mostly of the words";
    NameWords        +   0.65,   0.37,   1.04, "the rarer words in its name";
    ContainerWords   +   0.45,   0.00,   1.51, "the words in its type's name";
    Comments         +   0.49,   0.54,   1.12, "the words in the comments within it";
    Strings          +   0.74,   0.82,   0.63, "the words in its strings";
    Code             +   1.23,   0.79,   1.31, "the words in its code";
    Phrases          +   0.89,   0.86,   0.57, "having the same phrases";
    Literal          +   2.38,   2.24,   0.89, "having a flag or symbol that the text gives";
    Named            +   0.85,   0.84,   0.35, "being named in the title";
    NamedWithType    +   1.45,   2.16,   2.38, "being named together with its type";
    Frame            +   1.83,   1.63,   2.91, "being deep in the stack trace";
    Changed          +   2.78,   2.81,   3.20, "being changed by commits that match";
    CalledByMatch    +   0.45,   0.49,   0.69, "being called by another match";
    CallsMatches     +   0.39,   0.53,   0.36, "calling other matches";
    Callers          ?   0.33,   0.60,  -0.16, "how many matches call it";
    Associated       +   0.63,   0.58,   0.22, "a name that stands near the words elsewhere";
    Size             +   0.78,   0.76,   0.84, "its size";
    Long             ?  -0.48,  -0.61,   0.09, "its length";
    ShareOfFile      +   1.17,   1.39,   0.53, "being much of its file";
    Siblings         -  -0.52,  -0.54,  -0.46, "having few rivals in its file";
    Branching        +   0.52,   0.64,   0.43, "the decisions that it makes";
    Function         +   0.49,   0.65,   0.12, "being a function";
    Type             -  -0.96,  -0.97,  -1.04, "being more than the head of a type";
    Constructor      -  -0.48,  -0.68,  -0.39, "being more than a constructor";
    Private          +   0.32,   0.29,   0.24, "being private, as what does the work often is";
    Declaration      -  -0.01,   0.00,  -0.53, "having a body";
    OtherKind        -  -2.13,  -2.00,  -2.13, "being the kind of code that is asked for";
}

/// How far a file's rank follows its places' scores rather than its own, for each form of text.
/// It is not fitted, since a choice made on so few questions carries over badly.
pub const PLACES_IN_FILE_RANK: [f32; 3] = [0.0, 0.5, 0.0];

/// Logistic weights on the measures of [`verdict::absence_signals`](crate::verdict::absence_signals).
pub const ABSENCE: [f32; 12] =
    [2.62, -3.31, -2.01, 1.60, 2.74, 1.27, -0.50, 1.33, 1.78, -4.52, -0.61, -2.11];
/// A question is refused if the chance that its subject is absent is above this.
pub const REFUSED_ABOVE: f32 = 0.45;
/// Logistic weights on a constant, and on the log-odds of the first place and of its file against the
/// others: the chance that the place is right if the subject is present, for each form of text.
pub const TOPIC_CONFIDENCE: [f32; 3] = [0.00, 0.79, 0.09];
pub const QUESTION_CONFIDENCE: [f32; 3] = [-0.04, 0.75, 0.06];
pub const REPORT_CONFIDENCE: [f32; 3] = [-0.17, 0.66, 0.01];
