//! Fits the weights in `src/signals.rs` to `tests/questions.txt`, and rewrites them there.
//!
//! It maximises the chance of a right reading among those on the shortlist. The weights also choose
//! the shortlist, so run it twice.

#[path = "../tests/labelled.rs"]
mod labelled;

use sleuth_routing::{Router, WEIGHTS};

const ROUNDS: usize = 3000;
const STEP: f32 = 0.0005;
/// Holds a weight near its present value if few questions bear on it.
const REGULARISATION: f32 = 1.0;
/// A question about behaviour that goes to a tool gets a confident wrong answer, which is the worse error.
const IMPORTANCE_OF_A_SEARCH: f32 = 2.5;

fn main() -> std::io::Result<()> {
    let tools = labelled::tools();
    let router = Router::new(&tools);
    let mut questions = Vec::new();
    for (label, question) in labelled::questions() {
        let readings = labelled::read(&router, question);
        if let Some(first) = readings.first().filter(|it| !labelled::is_right(label, it)) {
            println!("{question}\n    is read as {} and not as {label}", labelled::need(first));
        }
        let readings: Vec<_> =
            readings.iter().map(|it| (it.signals.0, labelled::is_right(label, it))).collect();
        let is_search = label.split(" or ").any(|need| need == "search");
        if readings.iter().any(|(_, is_right)| *is_right) {
            questions.push((if is_search { IMPORTANCE_OF_A_SEARCH } else { 1.0 }, readings));
        }
    }

    let start: Vec<_> = WEIGHTS.iter().map(|(_, weight)| *weight).collect();
    let mut weights = start.clone();
    for _ in 0..ROUNDS {
        let mut slope: Vec<_> =
            weights.iter().zip(&start).map(|(now, then)| REGULARISATION * (now - then)).collect();
        for (importance, readings) in &questions {
            let odds = |signals: &[f32]| {
                signals.iter().zip(&weights).map(|(a, b)| f64::from(a * b)).sum::<f64>().exp()
            };
            let odds: Vec<_> = readings.iter().map(|(signals, _)| odds(signals)).collect();
            let all: f64 = odds.iter().sum();
            let right: f64 =
                odds.iter().zip(readings).filter(|(_, reading)| reading.1).map(|it| it.0).sum();
            for (odds, (signals, is_right)) in odds.iter().zip(readings) {
                let error = (odds / all - if *is_right { odds / right } else { 0.0 }) as f32;
                slope
                    .iter_mut()
                    .zip(signals)
                    .for_each(|(slope, value)| *slope += importance * error * value);
            }
        }
        weights.iter_mut().zip(slope).for_each(|(weight, slope)| *weight -= STEP * slope);
    }

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/signals.rs");
    let mut source = std::fs::read_to_string(file)?;
    for ((signal, old), new) in WEIGHTS.iter().zip(weights) {
        source = source
            .replace(&format!(" {signal:?} = {old:.2},"), &format!(" {signal:?} = {new:.2},"));
    }
    std::fs::write(file, source)
}
