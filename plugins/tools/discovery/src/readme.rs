//! What a README says that its folder is.

use sleuth_manifests::Fact;
use sleuth_paths as paths;
use sleuth_paths::joined;
use sleuth_text::prose::first_sentence;
use sleuth_text::scan::is_among;
use sleuth_text::words::{self, folded};

use crate::markup::plain;
use crate::survey::{self, Survey};

/// Headings under which a README speaks of something else than the project.
const ASIDES: &str = "sponsor sponsors sponsored sponsorship backers supporters donate donations \
    funding partners thanks advertisement contents toc news announcement announcements notice \
    warning hiring support install installation installing license licence contributing \
    contributors changelog translations download downloads building requirements prerequisites";
/// Headings under which it says what the project is.
const INTRODUCTIONS: &str = "about overview introduction intro description summary what synopsis";
const ADVERTS: [&str; 14] = [
    "sponsor",
    "sign up",
    "free trial",
    "free month",
    "discount",
    "coupon",
    "we're hiring",
    "we are hiring",
    "brought to you by",
    "supported by",
    "donat",
    "special thanks",
    "stand with",
    "try it for free",
];
const POINTERS: &str = "see please visit note warning important tip caution join check follow read \
    welcome click looking if english documentation docs copyright licensed run install to you";
const MOST_PARAGRAPHS: usize = 60;

struct Paragraph {
    line: u32,
    text: String,
    /// The one that it stands under, in plain text.
    heading: String,
    is_under_title: bool,
}

/// The folder's own, with a translation's last.
pub fn path<'a>(survey: &'a Survey, folder: &'a str) -> Option<&'a str> {
    let is_readme = |path: &&str| {
        paths::name(path).to_lowercase().starts_with("readme") && paths::language(path).is_none()
    };
    let own = survey
        .directly_in(folder)
        .filter(is_readme)
        .min_by_key(|path| (paths::stem(path).len(), !path.ends_with(".md")));
    let elsewhere = || {
        let places = [".github/README.md", "docs/README.md"].map(|it| joined(folder, it));
        survey
            .below(folder)
            .iter()
            .map(String::as_str)
            .find(|path| places.iter().any(|it| it == path))
    };
    // A link is not among the files, but what it leads to is.
    let linked = || {
        let target = sleuth_sdk::files::read(&joined(folder, "README.md"), None, 1).ok()?.path;
        survey.paths.iter().map(String::as_str).find(|path| *path == target)
    };
    own.or_else(linked).or_else(elsewhere)
}

/// Its title, if that is short enough to be a name.
pub fn title(path: &str) -> Option<String> {
    let title = paragraphs(&survey::text(path)).1?;
    (title.split(' ').count() <= 4).then_some(title)
}

pub fn purpose(path: &str, name: Option<&str>) -> Option<Fact> {
    let (line, sentence) = purpose_in(&survey::text(path), name)?;
    Some(Fact::new(sentence, path, line))
}

/// The first sentence of the first paragraph that describes the project, and its line.
fn purpose_in(text: &str, name: Option<&str>) -> Option<(u32, String)> {
    let (paragraphs, title) = paragraphs(text);
    let names: Vec<_> =
        name.into_iter().chain(title.as_deref()).map(|it| folded(paths::name(it))).collect();
    let heading_has = |paragraph: &Paragraph, list: &str| {
        words::split(&paragraph.heading).iter().any(|word| is_among(word, list))
    };
    let is_named = |paragraph: &Paragraph| {
        // A path that starts with the folder's name speaks of something within it.
        let opening = paragraph.text.split(' ').take(5).filter(|it| it.matches('/').count() < 2);
        let opening = folded(&opening.collect::<String>());
        names.iter().any(|name| !name.is_empty() && opening.contains(name))
    };
    let is_prose = |paragraph: &&Paragraph| {
        let lower = paragraph.text.to_lowercase();
        let first_word = words::identifiers(&lower).next().unwrap_or_default();
        let is_secondary = !paragraph.is_under_title && heading_has(paragraph, ASIDES);
        paragraph.text.split(' ').count() >= 3
            && !is_secondary
            && !is_among(first_word, POINTERS)
            && (!first_sentence(&lower).ends_with(':')
                || is_named(paragraph) && lower.contains(" is a"))
            && !first_sentence(&lower).contains("://")
            && (is_named(paragraph) && lower.contains(" is a")
                || !ADVERTS.iter().any(|it| lower.contains(it)))
    };
    let mut prose = paragraphs.iter().filter(is_prose);
    let introduces = |it: &&Paragraph| {
        it.is_under_title
            || heading_has(it, INTRODUCTIONS)
            || is_named(it) && it.text.split(' ').take(8).any(|word| word == "is")
    };
    let defines = |it: &&Paragraph| {
        let subject = it.text.split_once(" is ").map(|(subject, _)| folded(subject));
        subject.is_some_and(|subject| names.contains(&subject))
    };
    let definition = prose.clone().take(3).filter(introduces).find(defines);
    // What stands above the title is as often a banner as a description.
    let best = definition
        .or_else(|| prose.clone().find(introduces))
        .or_else(|| prose.find(|it| it.heading.is_empty()))?;
    Some((best.line, first_sentence(&best.text).trim_end_matches(':').to_owned()))
}

