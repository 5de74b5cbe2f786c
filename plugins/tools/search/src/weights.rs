//! Every signal with its weights. A score is the sum of each signal times its weight.
//!
//! `cargo xtask fit` writes the numbers, and `docs/benchmarks.md` says how. A row has the signal, the
//! sign that fitting may give to it (`?` for either), its weights for a topic, a question and a
//! report, and what it measures. The "title" is the whole text, or the first line of a report.

use crate::signals::signals;

signals! {
    FileSignal:
    DenseText        +   1.20,   1.71,   0.51, "how densely it uses the words";
    SubjectText      +   0.89,   1.32,   0.95, "the title's words in its text";
    ProseText        +   0.78,   1.28,   0.99, "the words of the sentences in its text";
    Coverage         +   0.71,   0.33,   0.90, "having the rarer words";
    CodeWords        +   1.20,   1.10,   1.46, "the words in its code";
    CommentWords     +   1.56,   1.55,   0.21, "the words in its comments";
    BestName         +   2.16,   1.08,   1.99, "a definition named for the words";
    DefinesName      +   0.00,   0.95,   0.96, "defining a name that is asked about";
    DenseUnit        +   0.98,   0.92,   0.76, "one short function that is dense in the words";
    BestWindow       +   1.07,   1.13,   0.64, "the words standing close together";
    Neighbours       +   2.01,   1.47,   1.26, "neighbouring words on one line";
    Phrases          +   1.14,   1.16,   0.62, "having the same phrases";
    Quoted           +   0.86,   1.04,   1.22, "a line that the text quotes";
    NameLeads        +   2.07,   0.73,   0.35, "a file name that has the first words";
    NameRarity       +   1.90,   1.61,   1.54, "a rare word as its file name";
    FolderWords      +   1.98,   1.47,   1.01, "the words in its folders";
    PathWords        +   1.56,   1.15,   1.59, "the words in its path";
    NamedFile        +   1.83,   0.76,   2.01, "being named in the text";
    StackFrame       +   0.00,   0.00,   1.22, "being deep in the stack trace";
    Imported         +   1.52,   0.96,   0.23, "being imported by other matches";
    Tested           +   0.98,   0.83,   0.41, "having tests that match";
    Commits          +   1.42,   1.30,   1.11, "being changed by commits that match";
    CommitShare      +   2.26,   2.06,   1.31, "being changed by most of the commits that match";
    Branching        +   0.78,   1.72,   0.76, "holding logic rather than data";
    Header           -  -1.70,  -1.02,  -0.39, "being more than a header";
    OtherKind        -  -1.31,  -1.14,  -1.72, "being the kind of file that is asked for";
}

signals! {
    PlaceSignal:
    File             +   0.53,   0.51,   0.48, "its file";
    ProseWords       +   1.54,   1.64,   1.52, "the words in its name, comments and code";
    LocalWords       +   1.43,   1.63,   1.27, "words that the places around it lack";
    Relative         +   1.05,   1.01,   0.72, "matching better than other places";
    RelativeInFile   +   0.77,   0.79,   0.90, "matching best in its file";
    Covers           +   1.21,   0.97,   1.26, "having most of the words";
    NameShare        +   0.71,   0.80,   0.10, "a name made mostly of the words";
    NameWords        +   0.67,   0.36,   1.18, "the rarer words in its name";
    ContainerWords   +   0.51,   0.04,   1.61, "the words in its type's name";
    Comments         +   0.57,   0.58,   1.19, "the words in the comments within it";
    Strings          +   0.73,   0.80,   0.63, "the words in its strings";
    Code             +   1.23,   0.80,   1.33, "the words in its code";
    Phrases          +   0.89,   0.87,   0.52, "having the same phrases";
    Literal          +   2.36,   2.20,   0.88, "having a flag or symbol that the text gives";
    Named            +   0.80,   0.80,   0.36, "being named in the title";
    NamedWithType    +   1.30,   1.97,   2.32, "being named together with its type";
    Frame            +   1.71,   1.52,   2.69, "being deep in the stack trace";
    Changed          +   2.87,   3.03,   3.38, "being changed by commits that match";
    CalledByMatch    +   0.47,   0.52,   0.71, "being called by another match";
    CallsMatches     +   0.39,   0.54,   0.33, "calling other matches";
    Callers          ?   0.30,   0.55,  -0.15, "how many matches call it";
    Associated       +   0.61,   0.57,   0.21, "a name that stands near the words elsewhere";
    Size             +   0.76,   0.74,   0.86, "its size";
    Long             ?  -0.50,  -0.61,   0.09, "its length";
    ShareOfFile      +   1.15,   1.39,   0.55, "being much of its file";
    Siblings         -  -0.52,  -0.54,  -0.44, "having few rivals in its file";
    Branching        +   0.52,   0.63,   0.44, "the decisions that it makes";
    Function         +   0.52,   0.67,   0.19, "being a function";
    Type             -  -0.95,  -0.95,  -0.95, "being more than the head of a type";
    Constructor      -  -0.51,  -0.70,  -0.39, "being more than a constructor";
    Private          +   0.33,   0.31,   0.27, "being private, as what does the work often is";
    Declaration      -  -0.01,   0.00,  -0.55, "having a body";
    OtherKind        -  -2.13,  -2.00,  -2.12, "being the kind of code that is asked for";
}

/// How far a file's rank follows its places' scores rather than its own, from 0 to 1.
pub const PLACES_IN_FILE_RANK: [f32; 3] = [0.00, 0.75, 0.00];

/// Logistic weights on the measures of [`verdict::absence_signals`](crate::verdict::absence_signals).
pub const ABSENCE: [f32; 10] = [3.01, -3.17, -1.97, 1.47, 2.54, 1.69, 1.43, -4.69, -1.11, -2.34];
/// A question is refused if the chance that its subject is absent is above this.
pub const REFUSED_ABOVE: f32 = 0.4;
/// Logistic weights on a constant, the log-odds of the first place and of its file against the
/// others, and the chance of absence: the chance that the place is right, for each form of text.
pub const TOPIC_CONFIDENCE: [f32; 4] = [-0.21, 0.70, 0.18, 0.30];
pub const QUESTION_CONFIDENCE: [f32; 4] = [-0.24, 0.70, 0.14, 0.14];
pub const REPORT_CONFIDENCE: [f32; 4] = [-0.21, 0.71, 0.04, 0.28];
