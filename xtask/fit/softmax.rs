//! Finds the weights under which the right candidates of each list are likeliest.
//!
//! A candidate's chance is the softmax of its score. Logistic regression is the case of two
//! candidates, one of which has no signals.

/// A candidate less likely than this adds nothing to the curvature, and most are.
const NEGLIGIBLE: f64 = 5e-4;
const MOST_STEPS: usize = 30;
const CONVERGED: f64 = 0.01;

pub struct List {
    pub candidates: Vec<Vec<f32>>,
    pub is_right: Vec<bool>,
    /// How much it counts beside the other lists.
    pub weight: f64,
}

/// What is asked of one weight.
#[derive(Clone, Copy)]
pub struct Prior {
    pub sign: Sign,
    /// How hard it is pulled towards zero.
    pub penalty: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Positive,
    Negative,
    Either,
    /// The signal is left out.
    Zero,
}

impl Sign {
    fn clamp(self, weight: f64) -> f64 {
        match self {
            Self::Positive => weight.max(0.0),
            Self::Negative => weight.min(0.0),
            Self::Either => weight,
            Self::Zero => 0.0,
        }
    }
}

pub fn dot(weights: &[f64], values: &[f32]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * f64::from(*value)).sum()
}

pub fn chances(scores: &[f64]) -> Vec<f64> {
    let best = scores.iter().copied().fold(f64::MIN, f64::max);
    let odds: Vec<f64> = scores.iter().map(|score| (score - best).max(-50.0).exp()).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// Newton's method. A weight that would take the wrong sign stays at zero.
pub fn fit(lists: &[List], priors: &[Prior], start: Option<&[f64]>) -> Vec<f64> {
    let teaches = |list: &&List| list.is_right.contains(&true) && list.is_right.contains(&false);
    let lists: Vec<_> = lists.iter().filter(teaches).collect();
    let mut weights = start.map_or(vec![0.0; priors.len()], <[f64]>::to_vec);
    weights.iter_mut().zip(priors).for_each(|(weight, prior)| *weight = prior.sign.clamp(*weight));
    for _ in 0..MOST_STEPS {
        let (gradient, hessian) = derivatives(&lists, priors, &weights);
        let is_stuck =
            |at: usize, step: f64| weights[at] == 0.0 && priors[at].sign.clamp(-step) == 0.0;
        let mut free: Vec<_> =
            (0..priors.len()).filter(|&at| !is_stuck(at, gradient[at])).collect();
        let steps = loop {
            let steps = solve(&hessian, &gradient, &free);
            let moving = free.iter().zip(&steps).filter(|&(&at, &step)| !is_stuck(at, step));
            let moving: Vec<_> = moving.map(|(&at, _)| at).collect();
            if moving.len() == free.len() {
                break steps;
            }
            free = moving;
        };
        // Far from the best weights the curvature misleads, so long steps are shortened.
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (at, step) in free.into_iter().zip(steps) {
            weights[at] = priors[at].sign.clamp(weights[at] - step / longest.max(1.0));
        }
        if longest < CONVERGED {
            break;
        }
    }
    weights
}

fn derivatives(lists: &[&List], priors: &[Prior], weights: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let size = weights.len();
    let (mut gradient, mut hessian) = (vec![0.0; size], vec![vec![0.0; size]; size]);
    let total: f64 = lists.iter().map(|list| list.weight).sum();
    let add = |sum: &mut [f64], factor: f64, values: &[f32]| {
        sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * f64::from(*value));
    };
    for list in lists {
        let scores: Vec<_> = list.candidates.iter().map(|values| dot(weights, values)).collect();
        let chances = chances(&scores);
        let candidates = || list.candidates.iter().zip(&chances).zip(&list.is_right);
        let right: f64 = candidates().filter(|it| *it.1).map(|((_, chance), _)| chance).sum();
        let (share, mut mean) = (list.weight / total, vec![0.0; size]);
        for ((values, &chance), &is_right) in candidates() {
            let wanted = if is_right { chance / right } else { 0.0 };
            add(&mut gradient, share * (chance - wanted), values);
            add(&mut mean, chance, values);
        }
        for ((values, &chance), _) in candidates().filter(|it| *it.0.1 > NEGLIGIBLE) {
            let gaps: Vec<f32> =
                values.iter().zip(&mean).map(|(value, mean)| value - *mean as f32).collect();
            for (row, gap) in hessian.iter_mut().zip(&gaps) {
                add(row, share * chance * f64::from(*gap), &gaps);
            }
        }
    }
    for (at, prior) in priors.iter().enumerate() {
        gradient[at] += 2.0 * prior.penalty * weights[at];
        hessian[at][at] += 2.0 * prior.penalty;
    }
    (gradient, hessian)
}

/// Gauss-Jordan elimination on the `free` rows and columns. The matrix is positive definite, so it
/// needs no pivoting.
fn solve(matrix: &[Vec<f64>], right_side: &[f64], free: &[usize]) -> Vec<f64> {
    let row = |&at: &usize| {
        free.iter().map(|&column| matrix[at][column]).chain([right_side[at]]).collect()
    };
    let mut rows: Vec<Vec<f64>> = free.iter().map(row).collect();
    for at in 0..rows.len() {
        let pivot: Vec<f64> = rows[at].iter().map(|value| value / rows[at][at]).collect();
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[at] = pivot;
    }
    rows.iter().map(|row| row[free.len()]).collect()
}

/// Each example is its signals, whether the thing is so, and how much it counts.
pub fn fit_logistic(examples: Vec<(Vec<f32>, bool, f64)>, penalty: f64) -> Vec<f64> {
    let size = examples.first().map_or(0, |(signals, ..)| signals.len());
    let list = |(signals, is_so, weight): (Vec<f32>, bool, f64)| List {
        candidates: vec![signals, vec![0.0; size]],
        is_right: vec![is_so, !is_so],
        weight,
    };
    let lists: Vec<_> = examples.into_iter().map(list).collect();
    fit(&lists, &vec![Prior { sign: Sign::Either, penalty }; size], None)
}