/// The paragraphs of prose, and the title.
fn paragraphs(text: &str) -> (Vec<Paragraph>, Option<String>) {
    let (mut found, mut title, mut heading) = (Vec::new(), None, String::new());
    let (mut is_under_title, mut closing) = (false, None);
    let mut lines: Vec<(u32, &str)> = Vec::new();
    let is_rule = |line: &str| {
        line.len() > 2 && "=-~*^#".chars().any(|mark| line.chars().all(|it| it == mark))
    };
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        let trimmed = line.trim();
        if let Some(mark) = closing {
            closing = (!trimmed.contains(mark)).then_some(mark);
            continue;
        }
        closing = match trimmed {
            "---" if number == 1 => Some("---"),
            _ if trimmed.starts_with("```") => Some("```"),
            _ if trimmed.starts_with("<!--") && !trimmed.contains("-->") => Some("-->"),
            _ if trimmed.starts_with("<table") && !trimmed.contains("</table") => Some("</table"),
            _ => None,
        };
        let marked = match trimmed.as_bytes() {
            _ if is_rule(trimmed) => (lines.len() == 1)
                .then(|| (lines.remove(0).1, !trimmed.starts_with('-') || title.is_none())),
            [b'#' | b'=', next, ..] => Some((trimmed.trim_matches(['#', '=']), *next == b' ')),
            [b'<', b'h', level @ b'1'..=b'2', ..] => Some((trimmed, *level == b'1')),
            _ => None,
        };
        if marked.is_none() && closing.is_none() && !trimmed.is_empty() && !is_rule(trimmed) {
            lines.push((number, line));
            if !trimmed.ends_with("</p>") {
                continue;
            }
        }
        found.extend(prose(&lines).map(|(line, text)| Paragraph {
            line,
            text,
            heading: heading.clone(),
            is_under_title,
        }));
        lines.clear();
        if let Some((written, is_top)) = marked {
            heading = plain(written).text;
            let is_secondary = words::split(&heading)
                .iter()
                .all(|word| is_among(word, ASIDES) || words::is_filler(word));
            is_under_title = title.is_none()
                && (is_top || found.is_empty())
                && (!is_secondary || heading.is_empty());
            if is_under_title {
                title = Some(heading.clone());
            }
        }
        if found.len() == MOST_PARAGRAPHS {
            break;
        }
    }
    (found, title.filter(|title| !title.is_empty()))
}

/// None for badges, links, lists, tables, code and directives.
fn prose(lines: &[(u32, &str)]) -> Option<(u32, String)> {
    let first = lines.first()?.1;
    let openings = ["- ", "* ", "+ ", "1. ", "|", "..", ":", "> [!", "$ ", "image:"];
    let is_code = (first.starts_with("    ") || first.starts_with('\t'))
        && !first.trim_start().starts_with('<');
    if is_code
        || first.contains("]: ")
        || openings.iter().any(|it| first.trim_start().starts_with(it))
    {
        return None;
    }
    let is_text = |&&(_, line): &&(u32, &str)| {
        let line = plain(line);
        line.linked * 10 < line.text.matches(char::is_alphanumeric).count() * 9
    };
    let start = lines.iter().find(is_text)?.0;
    let own = lines
        .iter()
        .filter(|line| line.0 >= start)
        .map(|(_, line)| line.trim().trim_start_matches("> "));
    let whole = plain(
        &own.take_while(|line| !line.starts_with("- ") && !line.starts_with("* "))
            .collect::<Vec<_>>()
            .join(" "),
    );
    (whole.linked * 10 < whole.text.len() * 6 && !whole.text.contains("=\""))
        .then_some((start, whole.text))
}

#[cfg(test)]
mod tests {
    use super::purpose_in;

    #[test]
    fn what_is_not_about_the_project_is_passed_over() {
        for opening in [
            "## Our sponsors\n\nAcme hosts all your apps in one place.\n\n# kelp\n\n",
            "Acme hosts all your apps in one place.\n\n# kelp\n\n",
            "# kelp\n\n[![ci](a)](b)\n\n- [Install](#a)\n- [Use](#b)\n\n",
            "# kelp\n\nSponsored by Acme, the home of your apps.\n\n",
            "<h1 align=center>kelp</h1>\n<p><a href=x>Docs</a> | <a href=y>Chat room</a></p>\n\n",
            "====\nkelp\n====\n\n.. image:: a.svg\n   :alt: the build status\n\n",
            "# kelp\n\n<!--\nEdit the source of this file.\n-->\n> [!NOTE]\n> Version 2 is out now.\n\n",
            "# kelp\n\n## Contents\n\nAll of the sections below.\n\n## About\n\n",
        ] {
            let found =
                purpose_in(&format!("{opening}A planner for\nsea farms. It is fast.\n"), None);
            assert_eq!(
                found.map(|it| it.1).as_deref(),
                Some("A planner for sea farms."),
                "{opening}"
            );
        }
    }

    #[test]
    fn instructions_are_no_description() {
        assert_eq!(purpose_in("# kelp\n\n## Usage\n\nStart the server and wait.\n", None), None);
        let text = "# kelp\n\n## Mail\n\nThe HTML in `./kelp/mail/` is generated.\n";
        assert_eq!(purpose_in(text, None), None);
    }
}
