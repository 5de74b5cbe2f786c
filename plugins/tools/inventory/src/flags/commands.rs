//! Subcommands, and which of them a flag belongs to.

use std::ops::Range;

use sleuth_sdk::Citation;
use sleuth_text::words;

use super::{Declared, help};
use crate::constants::Constants;
use crate::expression::{leading_name, name_parts, unquoted};
use crate::framework::Kind;
use crate::listing::Gaps;
use crate::site::Site;
use crate::source::{Binding, Shape};

/// How many variables are followed from a flag to its command, as through a group of flags.
const DEEPEST: usize = 4;

struct Command<'a> {
    declared: Declared,
    site: Site<'a>,
    /// The variant that declares it.
    variant: Option<Range<usize>>,
}

pub struct Commands<'a>(Vec<Command<'a>>);

impl<'a> Commands<'a> {
    pub fn find(sites: &[Site<'a>], constants: &Constants, gaps: &mut Gaps) -> Self {
        let mut commands = Vec::new();
        for site in sites {
            match site.rule.kind {
                Kind::Command => {
                    commands.extend(called(site, constants, gaps).map(|declared| Command {
                        declared,
                        site: *site,
                        variant: None,
                    }))
                }
                Kind::Variants => commands.extend(variants(site, sites, constants)),
                _ => {}
            }
        }
        Self(commands)
    }

    pub fn into_declared(self) -> impl Iterator<Item = Declared> {
        self.0.into_iter().map(|command| command.declared)
    }

    pub fn owner(&self, flag: &Site<'a>) -> Option<String> {
        let source = flag.source;
        let in_file = || self.0.iter().filter(|command| command.site.file == flag.file);
        // The command that an expression makes, by a call in its chain.
        let made_by = |range: Range<usize>| {
            let is_made = |it: &&Command| {
                it.variant.is_none()
                    && (range.start..range.start + 2).contains(&it.site.call.range.start)
                    && it.site.offset() < range.end
            };
            in_file().rfind(is_made)
        };
        let by_decorator = || {
            in_file().find(|it| {
                it.variant.is_none()
                    && it.site.subject().is_some()
                    && it.site.subject() == flag.subject()
            })
        };
        let by_variant = || {
            let class = source.enclosing(flag.offset(), Shape::Class).map(|at| source.name(at));
            let holds = |it: &&Command| {
                let Some(range) = &it.variant else { return false };
                let wrapped = it
                    .site
                    .source
                    .at(range)
                    .split_once('(')
                    .map(|(_, rest)| rest.trim_end_matches([')', '>']));
                it.site.file == flag.file && range.contains(&flag.offset())
                    || wrapped.is_some_and(|it| {
                        words::identifiers(it).last() == class && !it.contains('{')
                    })
            };
            let mut owners = self.0.iter().filter(holds);
            match (owners.next(), owners.next()) {
                (only, None) => only,
                _ => None,
            }
        };
        let by_receiver = || {
            // A flag that is made by itself belongs to the command that takes it as an argument.
            let call = flag.outer_call().filter(|it| it.receiver.is_some()).unwrap_or(flag.call);
            let mut range = call.range.start..call.name.start;
            for _ in 0..DEEPEST {
                if let Some(command) = made_by(range.clone()) {
                    return Some(command);
                }
                let name = *name_parts(leading_name(source.at(&range))).first()?;
                let Binding::Definition(at) = source.binding(name, range.start)? else {
                    return None;
                };
                range = source.definitions[at].detail.clone();
            }
            None
        };
        let command = by_decorator().or_else(by_variant).or_else(by_receiver)?;
        command.declared.names.first().cloned()
    }
}

fn called(site: &Site, constants: &Constants, gaps: &mut Gaps) -> Option<Declared> {
    let (source, written) = (site.source, site.first(&site.rule.name)?);
    let name = match site.subject() {
        Some(function) if std::ptr::eq(written, source.name(function)) => {
            // Without a group before it, the decorator makes the program itself.
            let is_added = site.receiver().is_some_and(|it| it != "click")
                || source.code.contains(&format!("add_command({written}"));
            let suffixes = ["_command", "_cmd", "_group", "_grp"];
            let name = suffixes.iter().find_map(|it| written.strip_suffix(it)).unwrap_or(written);
            let is_run = source.code.contains(&format!("{written}()"));
            let is_alone = !is_added && (is_run || site.name() == "group");
            (!is_alone).then(|| name.to_lowercase().replace('_', "-"))?
        }
        _ => {
            let name = constants.evaluate(source, written);
            let word = name.text.split_whitespace().next()?;
            if word.contains('‹') {
                gaps.add("subcommands whose names are computed", site.citation());
                return None;
            }
            word.to_owned()
        }
    };
    name.starts_with(char::is_alphanumeric).then(|| Declared {
        names: vec![name],
        is_command: true,
        help: help(site, constants).unwrap_or_default(),
        is_hidden: site.says(&site.rule.hidden),
        place: site.citation(),
        framework: site.framework.name.clone(),
        ..Declared::default()
    })
}

fn variants<'a>(site: &Site<'a>, sites: &[Site<'a>], constants: &Constants) -> Vec<Command<'a>> {
    let source = site.source;
    let command = |variant: usize| {
        let details: Vec<_> = sites
            .iter()
            .filter(|it| it.file == site.file && it.subject() == Some(variant))
            .collect();
        if details.iter().any(|it| it.says("flatten external_subcommand skip")) {
            return None;
        }
        let given =
            details.iter().find_map(|it| it.first(&it.rule.name)).map(|it| unquoted(it).to_owned());
        let definition = &source.definitions[variant];
        let declared = Declared {
            names: vec![given.unwrap_or_else(|| words::split(source.name(variant)).join("-"))],
            is_command: true,
            help: details
                .iter()
                .find_map(|it| help(it, constants))
                .unwrap_or_else(|| source.comment_above(variant)),
            is_hidden: details.iter().any(|it| it.says(&it.rule.hidden)),
            place: Citation::line(&source.path, source.line(definition.name.start)),
            framework: site.framework.name.clone(),
            ..Declared::default()
        };
        Some(Command { declared, site: *site, variant: Some(definition.range.clone()) })
    };
    site.subject()
        .into_iter()
        .flat_map(|class| source.members(class, Shape::Variant))
        .filter_map(command)
        .collect()
}
