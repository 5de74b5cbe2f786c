//! Definitions that nothing uses. A wrong finding costs more than a missed one, so a name that
//! occurs anywhere outside comments and dead code counts as used.

mod exempt;
mod files;
mod frameworks;
mod manifests;
mod surface;

use sleuth_code_graph::{Language, Symbol};
use sleuth_heuristics::prose::count;
use sleuth_heuristics::text::escaped;
use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Pattern};

use self::exempt::Exemptions;
use self::surface::Surface;
use crate::finding::{Finding, Risk};
use crate::mentions::{MOST_KEPT, Mention, Mentions};
use crate::survey::Survey;

/// How long a chain of dead code that only dead code uses is followed.
const MOST_ROUNDS: usize = 6;

struct Candidate {
    file: usize,
    symbol: Symbol,
    /// The mentions that may be uses of it.
    uses: Vec<Mention>,
}

pub fn findings(survey: &Survey, mentions: &Mentions) -> Result<Vec<Finding>> {
    let surface = Surface::of(survey, mentions)?;
    let exemptions = Exemptions::new(survey, mentions);
    let dead_files =
        if mentions.is_complete { files::unused(survey, mentions, &surface)? } else { Vec::new() };
    let mut candidates = Vec::new();
    for (position, file) in survey.subjects().filter(|(position, _)| !dead_files.contains(position))
    {
        for symbol in file.symbols().filter(|symbol| rule(symbol).is_some()) {
            let all = mentions.of(&symbol.name);
            let is_confined = is_confined(&symbol);
            // A C header that was not read may paste the name together.
            let is_decidable =
                mentions.is_complete || (is_confined && file.language != Language::C);
            if all.is_empty() || all.len() > MOST_KEPT || !is_decidable {
                continue;
            }
            let is_use = |mention: &&Mention| match mention.file.map(|file| file as usize) {
                Some(file) if file == position && holds(&symbol, mention.line) => false,
                // Another file's own definition of the name is what its mentions mean.
                Some(file) if file != position && is_confined => {
                    !survey.files[file].definitions.iter().any(|other| other.name == symbol.name)
                }
                Some(file) if file == position => !is_declaration(&symbol, mention.line),
                _ => true,
            };
            let uses = all.iter().filter(is_use).copied().collect();
            candidates.push(Candidate { file: position, symbol, uses });
        }
    }

    let mut dead: Vec<Candidate> = Vec::new();
    let mut dead_by_file: Vec<Vec<Symbol>> = vec![Vec::new(); survey.files.len()];
    for _ in 0..MOST_ROUNDS {
        let is_in_dead_code = |mention: &Mention| {
            mention.file.is_some_and(|file| {
                dead_by_file[file as usize].iter().any(|symbol| holds(symbol, mention.line))
            })
        };
        let unused: Vec<_> = candidates
            .extract_if(.., |candidate| candidate.uses.iter().all(is_in_dead_code))
            .collect();
        for candidate in unused {
            let symbol = &candidate.symbol;
            if !surface.holds(candidate.file, symbol)
                && !exemptions.cover(symbol)
                && !is_taken_by_value(symbol)?
            {
                dead_by_file[candidate.file].push(symbol.clone());
                dead.push(candidate);
            }
        }
    }
    dead.retain(|inner| {
        !dead_by_file[inner.file].iter().any(|outer| {
            let is_member = outer.is_type() && inner.symbol.owner_name() == Some(&outer.name);
            *outer != inner.symbol
                && (is_member
                    || (outer.line < inner.symbol.line && holds(outer, inner.symbol.line)))
        })
    });
    dead.sort_by_key(|candidate| std::cmp::Reverse(length(&candidate.symbol)));
    Ok(dead_files
        .iter()
        .map(|&position| files::finding(&survey.files[position]))
        .chain(dead.iter().map(finding))
        .collect())
}

fn rule(symbol: &Symbol) -> Option<&'static str> {
    Some(match symbol.kind.as_str() {
        "function" | "method" => "unused-function",
        "class" | "struct" | "interface" | "trait" | "type" => "unused-type",
        "enum" => "unused-enum",
        "variant" => "unused-variant",
        "constant" | "variable" | "macro" => "unused-constant",
        _ => return None,
    })
}

/// Whether the language keeps other files from naming it.
fn is_confined(symbol: &Symbol) -> bool {
    let is_source = !sleuth_heuristics::paths::is_header(&symbol.file.path);
    symbol.is("private")
        && is_source
        && matches!(symbol.file.language, Language::C | Language::Java | Language::JavaScript)
}

fn holds(symbol: &Symbol, line: u32) -> bool {
    symbol.span.contains(line)
}

/// Whether the line only declares the symbol again, or opens a block of its methods.
fn is_declaration(symbol: &Symbol, line: u32) -> bool {
    let file = &symbol.file;
    file.definitions.iter().any(|other| {
        let is_prototype = other.name == symbol.name
            && other.container == symbol.container
            && other.is("declaration");
        let is_own_method = symbol.is_type()
            && other.kind == "method"
            && other.container.as_ref() == Some(&symbol.name);
        (is_prototype && other.line == line) || (is_own_method && other.span.contains(line))
    }) || (symbol.is_type()
        && file.language == Language::Rust
        && file.line(line).starts_with(&format!("impl {} ", symbol.name)))
}

/// Whether a variant's enum is iterated over or built from data, which needs no variant's name.
fn is_taken_by_value(symbol: &Symbol) -> Result<bool> {
    let Some(owner) = symbol.owner_name().filter(|_| symbol.kind == "variant").map(escaped) else {
        return Ok(false);
    };
    let pattern = format!(
        r"\b{owner}(\(|\[|\.(values|valueOf|__members__)|::(iter|from|try_from))|\b(in|of|typeof|as) {owner}\b[^.]|[(=,] ?{owner}[,)]"
    );
    let hits = search::grep(&Pattern::regex(pattern), &Language::scope(), 5, 50)?.hits;
    Ok(hits.iter().any(|hit| !hit.text.contains("class ") && !hit.text.contains("import ")))
}

fn length(symbol: &Symbol) -> usize {
    symbol.span.lines() as usize
}

fn finding(candidate: &Candidate) -> Finding {
    let symbol = &candidate.symbol;
    let why = if candidate.uses.is_empty() {
        "no code, string or setting names it"
    } else {
        "only other unused code names it"
    };
    Finding {
        rule: rule(symbol).unwrap_or_default(),
        title: format!("Unused {} `{}`", symbol.kind, symbol.label()),
        risk: Risk::graded(length(symbol), 30, usize::MAX),
        place: symbol.citation(),
        evidence: vec![format!("{}  {}, and {why}", symbol.place(), count(length(symbol), "line"))],
        next_step: "delete it, unless something outside this repository reaches it".to_owned(),
    }
}
