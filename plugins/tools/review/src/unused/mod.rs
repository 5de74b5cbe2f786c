//! Definitions that nothing uses. A wrong finding costs more than a missed one, so a name that
//! occurs anywhere outside comments and dead code counts as used.

mod exempt;
mod exempt_in_file;
mod files;
mod frameworks;
mod manifests;
mod surface;
mod suspects;

use std::collections::{BTreeMap, BTreeSet};

use sleuth_code_graph::{Language, Symbol};
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::{Result, syntax};
use sleuth_text::prose::count;
use sleuth_text::scan::escaped;

use self::exempt::Exemptions;
use self::surface::Surface;
pub use self::suspects::{suspects, trimmed};
use crate::Review;
use crate::baseline::Baseline;
use crate::clock::Stage;
use crate::finding::{Finding, Risk};
use crate::mentions::{MOST_KEPT, Mention, Mentions, as_word};
use crate::survey::Survey;

/// How long a chain of dead code that only dead code uses is followed.
const MOST_ROUNDS: usize = 6;

struct Candidate {
    file: usize,
    symbol: Symbol,
    /// The mentions that may be uses of it.
    uses: Vec<Mention>,
}

/// Some definitions, by the position of their file.
#[derive(Default)]
struct Regions(BTreeMap<usize, Vec<Symbol>>);

impl Regions {
    fn add(&mut self, candidate: &Candidate) {
        self.0.entry(candidate.file).or_default().push(candidate.symbol.clone());
    }

    fn in_file(&self, file: usize) -> impl Iterator<Item = &Symbol> {
        self.0.get(&file).into_iter().flatten()
    }

    fn hold(&self, mention: &Mention) -> bool {
        mention
            .file
            .is_some_and(|file| self.in_file(file as usize).any(|it| holds(it, mention.line)))
    }
}

pub fn findings<'a>(
    review: &'a Review,
    mentions: &Mentions,
) -> Result<impl Iterator<Item = Finding> + use<'a>> {
    let survey = &review.survey;
    let surface = Surface::of(survey, mentions)?;
    let exemptions = Exemptions::new(survey, mentions);
    let mut dead_files =
        if mentions.is_complete { files::unused(survey, mentions, &surface)? } else { Vec::new() };
    let mut candidates = Vec::new();
    for (position, file) in survey.subjects().filter(|(position, _)| !dead_files.contains(position))
    {
        let suspects = file.symbols().filter(is_suspect);
        candidates
            .extend(suspects.filter_map(|symbol| candidate(survey, mentions, position, symbol)));
    }
    if !mentions.is_complete {
        candidates = decidable_alone(candidates)?;
    }
    let mut dead = sweep(candidates, |Candidate { file, symbol, .. }| {
        let rule = rule(symbol).unwrap_or_default();
        // What is kept on purpose keeps alive what it uses.
        Ok(review.is_silenced(rule, &symbol.file.path, symbol.span.start_line, symbol.line)
            || surface.holds(*file, symbol)
            || exemptions.cover(symbol)
            || is_taken_by_value(review, symbol)?)
    })?;
    drop_parts(&mut dead);
    if let Some(baseline) = &review.baseline {
        dead = newly_dead(dead, baseline);
        dead_files.retain(|&position| files::is_newly_unused(&survey.files[position], baseline));
    }
    dead.sort_by_key(|candidate| std::cmp::Reverse(length(&candidate.symbol)));
    let dead_files = dead_files.into_iter().map(|position| files::finding(&survey.files[position]));
    Ok(dead_files.chain(dead.into_iter().map(|it| finding(&it))))
}

pub fn is_suspect(symbol: &Symbol) -> bool {
    symbol.is(suspects::SUSPECT)
}

