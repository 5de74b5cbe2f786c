//! The models that the tool's weights make up, how each is fitted, and how they rank a case.

use std::collections::BTreeSet;

use super::cases::{Case, Form};
use super::commits;
use super::softmax::{self, List, Prior, chances, dot, fit_logistic};
use super::tables::{Row, Tables};

const FOLDS: usize = 4;
/// How hard weights are pulled towards zero, for each form. Many small weights carry over to other
/// repositories better than a few large ones.
const FILE_PENALTY: [f64; 3] = [0.001, 0.002, 0.004];
const PLACE_PENALTY: [f64; 3] = [0.002, 0.002, 0.0015];
const LOGISTIC_PENALTY: f64 = 0.0002;
/// These signals must be free to decide a ranking alone.
const LIGHTLY_HELD: &[&str] = &["File", "OtherKind", "Words", "Closeness", "Length"];

#[derive(Clone, Default)]
pub struct Models {
    /// Weights for each form.
    pub file: [Vec<f64>; 3],
    pub place: [Vec<f64>; 3],
}

pub struct Verdict {
    pub absence: Vec<f64>,
    pub confidence: [Vec<f64>; 3],
}

/// What was learnt without the projects of each fold.
pub struct Folds {
    projects: BTreeSet<String>,
    learnt: Vec<(Models, Verdict)>,
}

impl Folds {
    fn position(&self, project: &str) -> usize {
        self.projects.iter().take_while(|other| other.as_str() < project).count() % FOLDS
    }

    pub fn without(&self, project: &str) -> &(Models, Verdict) {
        &self.learnt[self.position(project)]
    }
}

/// A case, ranked with weights that were fitted without its project.
pub struct Judged<'a> {
    pub case: &'a Case,
    fold: usize,
    /// The positions of its places, best first, and each place's chance.
    pub order: Vec<usize>,
    pub chances: Vec<f64>,
    pub absence: f64,
    pub confidence: f64,
}

/// How much a case counts in fitting the weights of a form. Cases of other forms count a little,
/// which steadies the weights of the signals that a form seldom meets.
fn weight(case: &Case, form: Form, is_for_places: bool) -> f64 {
    let is_commit = case.set == commits::SET;
    let is_related = (case.form == Form::Report) == (form == Form::Report);
    let by_form = match (is_for_places, is_related) {
        (true, _) if !case.has_places => 0.0,
        _ if case.form == form => 1.0,
        (true, _) if is_related || is_commit => 0.5,
        (true, _) | (false, true) => 0.15,
        (false, false) => 0.0,
    };
    by_form * if is_commit { 0.3 } else { 1.0 }
}

/// The penalty falls on what a signal does to scores, whatever its scale.
fn priors(rows: &[Row], lists: &[List], penalty: f64) -> Vec<Prior> {
    let prior = |(at, row): (usize, &Row)| {
        let variance = |list: &List| {
            let mean = |power: i32| {
                list.candidates.iter().map(|it| f64::from(it[at]).powi(power)).sum::<f64>()
                    / list.candidates.len() as f64
            };
            (mean(2) - mean(1).powi(2)).max(0.0)
        };
        let spread = (lists.iter().map(variance).sum::<f64>() / lists.len().max(1) as f64).sqrt();
        let scale =
            if LIGHTLY_HELD.contains(&&*row.name) { 0.3 } else { ((spread + 0.02) / 0.15).powi(2) };
        Prior { sign: row.sign, penalty: penalty * scale }
    };
    rows.iter().enumerate().map(prior).collect()
}

impl Models {
    /// Starting from the weights of a similar fit saves most of the steps.
    pub fn fit(tables: &Tables, cases: &[&Case], start: Option<&Self>) -> Self {
        let mut models = Self::default();
        let teaching = |form: Form, is_for_places: bool| {
            let weighted = cases.iter().map(move |&case| (case, weight(case, form, is_for_places)));
            weighted.filter(|(case, weight)| *weight > 0.0 && !case.places.is_empty())
        };
        for (at, form) in Form::ALL.into_iter().enumerate() {
            let list = |(case, weight): (&Case, f64)| {
                let (candidates, is_right) =
                    case.files.iter().map(|it| (it.signals.clone(), it.is_right)).unzip();
                List { candidates, is_right, weight }
            };
            let lists: Vec<_> = teaching(form, false).map(list).collect();
            let priors = priors(&tables.file, &lists, FILE_PENALTY[at]);
            models.file[at] = softmax::fit(&lists, &priors, start.map(|it| &*it.file[at]));
        }
        for (at, form) in Form::ALL.into_iter().enumerate() {
            let list = |(case, weight): (&Case, f64)| {
                let is_right = case.places.iter().map(|place| place.is_right).collect();
                List { candidates: models.place_signals(case), is_right, weight }
            };
            let lists: Vec<_> = teaching(form, true).map(list).collect();
            let priors = priors(&tables.place, &lists, PLACE_PENALTY[at]);
            models.place[at] = softmax::fit(&lists, &priors, start.map(|it| &*it.place[at]));
        }
        models
    }

