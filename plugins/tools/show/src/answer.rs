//! Lays out a definition in full, and lists its namesakes.

use sleuth_paths as paths;
use sleuth_sdk::syntax::Definition;
use sleuth_sdk::types::Span;
use sleuth_sdk::{Citation, Error, Report, Result};
use sleuth_text::prose::{count, shortened};

use crate::heading::Syntax;
use crate::lookup::{Found, Standing};
use crate::source;

/// The host quotes no more than this of one place.
const MOST_LINES: u32 = 2000;
const LONGEST_HEADING: u32 = 500;
const WIDEST_LINE: usize = 400;
const OTHERS_LISTED: usize = 10;
const LINES_AROUND: u32 = 10;
const MOST_CONFIDENCE: f64 = 0.98;

pub fn definition(best: &Found, others: &[Found]) -> Result<Report> {
    let (path, span) = (&best.path, extent(&best.path, &best.definition, &best.siblings)?);
    let (name, kind) = (best.definition.qualified_name(), &best.definition.kind);
    // A class's constructors and a function's further clauses are shown already.
    let mut others: Vec<_> = others.iter().collect();
    others.retain(|other| other.path != *path || !span.contains(other.definition.line));
    let rivals = others.iter().filter(|other| other.standing == best.standing).count();
    let summary = format!("{} ({path})", count(others.len() + 1, "definition"));

    let mut text = numbered(path, span)?;
    let mut results = vec![citation(best, span).quote(MOST_LINES)];
    if let Some((index, span)) = better_documented(best, span, &others)? {
        let declaration = others.remove(index);
        let place = format!("{}:{}", declaration.path, span.start_line);
        text += &format!("\n\nDeclared at {place}:\n{}", numbered(&declaration.path, span)?);
        results.push(citation(declaration, span).quote(MOST_LINES));
    }
    if !others.is_empty() {
        text += &format!("\n\n{} of that name:", count(others.len(), "other definition"));
    }
    for other in others.iter().take(OTHERS_LISTED) {
        let Definition { line, kind, span, .. } = &other.definition;
        let remark = if other.definition.is("declaration") { " (declaration)" } else { "" };
        let name = other.definition.qualified_name();
        text += &format!("\n{}:{line}  {kind} {name}{remark}", other.path);
        results.push(citation(other, Span { start_line: *line, ..*span }).quote(1));
    }
    if others.len() > OTHERS_LISTED {
        text += &format!("\nand {} more", others.len() - OTHERS_LISTED);
    }
    let report = Report::new(summary)
        .headline(format!(
            "{path}:{}  {kind} {name}, {}",
            span.start_line,
            count(span.lines(), "line")
        ))
        .evidence(format!("{path} defines the {kind} `{name}`"))
        .confidence(MOST_CONFIDENCE / (1 + rivals) as f64)
        .text(text)
        .results(results);
    Ok(if span.lines() > MOST_LINES {
        let rest = format!("{path}:{}-{}", span.start_line + MOST_LINES, span.end_line);
        report.warning(format!("shows the first {MOST_LINES} lines; the rest is {rest}"))
    } else {
        report
    })
}

/// The definition that holds a line of the first of `paths`, or else the lines around that one.
pub fn at_line(paths: &[String], line: u32) -> Result<Report> {
    let path = &paths[0];
    if line == 0 {
        return Err(Error::new("there is no line 0; lines count from 1"));
    }
    let total_lines = source::text(path, Span { start_line: line, end_line: line })?.total_lines;
    let siblings = source::definitions(&paths[..1])?.concat();
    let report = match holding(path, line, &siblings)?.cloned() {
        Some(found) => {
            let (path, standing) = (path.clone(), Standing::default());
            definition(
                &Found { path, definition: found, siblings: siblings.into(), standing },
                &[],
            )?
        }
        None if total_lines == 0 => return Err(Error::new(format!("{path} is empty"))),
        None => {
            let start_line = line.saturating_sub(LINES_AROUND).max(1);
            let span = Span { start_line, end_line: (line + LINES_AROUND).min(total_lines) };
            Report::new(format!("{} of {path}", count(span.lines(), "line")))
                .headline(format!("{path}:{line} is in no definition. These lines are around it."))
                .text(numbered(path, span)?)
                .results([Citation::lines(path, start_line, span.end_line).quote(span.lines())])
        }
    };
    Ok(match paths {
        [_, second, ..] => report
            .confidence(MOST_CONFIDENCE / paths.len() as f64)
            .warning(format!("{} files have that name, among them {second}", paths.len())),
        _ => report,
    })
}