/// None if its name is mentioned so often that it must be in use.
fn candidate(
    survey: &Survey,
    mentions: &Mentions,
    position: usize,
    symbol: Symbol,
) -> Option<Candidate> {
    let all = mentions.of(&symbol.name);
    if all.is_empty() || all.len() > MOST_KEPT {
        return None;
    }
    let is_use = |mention: &&Mention| match mention.file.map(|file| file as usize) {
        Some(file) if file == position => {
            !holds(&symbol, mention.line) && !is_declaration(&symbol, mention.line)
        }
        // Another file's own definition of the name is what its mentions mean.
        Some(file) if is_confined(&symbol) => {
            !survey.summaries[file].dropped.contains(&symbol.name)
                && !survey.files[file].definitions.iter().any(|other| other.name == symbol.name)
        }
        _ => true,
    };
    Some(Candidate { file: position, uses: all.iter().filter(is_use).copied().collect(), symbol })
}

/// Those that can be judged without having read every file.
fn decidable_alone(mut candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
    candidates.retain(|candidate| is_confined(&candidate.symbol));
    // In C, a macro in a header can name what is private to the file that includes it.
    let in_c = candidates.iter().filter(|it| it.symbol.file.language == Language::C);
    let names: BTreeSet<_> = in_c.map(|it| as_word(&it.symbol.name).to_owned()).collect();
    if !names.is_empty() {
        let names = Vec::from_iter(names);
        let counts = syntax::count_files(&names)?;
        let shared: BTreeSet<_> =
            names.iter().zip(counts).filter(|(_, files)| *files > 1).map(|it| it.0).collect();
        candidates.retain(|it| !shared.contains(&it.symbol.name));
    }
    Ok(candidates)
}

/// The candidates that have no uses but in each other, and are not exempt.
fn sweep(
    mut candidates: Vec<Candidate>,
    is_exempt: impl Fn(&Candidate) -> Result<bool>,
) -> Result<Vec<Candidate>> {
    let (mut dead, mut regions) = (Vec::new(), Regions::default());
    for _ in 0..MOST_ROUNDS {
        let is_unused = |it: &mut Candidate| it.uses.iter().all(|mention| regions.hold(mention));
        let unused: Vec<_> = candidates.extract_if(.., is_unused).collect();
        let known = dead.len();
        for candidate in unused {
            if !is_exempt(&candidate)? {
                regions.add(&candidate);
                dead.push(candidate);
            }
        }
        if dead.len() == known {
            break;
        }
    }
    Ok(dead)
}

/// What lies within other dead code goes with it, and needs no finding of its own.
fn drop_parts(dead: &mut Vec<Candidate>) {
    let mut regions = Regions::default();
    dead.iter().for_each(|candidate| regions.add(candidate));
    dead.retain(|Candidate { file, symbol: inner, .. }| {
        !regions.in_file(*file).any(|outer| {
            let is_member = outer.is_type() && inner.owner_name() == Some(&outer.name);
            outer != inner && (is_member || (outer.line < inner.line && holds(outer, inner.line)))
        })
    });
}

/// What the change added, what it took the last use from, and what only the latter uses.
fn newly_dead(mut dead: Vec<Candidate>, baseline: &Baseline) -> Vec<Candidate> {
    let mut new: Vec<_> = dead.extract_if(.., |it| !baseline.defined(&it.symbol)).collect();
    let mut orphaned = Regions::default();
    for _ in 0..MOST_ROUNDS {
        let is_orphaned = |it: &mut Candidate| {
            baseline.has_fewer_mentions(as_word(&it.symbol.name))
                || it.uses.iter().any(|it| orphaned.hold(it))
        };
        let found: Vec<_> = dead.extract_if(.., is_orphaned).collect();
        found.iter().for_each(|candidate| orphaned.add(candidate));
        new.extend(found);
    }
    new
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
pub fn is_confined(symbol: &Symbol) -> bool {
    let is_source = !sleuth_paths::is_header(&symbol.file.path);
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
fn is_taken_by_value(review: &Review, symbol: &Symbol) -> Result<bool> {
    let ("variant", Some(owner)) = (symbol.kind.as_str(), symbol.owner_name().map(escaped)) else {
        return Ok(false);
    };
    if review.clock.must_end(Stage::Judging) {
        return Ok(true);
    }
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
