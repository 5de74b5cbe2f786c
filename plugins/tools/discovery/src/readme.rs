//! What the README says the project is.

use sleuth_heuristics::paths;
use sleuth_heuristics::prose::shortened;

use crate::survey::{self, Fact, Survey};

pub fn path(survey: &Survey) -> Option<&str> {
    survey.shallowest(|path| paths::stem(path).eq_ignore_ascii_case("readme")).first().copied()
}

/// Its first line, if that is a short heading.
pub fn title(survey: &Survey) -> Option<String> {
    let lines = survey::lines(path(survey)?);
    let (first, second) = (&lines.first()?.1, &lines.get(1)?.1);
    let title = first.strip_prefix("# ").or(second.starts_with("==").then_some(first))?.trim();
    (title.split(' ').count() <= 4 && !title.contains(['<', '['])).then(|| title.to_owned())
}

/// The first sentence of its first paragraph of prose.
pub fn purpose(survey: &Survey) -> Option<Fact> {
    let path = path(survey)?;
    let lines = survey::lines(path);
    let paragraphs = lines.split(|(_, line)| line.trim().is_empty() || line.starts_with('#'));
    paragraphs.take(40).find_map(|paragraph| {
        let (number, first) = paragraph.first()?;
        let is_markup = first.starts_with(['<', '!', '.', '|', '=', '-', ' ', '\t', ':'])
            || first.starts_with("[!")
            || first.starts_with("```");
        // An announcement or a pointer elsewhere says nothing of the project.
        let is_pointer = first.trim_start_matches(['*', '>', ' ']).starts_with('[')
            && first.trim_end_matches(['*', '.', ' ']).ends_with(')')
            || ["See ", "Please ", "Visit ", "Note"]
                .iter()
                .any(|opening| first.starts_with(opening));
        let is_title =
            paragraph.iter().any(|(_, line)| line.starts_with("===") || line.starts_with("---"));
        let text = without_markup(
            &paragraph.iter().map(|(_, line)| line.trim()).collect::<Vec<_>>().join(" "),
        );
        let sentence = text.split_inclusive(". ").next()?.trim();
        (!is_markup && !is_pointer && !is_title && sentence.split(' ').count() >= 3)
            .then(|| Fact::new(shortened(sentence, 240), path, *number))
    })
}

fn without_markup(markdown: &str) -> String {
    let mut text = String::new();
    let mut rest = markdown;
    while let Some((before, link)) = rest.split_once("](") {
        text.push_str(before);
        rest = link.split_once(')').map_or("", |(_, after)| after);
    }
    (text + rest).replace(['[', ']', '*', '>'], "")
}
