//! Prints a session's answer, with paths that open from where the user stands.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::Path;

use aho_corasick::{AhoCorasick, MatchKind};
use anstyle::Style;

use super::{BOLD, DIM, PLACE, Text};
use crate::InvestigationSession;
use crate::session::READ_AS;

/// `here` is the user's folder, relative to the root.
pub(in crate::cli) fn print_answer(session: &InvestigationSession, here: &Path) {
    session.warnings.iter().for_each(|warning| super::print_warning(warning));
    if let Some(error) = &session.error {
        return super::print_error(error);
    }
    print_body(session, here);
}

pub(super) fn print_body(session: &InvestigationSession, here: &Path) {
    if std::io::stderr().is_terminal() && !session.tools_used.is_empty() {
        Text::default().end_line().eprint();
    }
    let paths = cited_paths(session);
    let mut text = Text::default();
    let mut is_headline = true;
    for line in session.answer.split('\n') {
        if session.reading.is_some() && line.starts_with(READ_AS) {
            text.styled(DIM, line).end_line();
            is_headline = true;
            continue;
        }
        let is_bold = std::mem::take(&mut is_headline) || line.starts_with("## ");
        let style = if is_bold { BOLD } else { Style::new() };
        match line.split_once(" │ ").filter(|(number, _)| number.trim().parse::<u32>().is_ok()) {
            Some((number, code)) => text.styled(DIM, format!("{number} │ ")).plain(code),
            None => with_places(&mut text, line, style, paths.as_ref(), here),
        }
        .end_line();
    }
    text.print();
}

pub(super) fn cited_paths(session: &InvestigationSession) -> Option<AhoCorasick> {
    let paths: BTreeSet<_> =
        session.results.iter().filter_map(|result| result.path.as_deref()).collect();
    AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(paths).ok()
}

pub(super) fn with_places<'t>(
    text: &'t mut Text,
    line: &str,
    style: Style,
    paths: Option<&AhoCorasick>,
    here: &Path,
) -> &'t mut Text {
    let in_a_path = |letter: char| letter.is_alphanumeric() || "/_-".contains(letter);
    let mut copied = 0;
    for found in paths.into_iter().flat_map(|paths| paths.find_iter(line)) {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        if found.start() < copied
            || before.ends_with(|letter| in_a_path(letter) || letter == '.')
            || after.starts_with(in_a_path)
        {
            continue;
        }
        let digits = after
            .strip_prefix(':')
            .map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = if digits > 0 { &after[..=digits] } else { "" };
        text.styled(style, &before[copied..])
            .styled(PLACE, seen_from(here, &line[found.range()]) + number);
        copied = found.end() + number.len();
        // What follows `path:line: ` is the file's own text.
        if found.start() == 0 && line[copied..].starts_with(": ") {
            break;
        }
    }
    text.styled(style, &line[copied..])
}

/// Away from the root it starts with `./` or `../`, which is how tools know to start from here.
pub(in crate::cli) fn seen_from(here: &Path, path: &str) -> String {
    let Some((climbs, rest)) = here
        .ancestors()
        .enumerate()
        .find_map(|(climbs, folder)| Some((climbs, Path::new(path).strip_prefix(folder).ok()?)))
    else {
        return path.to_owned();
    };
    match climbs {
        0 if here.as_os_str().is_empty() => path.to_owned(),
        0 => format!("./{}", rest.display()),
        _ => format!("{}{}", "../".repeat(climbs), rest.display()),
    }
}
