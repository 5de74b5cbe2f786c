//! Command-line flags and subcommands.

mod commands;
mod reads;

use sleuth_sdk::{Citation, Result};
use sleuth_text::prose::{count, shortened};
use sleuth_text::scan::{first_word, is_among};
use sleuth_text::words;

use crate::constants::Constants;
use crate::expression::{elements, flattened, literal};
use crate::framework::{Inventory, Kind};
use crate::listing::{self, Entry, Gaps, Listing};
use crate::scan::{Area, Scan};
use crate::site::Site;

const SCRIPT_FOLDERS: &str = "scripts script tools xtask hack helpers contrib ci misc extras";
const WIDEST_HELP: usize = 60;

#[derive(Default)]
pub struct Declared {
    /// A flag's spellings with their dashes, or a command's name.
    names: Vec<String>,
    is_command: bool,
    /// The subcommand that takes it, if that is known.
    command: Option<String>,
    help: String,
    default: Option<String>,
    is_hidden: bool,
    /// What a build must be given to have it at all.
    build_tag: Option<String>,
    /// What the program calls the flag's value.
    value: Option<String>,
    place: Citation,
    framework: String,
}

impl Declared {
    fn entry(&self) -> Entry {
        let names = self.names.join(", ");
        let sentence = self.help.split_inclusive(". ").next().unwrap_or_default().trim();
        let mut about = shortened(sentence, WIDEST_HELP);
        if let Some(default) = &self.default {
            about += &format!(" (default {})", shortened(default, 24));
        }
        if self.is_hidden {
            about += " (hidden)";
        }
        if let Some(tag) = &self.build_tag {
            about += &format!(" (only if built for {tag})");
        }
        let (command, flag) = if self.is_command {
            (names.clone(), "(subcommand)".to_owned())
        } else {
            (self.command.clone().unwrap_or_default(), names.clone())
        };
        let key = if self.is_command { "subcommand" } else { "flags" };
        let citation = self
            .place
            .clone()
            .note(&names)
            .data(key, self.names.clone())
            .data("hidden", self.is_hidden)
            .data("build_tag", self.build_tag.clone());
        let citation =
            citation.data("command", self.command.clone()).data("default", self.default.clone());
        Entry {
            columns: vec![command, flag, self.place.place(), about.trim().to_owned()],
            citation,
        }
    }
}

pub fn list(area: &Area, wanted: Option<&str>) -> Result<Listing> {
    let (constants, mut gaps, mut all) = (Constants::default(), Gaps::default(), Vec::new());
    for scan in Scan::all(Inventory::Flags, area, &mut gaps)? {
        let sites = scan.sites();
        let commands = commands::Commands::find(&sites, &constants, &mut gaps);
        for site in &sites {
            match site.rule.kind {
                Kind::Flag => all.extend(
                    flag(site, &constants, &mut gaps)
                        .map(|flag| Declared { command: commands.owner(site), ..flag }),
                ),
                Kind::Unseen => gaps.add(&site.rule.note, site.citation()),
                _ => {}
            }
        }
        for site in sites.iter().filter(|site| site.rule.kind == Kind::Hides) {
            let name = constants
                .evaluate(site.source, site.first(&site.rule.name).unwrap_or_default())
                .text;
            let is_meant = |it: &&mut Declared| {
                it.place.path.as_ref() == Some(&site.source.path)
                    && it.names.contains(&format!("--{name}"))
            };
            all.iter_mut().filter(is_meant).for_each(|it| it.is_hidden = true);
        }
        all.extend(commands.into_declared());
    }
    // The scripts of those who work on the project are other programs.
    let is_script = |it: &Declared| {
        let path = it.place.path.as_deref().unwrap_or_default();
        let inner = path.strip_prefix(area.path.as_deref().unwrap_or_default()).unwrap_or(path);
        inner
            .trim_start_matches('/')
            .split_once('/')
            .is_some_and(|(top, _)| is_among(top, SCRIPT_FOLDERS))
    };
    if wanted.is_none() && all.iter().filter(|it| is_script(it)).count() * 2 < all.len() {
        gaps.left_out.extend(all.extract_if(.., |it| is_script(it)).filter_map(|it| it.place.path));
    }
    // Each program's own flags come first, and then each subcommand with its flags.
    all.sort_by_cached_key(|it| {
        let command = if it.is_command { it.names.first().cloned() } else { it.command.clone() };
        (command, !it.is_command, it.place.path.clone(), it.place.start_line)
    });
    if let Some(wanted) = wanted {
        return reads::answer(wanted, &all, area, gaps);
    }
    let commands = all.iter().filter(|it| it.is_command).count();
    let frameworks = listing::frameworks(all.iter().map(|it| it.framework.as_str()));
    let flags = count(all.len() - commands, "flag");
    let headline = match (all.len(), commands) {
        (0, _) => "No declarations of command-line flags were found".to_owned(),
        (_, 0) => format!("The code declares {flags}{frameworks}"),
        _ => format!("The code declares {flags} and {}{frameworks}", count(commands, "subcommand")),
    };
    let mut listing = Listing::new(headline, all.iter().map(Declared::entry).collect(), gaps);
    listing.notes.push(if all.is_empty() {
        crate::known_frameworks(Inventory::Flags)?
    } else {
        "Positional arguments, and what the parser adds itself, such as --help, are not listed."
            .to_owned()
    });
    Ok(listing)
}