/// The innermost definition that the line is in, or whose comment or decorators it is in.
fn holding<'d>(path: &str, line: u32, all: &'d [Definition]) -> Result<Option<&'d Definition>> {
    // A field, a variant or a closure says too little without what is around it.
    let is_fragment = |it: &Definition| {
        matches!(&*it.kind, "field" | "variant") || (it.is("local") && it.is("anonymous"))
    };
    let whole = || all.iter().filter(|it| !is_fragment(it));
    let around = whole().filter(|it| it.span.contains(line)).min_by_key(|it| it.span.lines());
    let next = whole().filter(|it| it.span.start_line > line).min_by_key(|it| it.span.start_line);
    Ok(match next {
        Some(next) if extent(path, next, all)?.contains(line) => Some(next),
        _ => around,
    })
}

/// C headers and TypeScript's overloads keep the comment with the declaration. This gives that
/// one's position in `others`, and its lines.
fn better_documented(
    best: &Found,
    shown: Span,
    others: &[&Found],
) -> Result<Option<(usize, Span)>> {
    let declarations = others.iter().enumerate().filter(|(_, other)| {
        other.definition.is("declaration")
            && other.definition.container == best.definition.container
    });
    let own_heading = best.definition.span.start_line.saturating_sub(shown.start_line);
    for (index, Found { path, definition, siblings, .. }) in declarations.take(OTHERS_LISTED) {
        let span = extent(path, definition, siblings)?;
        if definition.span.start_line - span.start_line > own_heading
            && Syntax::of(path).opens_comment(&source::text(path, span)?.text)
        {
            return Ok(Some((index, span)));
        }
    }
    Ok(None)
}

/// The lines of a definition, from its comment to its end.
fn extent(path: &str, definition: &Definition, siblings: &[Definition]) -> Result<Span> {
    let Span { start_line, end_line } = with_clauses(path, definition, siblings);
    // What stands above may look like a decorator and be a definition, as `@Inject Clock clock;` is.
    let ends_above = siblings.iter().map(|it| it.span.end_line).filter(|&end| end < start_line);
    let first = ends_above.max().unwrap_or(0).max(start_line.saturating_sub(LONGEST_HEADING)) + 1;
    let text = source::text(path, Span { start_line: first, end_line: start_line })?.text;
    let lines: Vec<_> = text.split('\n').collect();
    let heading =
        (lines.split_last()).map_or(0, |(own, above)| Syntax::of(path).heading_length(above, own));
    Ok(Span { start_line: start_line - heading as u32, end_line })
}

/// In some languages one function is written as several clauses in a row.
fn with_clauses(path: &str, definition: &Definition, siblings: &[Definition]) -> Span {
    if !matches!(paths::language(path), Some("Elixir" | "Erlang" | "Haskell")) {
        return definition.span;
    }
    let mut runs = siblings.chunk_by(|a, b| a.name == b.name && a.container == b.container);
    match runs.find(|run| run.contains(definition)) {
        Some([first, .., last]) => Span { end_line: last.span.end_line, ..first.span },
        _ => definition.span,
    }
}

fn numbered(path: &str, span: Span) -> Result<String> {
    let end_line = span.end_line.min(span.start_line + MOST_LINES - 1);
    let text = source::text(path, Span { end_line, ..span })?.text;
    let width = end_line.to_string().len();
    let row = |(number, line): (u32, &str)| {
        format!("  {number:>width$} │ {}", shortened(line, WIDEST_LINE))
    };
    Ok((span.start_line..).zip(text.split('\n')).map(row).collect::<Vec<_>>().join("\n"))
}

fn citation(found: &Found, span: Span) -> Citation {
    Citation::lines(&found.path, span.start_line, span.end_line)
        .symbol(found.definition.qualified_name())
        .data("definition", found.definition.kind.as_str())
}
