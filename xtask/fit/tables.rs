//! Reads the signals from the tool's `weights.rs`, and writes their weights back into it.

use anyhow::Context;
use regex::{Captures, Regex};

use super::models::{Models, Verdict};
use super::softmax::Sign;

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub sign: Sign,
}

#[derive(Clone)]
pub struct Tables {
    pub file: Vec<Row>,
    pub place: Vec<Row>,
    pub places_in_file_rank: [f64; 3],
    pub refused_above: f64,
    source: String,
    row: Regex,
}

impl Tables {
    pub fn parse(source: &str) -> anyhow::Result<Self> {
        let row = Regex::new(r#"(?m)^    (\w+) +([-+?]) [^"]+(".*)$"#)?;
        let parse_row = |found: Captures<'_>| Row {
            name: found[1].to_owned(),
            sign: match &found[2] {
                "+" => Sign::Positive,
                "-" => Sign::Negative,
                _ => Sign::Either,
            },
        };
        let (file, place) = source.split_once("PlaceSignal:").context("no table of places")?;
        let threshold = Regex::new(r"REFUSED_ABOVE: f32 = ([\d.]+)")?.captures(source);
        let shares = Regex::new(r"PLACES_IN_FILE_RANK: .* = (.*);")?.captures(source);
        Ok(Self {
            places_in_file_rank: serde_json::from_str(
                &shares.context("no PLACES_IN_FILE_RANK")?[1],
            )?,
            file: row.captures_iter(file).map(parse_row).collect(),
            place: row.captures_iter(place).map(parse_row).collect(),
            refused_above: threshold.context("no REFUSED_ABOVE")?[1].parse()?,
            source: source.to_owned(),
            row,
        })
    }

    pub fn rewritten(&self, models: &Models, verdict: &Verdict) -> anyhow::Result<String> {
        let rows = |by_form: &[Vec<f64>; 3]| -> Vec<String> {
            let row = |at: usize| {
                by_form.each_ref().map(|weights| format!("{:6.2}", weights[at])).join(", ")
            };
            (0..by_form[0].len()).map(row).collect()
        };
        let mut rows = rows(&models.file).into_iter().chain(rows(&models.place));
        let with_weights = |found: &Captures<'_>| {
            format!(
                "    {:16} {} {}, {}",
                &found[1],
                &found[2],
                rows.next().unwrap_or_default(),
                &found[3]
            )
        };
        let mut text = self.row.replace_all(&self.source, with_weights).into_owned();
        let [topic, question, report] = &verdict.confidence;
        for (name, weights) in [
            ("ABSENCE", &verdict.absence),
            ("TOPIC_CONFIDENCE", topic),
            ("QUESTION_CONFIDENCE", question),
            ("REPORT_CONFIDENCE", report),
        ] {
            let numbers: Vec<_> = weights.iter().map(|weight| format!("{weight:.2}")).collect();
            let constant = Regex::new(&format!(r"(const {name}: \S+ \S+ =\s+)\[.*\]"))?;
            text = constant.replace(&text, format!("${{1}}[{}]", numbers.join(", "))).into_owned();
        }
        Ok(text)
    }
}