fn flag(site: &Site, constants: &Constants, gaps: &mut Gaps) -> Option<Declared> {
    let (source, rule) = (site.source, site.rule);
    let field = if rule.subject.is_some() { site.subject() } else { None };
    let field_name = field.map(|at| source.name(at).trim_start_matches("r#").trim_matches('_'));
    let mut is_computed = false;
    let mut texts = |selectors| -> Vec<String> {
        let written = site
            .select(selectors)
            .into_iter()
            .flat_map(|it| elements(constants.followed(source, it)));
        let text = |written: &str| match (written, field_name) {
            ("long", Some(name)) => Some(name.replace('_', "-")),
            ("short", Some(name)) => Some(name.chars().take(1).collect()),
            _ if rule.name == "$text" => {
                Some(written.split('"').next().unwrap_or_default().to_owned())
            }
            _ => {
                let text = constants.evaluate(source, written);
                // What follows the names may be a type or a function.
                is_computed |= text.is_computed;
                (!text.is_computed).then_some(text.text)
            }
        };
        written.filter_map(text).filter(|text| !text.is_empty()).collect()
    };
    let dashes = site.framework.dashes.as_deref().unwrap_or("--");
    let dashed = |name: String| {
        if name.chars().count() == 1 { format!("-{name}") } else { format!("{dashes}{name}") }
    };
    let given = texts(&rule.name);
    let mut names: Vec<_> = given.iter().flat_map(|text| spellings(text)).collect();
    names.extend(
        [&rule.short, &rule.long, &rule.alias].into_iter().flat_map(|it| texts(it)).map(dashed),
    );
    if names.is_empty() {
        if is_computed {
            gaps.add("flags whose names are computed", site.citation());
        }
        return None;
    }
    let long = names.iter().find(|name| name.starts_with("--")).cloned();
    if site.says(&rule.negated) {
        names.extend(long.iter().map(|long| format!("--no-{}", &long[2..])));
    }
    let help =
        help(site, constants).or(field.map(|at| source.comment_above(at))).unwrap_or_default();
    let default = site.first(&rule.default).filter(|it| {
        !matches!(*it, "\"\"" | "''" | "false" | "False" | "None" | "nil" | "default_value_t")
    });
    let is_function = |it: &&str| it.contains("=>") || first_word(it) == "function";
    let value = site.first(&rule.value).and_then(|it| words::identifiers(it).last());
    let place = field.map_or(site.citation(), |at| {
        let end = source.line(source.definitions[at].name.start);
        Citation::lines(&source.path, source.line(site.offset()), end).symbol(source.name(at))
    });
    Some(Declared {
        names,
        help,
        default: default.filter(|it| !is_function(it)).map(flattened),
        is_hidden: site.says(&rule.hidden),
        build_tag: build_tag(&source.text),
        value: value
            .or(given.iter().map(String::as_str).find(|it| first_word(it) == *it))
            .map(str::to_owned),
        place,
        framework: site.framework.name.clone(),
        ..Declared::default()
    })
}

/// The tag that a Go file asks for, unless it names systems or only rules something out.
fn build_tag(text: &str) -> Option<String> {
    let tags = text.lines().take(30).find_map(|line| line.strip_prefix("//go:build "))?;
    let is_usual = tags.contains('!')
        || words::identifiers(tags).any(|it| is_among(it, "linux darwin windows unix"));
    (!is_usual).then(|| tags.trim().to_owned())
}

fn help(site: &Site, constants: &Constants) -> Option<String> {
    let written = site.first(&site.rule.help)?;
    let text = constants.evaluate(site.source, written);
    let text =
        if text.text.starts_with('‹') { literal(written)?.content.to_owned() } else { text.text };
    (!text.starts_with('-')).then(|| flattened(&text))
}

/// The flags in a text such as `-p, --port <number>` or `--shout/--no-shout`.
fn spellings(text: &str) -> Vec<String> {
    if !text.trim_start_matches([' ', '/']).starts_with('-') {
        return Vec::new();
    }
    let pieces = text
        .split([' ', ',', '|', '/', '\n'])
        .filter(|piece| piece.starts_with('-') && piece.contains(char::is_alphanumeric));
    let forms = pieces.flat_map(|piece| match piece.strip_prefix("--[no-]") {
        Some(name) => vec![format!("--{name}"), format!("--no-{name}")],
        None => vec![piece.to_owned()],
    });
    forms.map(|form| form.split(['=', '[', '<']).next().unwrap_or_default().to_owned()).collect()
}
