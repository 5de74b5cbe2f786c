//! The environment variables that the code reads, with their defaults.

mod fields;
mod wrappers;

use std::collections::BTreeMap;

use sleuth_paths as paths;
use sleuth_sdk::search::{self, Pattern};
use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{count, list as in_words, shortened};
use sleuth_text::scan::is_among;

use self::fields::{settings, tagged};
use self::wrappers::{wrapper, wrappers};
use crate::constants::{Constants, Text};
use crate::expression::{bracketed, elements, flattened, leading_name, literal};
use crate::framework::{Inventory, Kind, Rule};
use crate::listing::{Entry, Gaps, Listing};
use crate::scan::{Area, MOST_HITS, Scan};
use crate::site::Site;
use crate::source::Shape;

/// How deep functions that pass a name on are followed.
const WRAPPER_DEPTH: usize = 2;
/// What reads a variable in the languages that have no rules.
const OTHER_READS: &str = r"\b(getenv|get_env|fetch_env|getEnv|lookupEnv)\b|\.environment\[|\bsys\.env\b|\$ENV\{|\$env:|\$\{[A-Z_]+:?-";

pub struct Read {
    name: String,
    default: Option<String>,
    note: String,
    place: Citation,
}

pub fn list(area: &Area, wanted: Option<&str>) -> Result<Listing> {
    let mut gaps = Gaps::default();
    let mut variables: BTreeMap<String, Vec<Read>> = BTreeMap::new();
    for read in reads(area, &mut gaps)? {
        variables.entry(read.name.clone()).or_default().push(read);
    }
    if let Some(wanted) = wanted {
        let wanted = wanted.trim_start_matches('$');
        let reads = variables.remove(wanted).or_else(|| variables.remove(&wanted.to_uppercase()));
        let reads = reads.unwrap_or_default();
        let headline = match reads.len() {
            0 => format!("No code was found to read the environment variable {wanted}"),
            places => format!(
                "The environment variable {} is read in {}",
                reads[0].name,
                count(places, "place")
            ),
        };
        let entries = reads.chunks(1).map(|read| {
            let mut entry = entry(read);
            entry.columns = vec![
                read[0].place.place(),
                read[0].place.symbol.clone().unwrap_or_default(),
                entry.columns[1].clone(),
            ];
            entry
        });
        return Ok(Listing::new(headline, entries.collect(), gaps));
    }
    let headline = match variables.len() {
        0 => "No code was found to read an environment variable by name".to_owned(),
        total => format!("The code reads {}", count(total, "environment variable")),
    };
    Ok(Listing::new(headline, variables.values().map(|reads| entry(reads)).collect(), gaps))
}

fn entry(reads: &[Read]) -> Entry {
    let first = reads.iter().find(|read| read.default.is_some()).unwrap_or(&reads[0]);
    let mut defaults: Vec<_> = reads.iter().filter_map(|read| read.default.as_deref()).collect();
    defaults.sort_unstable();
    defaults.dedup();
    let default = match defaults[..] {
        [] => first.note.clone(),
        _ => format!("default {}", shortened(&in_words(defaults, "or"), 48)),
    };
    let more =
        if reads.len() > 1 { format!(" and {} more", reads.len() - 1) } else { String::new() };
    let citation = first.place.clone().note(&first.name).data("name", &*first.name);
    let citation = citation.data("default", first.default.clone()).data("reads", reads.len());
    Entry { columns: vec![first.name.clone(), default, first.place.place() + &more], citation }
}

fn reads(area: &Area, gaps: &mut Gaps) -> Result<Vec<Read>> {
    let (constants, mut reads, mut globs) = (Constants::default(), Vec::new(), Vec::new());
    for mut scan in Scan::all(Inventory::Environment, area, gaps)? {
        for _ in 0..WRAPPER_DEPTH {
            let wrappers = wrappers(&scan);
            if wrappers.rules.is_empty() {
                break;
            }
            scan.family.frameworks.push(wrappers);
            scan.read(area, gaps)?;
        }
        let sites = scan.sites();
        for site in &sites {
            let is_followed = |rule: Rule| sites.iter().any(|other| other.rule.call == rule.call);
            if site.rule.kind == Kind::Unseen {
                gaps.add(&site.rule.note, site.citation());
            } else if !is_assigned(site) && !wrapper(site).is_some_and(is_followed) {
                reads.extend(read(site, &constants, gaps));
            }
        }
        for (framework, source) in scan
            .family
            .frameworks
            .iter()
            .flat_map(|it| scan.sources.iter().map(move |source| (it, source)))
        {
            reads.extend(settings(source, &framework.settings_class));
            reads.extend(tagged(source, &framework.tags));
        }
        globs.extend(
            scan.family
                .globs
                .iter()
                .filter(|it| it.starts_with("*."))
                .map(|glob| format!("!{glob}")),
        );
    }
    let sources = paths::source_extensions().map(|extension| format!("*.{extension}"));
    let scope = area.scope(&sources.chain(globs).collect::<Vec<_>>());
    for hit in search::grep(&Pattern::regex(OTHER_READS), &scope, 1, MOST_HITS)?.hits {
        if area.counts(&hit.path)
            && let Some(language) = paths::language(&hit.path)
        {
            gaps.add(
                format!("reads in {language}, which has no rules"),
                Citation::line(&hit.path, hit.line),
            );
        }
    }
    Ok(reads)
}

