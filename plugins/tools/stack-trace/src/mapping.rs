//! Finds a frame's file by the end of its path, its function by name, and its line by its text.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sleuth_code_graph::{Graph, Language, Symbol};
use sleuth_paths::{self as paths, Role};
use sleuth_sdk::Result;
use sleuth_text::scan::{around, is_among};
use sleuth_text::words;

use crate::unparsed;
use sleuth_traces::frames::Frame;

/// Folders below which a path starts with the name of an installed package.
const INSTALL_FOLDERS: &str = "site-packages dist-packages node_modules";

#[derive(PartialEq)]
pub enum Fit {
    /// Nothing says that the line has moved.
    Same,
    /// The line's text is elsewhere in the function.
    LineMoved,
    /// A line much like it is in the function.
    LineChanged,
    /// The call of the next frame's function is elsewhere in the function.
    CallMoved,
    FunctionOnly,
    FileOnly,
}

pub struct Function {
    pub label: String,
    pub qualified_name: String,
}

impl From<Symbol> for Function {
    fn from(symbol: Symbol) -> Self {
        Self { label: symbol.label(), qualified_name: symbol.qualified_name() }
    }
}

pub struct Mapped {
    pub path: String,
    pub line: u32,
    pub code: String,
    pub function: Option<Function>,
    pub fit: Fit,
    pub has_changed_file: bool,
}

/// The frames that lie in this repository, innermost first.
pub fn map<'a>(graph: &Graph, frames: &'a [Frame]) -> Result<Vec<(&'a Frame, Mapped)>> {
    let files: Vec<_> = frames.iter().map(|frame| candidates(graph, frame)).collect();
    graph.load(files.iter().flatten().map(|&(path, _)| path));
    let mut mapped = Vec::new();
    for (index, (frame, files)) in frames.iter().zip(&files).enumerate() {
        let callee = index.checked_sub(1).and_then(|inner| name_of(&frames[inner]));
        let place = match Language::of(&frame.path) {
            Some(_) => map_frame(graph, frame, files, callee)?,
            None => unparsed::map_frame(frame)?,
        };
        mapped.extend(place.map(|place| (frame, place)));
    }
    // A Rust panic's own line is repeated by its backtrace, which also names the function.
    if let [(first, _), (second, _), ..] = &mapped[..]
        && first.function.is_none()
        && first.line == second.line
    {
        mapped.remove(0);
    }
    Ok(mapped)
}

pub fn name_of(frame: &Frame) -> Option<&str> {
    frame.function.as_deref()?.rsplit('.').next()
}

/// The files that a frame may mean, and whether the path alone settles it.
fn candidates<'a>(graph: &'a Graph, frame: &Frame) -> Vec<(&'a str, bool)> {
    // A release's folder carries its version: `shop-1.2.0/src`, `shop@v1.8.1/`.
    let parts: Vec<_> = frame.path.split('/').filter(|part| *part != ".").collect();
    let is_installed = parts.iter().any(|part| is_among(part, INSTALL_FOLDERS));
    let is_runtime = !is_installed
        && ["/rustc/", "/lib/python", "/Lib/", "/go/src/runtime/", "/local/go/src/", "node:"]
            .iter()
            .any(|mark| frame.path.contains(mark));
    let installed = parts
        .iter()
        .rposition(|part| is_among(part, INSTALL_FOLDERS))
        .map(|at| parts.len() - at - 1);
    let shared = |path: &str| {
        let folders = paths::folder(path).rsplit('/').zip(parts.iter().rev().skip(1));
        1 + folders.take_while(|(ours, theirs)| ours == *theirs).count()
    };
    let is_namesake = |path: &&str| {
        paths::stem(path) == paths::stem(&frame.path)
            && Language::of(path) == Language::of(&frame.path)
    };
    let mut found: Vec<_> = graph
        .modules
        .paths
        .iter()
        .map(String::as_str)
        .filter(|path| path.contains(paths::stem(&frame.path)))
        .filter(is_namesake)
        .collect();
    found.retain(|path| {
        let is_whole = shared(path) == path.split('/').count();
        // `other/utils.py` is not `shop/utils.py`, and `java/util/List.java` is not ours.
        let needed = match paths::extension(path) {
            "py" => installed,
            "java" => Some(parts.len()),
            _ => None,
        };
        (!is_runtime || shared(path) > 2)
            && (is_whole || needed.is_none_or(|needed| shared(path) >= needed.min(2)))
    });
    found.sort_by_key(|path| (Reverse(shared(path)), paths::role(path) != Role::Source));
    let is_settled = |path: &str| {
        shared(path) >= parts.len()
            || shared(path) - usize::from(paths::name(paths::folder(path)) == "src") > 1
    };
    found.into_iter().take(6).map(|path| (path, is_settled(path))).collect()
}

