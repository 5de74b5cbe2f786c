//! The weights with meaning on. The score from [`weights`](crate::weights) is one signal here, and
//! the tables have the same form. `cargo xtask fit --with-meaning` writes the numbers.

use crate::signals::signals;

signals! {
    FileSignal:
    Words            +   0.74,   0.69,   0.94, "its words";
    Closeness        +   1.94,   2.30,   0.46, "a passage that is near in meaning";
    Length           -  -0.28,  -0.24,   0.00, "being short, since a long file has a near passage by chance";
}

signals! {
    PlaceSignal:
    File             +   0.37,   0.35,   0.38, "its file";
    Words            +   0.74,   0.75,   0.73, "its words";
    Closeness        +   0.99,   0.93,   0.63, "being near in meaning";
    Throughout       +   0.22,   0.29,   0.12, "being near in meaning in all its parts";
}

pub const PLACES_IN_FILE_RANK: [f32; 3] = [0.0, 0.5, 0.0];

/// Logistic weights on the measures of [`Meaning::absence_signals`](crate::meaning::Meaning::absence_signals).
pub const ABSENCE: [f32; 4] = [2.60, 0.95, -0.47, -0.22];
pub const REFUSED_ABOVE: f32 = 0.45;
pub const TOPIC_CONFIDENCE: [f32; 3] = [0.17, 0.80, 0.02];
pub const QUESTION_CONFIDENCE: [f32; 3] = [0.34, 0.92, -0.15];
pub const REPORT_CONFIDENCE: [f32; 3] = [-0.13, 0.46, 0.05];