fn read(site: &Site, constants: &Constants, gaps: &mut Gaps) -> Vec<Read> {
    let (source, rule) = (site.source, site.rule);
    let default = site.first(&rule.default).or_else(|| fallback(site));
    let default = default.map(|it| match bracketed(it) {
        Some((inner, _)) if it.starts_with('{') && site.call.block.is_some() => flattened(inner),
        _ => flattened(it),
    });
    let names = |written: &str| match site.subject() {
        Some(field) if written == rule.name => {
            vec![Text::known(&source.name(field).to_uppercase())]
        }
        // `process.env.hasOwnProperty(…)` reads no variable of that name.
        _ if site.call.has_key && source.code[site.call.arguments.end..].starts_with('(') => {
            Vec::new()
        }
        _ if site.call.has_key => vec![Text::known(crate::expression::unquoted(written))],
        _ => constants.values(source, written),
    };
    let mut reads = Vec::new();
    for Text { text: name, is_computed } in
        site.first(&rule.name).into_iter().flat_map(elements).flat_map(names)
    {
        if is_computed {
            gaps.add("names that are computed", site.citation());
            continue;
        }
        if name.is_empty()
            || name.contains(' ')
            || rule.upper_case && name.contains(char::is_lowercase)
        {
            continue;
        }
        let functions = source
            .around(site.offset())
            .filter(|&at| source.definitions[at].shape == Shape::Function);
        let function = functions.map(|at| source.name(at)).find(|name| !name.is_empty());
        let place = function.into_iter().fold(site.citation(), Citation::symbol);
        reads.push(Read { name, default: default.clone(), note: rule.note.clone(), place });
    }
    reads
}

/// Whether the code sets or deletes the variable here.
fn is_assigned(site: &Site) -> bool {
    let (before, after) =
        (&site.source.code[..site.call.range.start], &site.source.code[site.call.range.end..]);
    let after = after.trim_start_matches(']').trim_start_matches(' ');
    after.starts_with('=')
        && !after.starts_with("==")
        && !after.starts_with("=>")
        && !after.starts_with("=~")
        || before.ends_with("del ")
        || before.ends_with("delete ")
}

/// What an operator or a method after the read gives in its place.
fn fallback<'a>(site: &Site<'a>) -> Option<&'a str> {
    let code = &site.source.code;
    let is_destructured = site.call.arguments.start < site.offset() && site.call.has_key;
    let end = if is_destructured { site.call.arguments.end } else { site.call.range.end };
    let after = code[end..].trim_start_matches([']', '!']).trim_start();
    let after = after
        .strip_prefix(".ok()")
        .or(after.strip_prefix(".presence"))
        .unwrap_or(after)
        .trim_start();
    if let Some(call) =
        [".unwrap_or_else", ".unwrap_or"].iter().find_map(|it| after.strip_prefix(it))
    {
        let value = bracketed(call)?.0.rsplit('|').next()?.trim();
        return Some(
            literal(value).map_or(value, |it| value[..value.len() - it.rest.len()].trim()),
        );
    }
    let operators: &[&str] = if is_destructured { &["="] } else { &["??", "||", "?:", "or "] };
    let value = operators.iter().find_map(|operator| after.strip_prefix(operator))?.trim_start();
    if let Some(literal) = literal(value) {
        let end = site.source.range_of(literal.content)?.end + 1;
        return code.get(site.source.range_of(value)?.start..end);
    }
    // Anything but a plain value is sooner the other half of a condition.
    let name = &value[..leading_name(value).len()];
    let is_plain =
        name.starts_with(|it: char| it.is_ascii_digit()) || is_among(name, "true false True False");
    let is_constant = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    (is_plain || is_constant && name != "ENV").then_some(name)
}