    fn file_scores(&self, case: &Case) -> Vec<f64> {
        case.files.iter().map(|file| dot(&self.file[case.form as usize], &file.signals)).collect()
    }

    /// A place's first signal is its file's score, so it changes with the weights for files.
    fn place_signals(&self, case: &Case) -> Vec<Vec<f32>> {
        let scores = self.file_scores(case);
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let signals = case
            .places
            .iter()
            .map(|it| [&[(scores[it.file] - best) as f32], &it.signals[1..]].concat());
        signals.collect()
    }

    /// The order of the places and their chances, as the tool's `place::sort` has them.
    fn rank(&self, case: &Case, share: f64) -> (Vec<usize>, Vec<f64>) {
        let weights = &self.place[case.form as usize];
        let scores: Vec<_> = self.place_signals(case).iter().map(|it| dot(weights, it)).collect();
        let (of_files, chances) = (self.file_scores(case), chances(&scores));
        let (mut best, mut total) = (vec![0.0_f64; of_files.len()], vec![0.0; of_files.len()]);
        for (place, &chance) in case.places.iter().zip(&chances) {
            best[place.file] = best[place.file].max(chance);
            total[place.file] += chance;
        }
        let keys: Vec<_> = (case.places.iter().zip(&chances))
            .map(|(it, chance)| {
                (1.0 - share) * of_files[it.file]
                    + share * total[it.file].ln()
                    + (chance / best[it.file]).ln()
            })
            .collect();
        let mut order: Vec<_> = (0..keys.len()).collect();
        order.sort_by(|&a, &b| keys[b].total_cmp(&keys[a]));
        (order, chances)
    }
}

impl Judged<'_> {
    fn absence_signals(&self) -> Option<&[f32]> {
        let signals = &self.case.places[*self.order.first()?].absence;
        (!signals.is_empty()).then_some(signals)
    }

    /// As the tool's `Verdict::new` has them.
    fn confidence_signals(&self) -> Option<Vec<f32>> {
        let (first, places) = (*self.order.first()?, &self.case.places);
        let in_file =
            places.iter().zip(&self.chances).filter(|(it, _)| it.file == places[first].file);
        let log_odds = |part: f64| (part / (1.0 - part).max(0.01)).ln() as f32;
        Some(vec![1.0, log_odds(self.chances[first]), log_odds(in_file.map(|it| it.1).sum())])
    }

    pub fn is_right(&self) -> bool {
        self.order.first().is_some_and(|&first| self.case.places[first].is_right)
    }
}

impl Verdict {
    pub fn fit(judged: &[&Judged<'_>]) -> Self {
        let asked = || judged.iter().filter(|it| it.case.set != commits::SET);
        let absence = asked()
            .filter_map(|it| Some((it.absence_signals()?.to_vec(), it.case.right_files == 0, 1.0)));
        let confidence = |form: Form| {
            let present = asked().filter(|it| it.case.has_places && it.case.right_files > 0);
            let examples = present.filter_map(|it| {
                Some((it.confidence_signals()?, it.is_right(), weight(it.case, form, true)))
            });
            fit_logistic(examples.collect(), LOGISTIC_PENALTY)
        };
        Self {
            absence: fit_logistic(absence.collect(), LOGISTIC_PENALTY),
            confidence: Form::ALL.map(confidence),
        }
    }
}

/// Judges each case with what was learnt from the projects of the other folds.
pub fn cross_validate<'a>(
    tables: &Tables,
    cases: &'a [Case],
    whole: &Models,
) -> (Vec<Judged<'a>>, Folds) {
    let projects = cases.iter().map(|case| case.project.clone()).collect();
    let mut folds = Folds { projects, learnt: Vec::new() };
    let (mut judged, mut all_models) = (Vec::new(), Vec::new());
    for fold in 0..FOLDS {
        let (held, others): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| folds.position(&case.project) == fold);
        let models = Models::fit(tables, &others, Some(whole));
        judged.extend(held.into_iter().map(|case| {
            let (order, chances) =
                models.rank(case, tables.places_in_file_rank[case.form as usize]);
            Judged { case, fold, order, chances, absence: 0.0, confidence: 0.0 }
        }));
        all_models.push(models);
    }
    let logistic = |weights: &[f64], signals: &[f32]| chances(&[dot(weights, signals), 0.0])[0];
    for (fold, models) in all_models.into_iter().enumerate() {
        let verdict = Verdict::fit(&judged.iter().filter(|it| it.fold != fold).collect::<Vec<_>>());
        for it in judged.iter_mut().filter(|it| it.fold == fold) {
            it.absence =
                it.absence_signals().map_or(0.0, |signals| logistic(&verdict.absence, signals));
            let weights = &verdict.confidence[it.case.form as usize];
            it.confidence = (1.0 - it.absence)
                * it.confidence_signals().map_or(0.0, |signals| logistic(weights, &signals));
        }
        folds.learnt.push((models, verdict));
    }
    (judged, folds)
}
