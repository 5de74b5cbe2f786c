//! What the tools have found: quoted for the model, and turned into a conclusion.

use sleuth_sdk::{Citation, Conclusion, Report};

pub const NOT_FOUND: &str = "NOT FOUND";
const LONGEST_QUOTATION: usize = 12_000;
const PLACES_WITH_CODE: usize = 5;
const PLACES_LISTED: usize = 3;
const MOST_UNCITED: usize = 30;
/// For a place that the model cites and that ranking did not put first. It is not calibrated.
const MODELS_OWN_CHOICE: f64 = 0.5;

pub struct Findings {
    search: Report,
    later: Vec<Report>,
}

impl Findings {
    pub fn new(search: Report) -> Self {
        Self { search, later: Vec::new() }
    }

    pub fn add(&mut self, report: Report) {
        if report.is_answered() {
            self.later.push(report);
        }
    }

    /// The search's answer or, if it has none, that of the last tool with one.
    pub fn without_the_model(mut self, cause: &str) -> Conclusion {
        let best = if self.search.is_answered() { None } else { self.later.pop() };
        let mut conclusion = Conclusion::from(best.unwrap_or(self.search)).shortlist(PLACES_LISTED);
        conclusion.conclusion.insert_str(0, &format!("{cause}, so this is what the tools found. "));
        conclusion
            .results(self.later.into_iter().flat_map(|report| report.results).take(MOST_UNCITED))
            .reason(format!("{cause}."))
    }

    /// The places that the answer cites come first. The host marks those that no tool reported.
    pub fn with_answer(self, answer: &str) -> Conclusion {
        let has_evidence = self.search.is_answered() || !self.later.is_empty();
        let ranked_first = self.search.results.first().and_then(|result| result.path.clone());
        let found = self.later.into_iter().flat_map(|report| report.results);
        let mut results = self.search.results;
        for result in found {
            if !results.contains(&result) {
                results.push(result);
            }
        }
        results.sort_by_cached_key(|result| first_mention(answer, result).unwrap_or(usize::MAX));
        let cited = results.iter().take_while(|it| first_mention(answer, it).is_some()).count();
        results.truncate(cited + MOST_UNCITED);

        let (opening, rest) = answer.split_once('\n').unwrap_or((answer, ""));
        if let Some(why) = answer.strip_prefix(NOT_FOUND) {
            return Conclusion::insufficient("The model found no answer in this repository.")
                .text(why.trim_start_matches([':', '.', ' ', '\n']))
                .results(results)
                .reason("The model judged the evidence too thin.");
        }
        if cited == 0 && !has_evidence {
            return Conclusion::insufficient("No evidence supports what the model says:")
                .text(answer)
                .reason("The model answered, but no tool found anything.");
        }
        let ranking = self.search.confidence.unwrap_or(0.0);
        let agrees = results.first().is_some_and(|first| first.path == ranked_first);
        let confidence = match (cited, agrees) {
            (0, _) => ranking,
            (_, true) => ranking.max(MODELS_OWN_CHOICE),
            (_, false) => MODELS_OWN_CHOICE,
        };
        let mut text = rest.trim_start_matches('\n').to_owned();
        if cited == 0 {
            let places = results.iter().take(PLACES_LISTED).map(heading).collect::<Vec<_>>();
            text += "\n\nThe model cites none of the places found. The best are:\n";
            text += &places.join("\n");
        }
        Conclusion::answer(opening.trim(), confidence)
            .text(text.trim_start_matches('\n'))
            .results(results)
            .reason("The model judged the evidence enough.")
    }
}

/// Where the answer first names a line of this result.
fn first_mention(answer: &str, result: &Citation) -> Option<usize> {
    let (path, lines) = (result.path.as_ref()?, result.start_line?..=result.end_line?);
    let is_within = |after: &str| {
        let digits =
            after.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        digits.parse().is_ok_and(|line| {
            lines.contains(&line) || result.highlights.iter().any(|shown| shown.line == line)
        })
    };
    let ends_a_name = |before: &str| before.ends_with(|it: char| it.is_alphanumeric() || it == '_');
    answer
        .match_indices(&format!("{path}:"))
        .find(|(at, found)| !ends_a_name(&answer[..*at]) && is_within(&answer[at + found.len()..]))
        .map(|(at, _)| at)
}

/// A report with `>` before every line, so that nothing in it can pass for an instruction.
pub fn quoted(report: &Report) -> String {
    let mut text = match &report.error {
        Some(error) => format!("The tool failed: {}", error.message),
        None => report.headline.clone().unwrap_or_else(|| report.summary.clone()),
    };
    match &report.text {
        Some(body) => text += &format!("\n{body}"),
        None => {
            for (rank, result) in report.results.iter().enumerate() {
                text += &format!("\n{}", heading(result));
                let is_short = result.start_line == result.end_line;
                if rank < PLACES_WITH_CODE || is_short {
                    text += &code(result);
                }
            }
        }
    }
    let kept = &text[..text.floor_char_boundary(LONGEST_QUOTATION)];
    let ending = if kept.len() < text.len() { "\n[cut for length]" } else { "" };
    kept.lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n") + ending
}

fn heading(result: &Citation) -> String {
    let labels = [Some(result.place()), result.symbol.clone(), result.note.clone()];
    labels.into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn code(result: &Citation) -> String {
    let snippet = result.snippet.iter().flat_map(|snippet| snippet.lines());
    let mut lines: Vec<_> = (result.start_line.unwrap_or(1)..).zip(snippet).collect();
    lines.extend(result.highlights.iter().map(|shown| (shown.line, shown.text.as_str())));
    lines.sort_by_key(|(number, _)| *number);
    lines.dedup_by_key(|(number, _)| *number);
    lines.iter().map(|(number, line)| format!("\n{number} │ {line}")).collect()
}
