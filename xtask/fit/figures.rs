//! Prints how well the cases were ranked, and what each signal is worth.

use std::collections::BTreeMap;

use super::cases::Case;
use super::models::{Judged, Models, cross_validate};
use super::softmax::Sign;
use super::tables::Tables;

const BINS: f64 = 5.0;

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Whether each of the first ten distinct files is right.
fn right_files(judged: &Judged<'_>) -> Vec<bool> {
    let mut files = Vec::new();
    for file in judged.order.iter().map(|&place| judged.case.places[place].file) {
        if files.len() < 10 && !files.contains(&file) {
            files.push(file);
        }
    }
    files.into_iter().map(|file| judged.case.files[file].is_right).collect()
}

fn ndcg(judged: &Judged<'_>) -> f64 {
    let gain = |rank: usize| 1.0 / (rank as f64 + 2.0).log2();
    let found = right_files(judged).into_iter().enumerate().filter(|&(_, is_right)| is_right);
    found.map(|(rank, _)| gain(rank)).sum::<f64>()
        / (0..judged.case.right_files.min(10)).map(gain).sum::<f64>()
}

/// The mean gap between the confidence and how often the first place is right, over five bins.
fn calibration_error(answered: &[&Judged<'_>]) -> f64 {
    let mut gaps: BTreeMap<u8, f64> = BTreeMap::new();
    for it in answered {
        *gaps.entry((it.confidence * BINS) as u8).or_default() +=
            f64::from(it.is_right()) - it.confidence;
    }
    gaps.values().map(|gap| gap.abs()).sum::<f64>() / answered.len() as f64
}

/// A refusal scores zero.
pub fn print(tables: &Tables, judged: &[Judged<'_>]) {
    let mut sets: BTreeMap<&str, Vec<&Judged<'_>>> = BTreeMap::new();
    judged.iter().for_each(|it| sets.entry(&it.case.set).or_default().push(it));
    println!(
        "| Set | place@1 | place@5 | file@1 | file@5 | NDCG@10 | Refused | Absent refused | Calibration error |"
    );
    println!("|---{}|", "|--:".repeat(8));
    let is_answered = |it: &Judged<'_>| !it.order.is_empty() && it.absence <= tables.refused_above;
    for (set, all) in sets {
        let (real, absent): (Vec<&Judged<'_>>, Vec<_>) =
            all.iter().partition(|it| it.case.right_files > 0);
        let share = |value: &dyn Fn(&Judged<'_>) -> f64| {
            mean(real.iter().map(|it| if is_answered(it) { value(it) } else { 0.0 }))
        };
        let of_places = |figure: f64| if all[0].case.has_places { figure } else { f64::NAN };
        let place_at = |k: usize| {
            of_places(share(&|it| {
                it.order.iter().take(k).any(|&at| it.case.places[at].is_right).into()
            }))
        };
        let file_at = |k: usize| {
            share(&|it| right_files(it).into_iter().take(k).any(|is_right| is_right).into())
        };
        let answered: Vec<_> = all.iter().copied().filter(|it| is_answered(it)).collect();
        let figures = [
            place_at(1),
            place_at(5),
            file_at(1),
            file_at(5),
            share(&ndcg),
            1.0 - share(&|_| 1.0),
            mean(absent.iter().map(|it| f64::from(!is_answered(it)))),
            of_places(calibration_error(&answered)),
        ];
        let cell =
            |figure: f64| if figure.is_nan() { String::new() } else { format!("{figure:.3}") };
        println!("| {set} | {} |", figures.map(cell).join(" | "));
    }
}

/// The mean surprise at the right places or files, which moves more steadily than accuracy does.
fn log_loss(judged: &[Judged<'_>]) -> f64 {
    let loss = |it: &Judged<'_>| {
        let right = it.case.places.iter().zip(&it.chances).filter(|(place, _)| place.is_right);
        let chance: f64 = right.map(|(_, chance)| chance).sum();
        (chance > 0.0).then(|| -chance.ln())
    };
    mean(judged.iter().filter_map(loss))
}

/// Fits again without each signal in turn.
pub fn print_ablations(tables: &Tables, cases: &[Case], whole: &Models) {
    let loss = |tables: &Tables| log_loss(&cross_validate(tables, cases, whole).0);
    let with_all = loss(tables);
    println!("\nLog loss is {with_all:.4}. Without a signal, it rises by:");
    for at in 0..tables.file.len() + tables.place.len() {
        let mut without = tables.clone();
        let (table, row) = match at.checked_sub(tables.file.len()) {
            None => ("file", &mut without.file[at]),
            Some(at) => ("place", &mut without.place[at]),
        };
        row.sign = Sign::Zero;
        let name = row.name.clone();
        println!("{table:5} {name:16} {:+.4}", loss(&without) - with_all);
    }
}
