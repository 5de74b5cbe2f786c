//! The weights with meaning on. The score from [`weights`](crate::weights) is one signal here, and
//! the tables have the same form. `cargo xtask fit --with-meaning` writes the numbers.

use crate::signals::signals;

signals! {
    FileSignal:
    Words            +   0.85,   0.85,   0.90, "its words";
    Closeness        +   2.00,   2.00,   1.00, "a passage that is near in meaning";
    Length           -  -0.35,  -0.35,  -0.20, "being short, since a long file has a near passage by chance";
}

signals! {
    PlaceSignal:
    File             +   0.50,   0.50,   0.48, "its file";
    Words            +   0.85,   0.85,   0.90, "its words";
    Closeness        +   1.00,   1.00,   0.50, "being near in meaning";
}

pub const PLACES_IN_FILE_RANK: [f32; 3] = [0.0, 0.5, 0.0];

/// Logistic weights on the measures of [`Meaning::absence_signals`](crate::meaning::Meaning::absence_signals).
pub const ABSENCE: [f32; 4] = [0.0, 1.0, 0.0, 0.0];
pub const REFUSED_ABOVE: f32 = 0.45;
pub const TOPIC_CONFIDENCE: [f32; 3] = [0.00, 0.79, 0.09];
pub const QUESTION_CONFIDENCE: [f32; 3] = [-0.04, 0.75, 0.06];
pub const REPORT_CONFIDENCE: [f32; 3] = [-0.17, 0.66, 0.01];