fn map_frame(
    graph: &Graph,
    frame: &Frame,
    files: &[(&str, bool)],
    callee: Option<&str>,
) -> Result<Option<Mapped>> {
    let name = name_of(frame);
    let in_files = files.iter().filter_map(|&(path, _)| graph.file(path)).find_map(|file| {
        best_function(frame, file.symbols().filter(|symbol| Some(&*symbol.name) == name).collect())
    });
    if let Some(function) = in_files {
        return Ok(Some(within(frame, function, callee)));
    }
    let Some(file) =
        files.iter().find(|&&(_, is_settled)| is_settled).and_then(|&(path, _)| graph.file(path))
    else {
        return Ok(None);
    };
    if let Some(name) = name {
        graph.discover(&[name])?;
        let mut elsewhere = graph.known(name);
        elsewhere.retain(|symbol| {
            symbol.file.role == file.role
                && symbol.file.language == file.language
                && !symbol.is("declaration")
        });
        let is_only_one = elsewhere.len() == 1;
        if let Some(function) = best_function(frame, elsewhere)
            .filter(|function| is_only_one || similar_line(frame, function).is_some())
        {
            return Ok(Some(Mapped { has_changed_file: true, ..within(frame, function, callee) }));
        }
    }
    let traced = frame.line.unwrap_or(1).clamp(1, file.total_lines.max(1));
    let same_text = (1..=file.total_lines)
        .filter(|&line| frame.code.as_deref() == Some(file.line(line).trim()));
    let (line, fit) = match same_text.min_by_key(|line| line.abs_diff(traced)) {
        Some(line) if line != traced => (line, Fit::LineMoved),
        None if name.is_some() => (1, Fit::FileOnly),
        _ => (traced, Fit::Same),
    };
    let function =
        if fit == Fit::FileOnly { None } else { file.around(line).find(Symbol::is_function) };
    Ok(Some(Mapped {
        path: file.path.clone(),
        line,
        code: file.line(line).to_owned(),
        function: function.map(Function::from),
        fit,
        has_changed_file: false,
    }))
}

fn best_function(frame: &Frame, namesakes: Vec<Symbol>) -> Option<Symbol> {
    let owner = frame.function.as_deref()?.rsplit('.').nth(1);
    let traced = frame.line.unwrap_or(0);
    namesakes.into_iter().filter(|symbol| symbol.is_function() || symbol.is_type()).min_by_key(
        |function| {
            let distance = function
                .line
                .saturating_sub(traced)
                .max(traced.saturating_sub(function.span.end_line));
            (
                line_with_code(frame, function).is_none(),
                similar_line(frame, function).is_none(),
                owner.is_some() && function.owner_name() != owner,
                function.is("declaration"),
                distance,
            )
        },
    )
}

fn line_with_code(frame: &Frame, function: &Symbol) -> Option<u32> {
    // A formatter may have changed the quotes and spaces since.
    let bare = |code: &str| code.replace('\'', "\"").replace(' ', "");
    let code = bare(frame.code.as_deref()?);
    let lines = (function.line..=function.span.end_line)
        .filter(|&line| bare(function.file.line(line).trim()) == code);
    lines.min_by_key(|line| line.abs_diff(frame.line.unwrap_or(0)))
}

/// The line that shares most of its names with the traced one, if one shares two thirds.
fn similar_line(frame: &Frame, function: &Symbol) -> Option<u32> {
    let traced: BTreeSet<_> = words::identifiers(frame.code.as_deref()?).collect();
    let likeness = |line: u32| {
        let names: BTreeSet<_> = words::identifiers(function.file.line(line)).collect();
        (100 * names.intersection(&traced).count() / names.union(&traced).count().max(1), line)
    };
    (function.line..=function.span.end_line)
        .map(likeness)
        .max()
        .filter(|&(share, _)| share >= 66)
        .map(|(_, line)| line)
}

fn within(frame: &Frame, function: Symbol, callee: Option<&str>) -> Mapped {
    let (file, lines) = (function.file.clone(), function.line..=function.span.end_line);
    let traced = frame.line.unwrap_or(0);
    let calls = |line: &u32| {
        callee.is_some_and(|callee| {
            around(file.line(*line), callee).any(|(_, after)| after.starts_with(['(', ':', '<']))
        })
    };
    let call = lines.clone().skip(1).filter(calls).min_by_key(|line| line.abs_diff(traced));
    let (line, fit) = match (line_with_code(frame, &function), call) {
        (Some(line), _) | (None, Some(line)) if line == traced => (line, Fit::Same),
        (Some(line), _) => (line, Fit::LineMoved),
        (None, _) if let Some(line) = similar_line(frame, &function) => (line, Fit::LineChanged),
        (None, Some(line)) => (line, Fit::CallMoved),
        (None, None) if lines.contains(&traced) && frame.code.is_none() => (traced, Fit::Same),
        (None, None) => (function.line, Fit::FunctionOnly),
    };
    Mapped {
        path: file.path.clone(),
        line,
        code: file.line(line).to_owned(),
        function: Some(Function::from(function)),
        fit,
        has_changed_file: false,
    }
}
