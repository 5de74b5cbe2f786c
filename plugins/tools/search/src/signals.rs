//! A value for each signal in one of the tables of [`weights`](crate::weights), and their score.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::query::Form;

pub struct Row {
    /// One for each [`Form`].
    pub weights: [f32; 3],
    /// Finishes "it ranks first for…".
    pub meaning: &'static str,
}

/// An enum with one variant for each row of a table.
pub trait Signal: Copy {
    const TABLE: &[Row];

    fn position(self) -> usize;
}

macro_rules! signals {
    ($table:ident: $($name:ident $sign:tt $topic:literal, $question:literal, $report:literal, $meaning:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum $table { $($name),* }

        impl $crate::signals::Signal for $table {
            const TABLE: &[$crate::signals::Row] =
                &[$($crate::signals::Row { weights: [$topic, $question, $report], meaning: $meaning }),*];

            fn position(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use signals;

#[derive(Clone)]
pub struct Signals<S> {
    pub values: Vec<f32>,
    table: PhantomData<S>,
}

impl<S: Signal> Signals<S> {
    /// What each signal adds to the score.
    pub fn terms(&self, form: Form) -> impl Iterator<Item = f32> {
        self.values.iter().zip(S::TABLE).map(move |(value, row)| value * row.weights[form as usize])
    }

    pub fn score(&self, form: Form) -> f32 {
        self.terms(form).sum()
    }

    /// Sets the signal to `value` if that is higher.
    pub fn raise(&mut self, signal: S, value: f32) {
        self[signal] = self[signal].max(value);
    }
}

impl<S: Signal> Default for Signals<S> {
    fn default() -> Self {
        Self { values: vec![0.0; S::TABLE.len()], table: PhantomData }
    }
}

impl<S: Signal> Index<S> for Signals<S> {
    type Output = f32;

    fn index(&self, signal: S) -> &f32 {
        &self.values[signal.position()]
    }
}

impl<S: Signal> IndexMut<S> for Signals<S> {
    fn index_mut(&mut self, signal: S) -> &mut f32 {
        &mut self.values[signal.position()]
    }
}
