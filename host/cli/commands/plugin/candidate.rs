//! A component on its way to being installed, for `plugin install` and `plugin update`.

use std::collections::BTreeSet;

use anyhow::Context as _;
use serde_json::Value;

use super::info;
use super::source::{Fetched, Source, check_digest};
use crate::cli::Context;
use crate::cli::terminal::{self, BOLD, DIM, Text, WARNING};
use crate::sandbox::{Catalog, Installed, Manifest, Origin, Record};
use crate::{Error, Host};

/// It has been fetched, checked and examined, and nothing of it is installed yet.
pub(super) struct Candidate {
    pub(super) manifest: Manifest,
    pub(super) origin: Origin,
    component: Vec<u8>,
}

impl Candidate {
    /// `digest` is checked before the component is compiled.
    pub(super) fn fetch(
        context: &Context,
        host: &Host,
        source: &Source,
        digest: Option<&str>,
    ) -> Result<Self, Error> {
        if !matches!(source, Source::File(_)) {
            announce(context, format!("Fetching {source}…"));
        }
        let Fetched { component, origin } = source.fetch()?;
        digest.iter().try_for_each(|digest| check_digest(source, &component, digest))?;
        announce(context, format!("Compiling {source}…"));
        let manifest = context.examine(host, source, &component)?;
        Ok(Self { manifest, origin, component })
    }

    /// Shows what it could do, and returns an error unless the user agrees to install it.
    pub(super) fn present(&self, context: &Context, installed: &Installed) -> Result<(), Error> {
        let manifest = &self.manifest;
        let (kind, name, label) = (manifest.kind, &manifest.descriptor.name, manifest.label());
        let replaces_built_in =
            Catalog::built_in().get(kind, name).is_ok_and(|it| !it.yields_its_name());
        if replaces_built_in && !context.options.replace_built_in {
            let source = &self.origin.address;
            return Err(Error::new(format!("{source} has the name of the built-in {label}"))
                .with_hint("to have it take the built-in's place, add --replace-built-in"));
        }
        let mut text = Text::default();
        text.styled(BOLD, &label).end_line();
        info::add_identity(&mut text, manifest);
        text.styled(DIM, format!("  from {}", self.origin.pinned)).end_line();
        let (mut granted, mut is_settled) = (context.allowed()?, !context.options.allow.is_empty());
        match installed.record(kind, name) {
            Ok(earlier) if earlier.manifest.digest == manifest.digest => {
                granted.extend(earlier.grants);
                is_settled = true;
            }
            Ok(_) => {
                let change = "It differs from the one installed, whose grants do not carry over.";
                text.styled(WARNING, change).end_line();
            }
            Err(_) => {}
        }
        if replaces_built_in {
            text.styled(WARNING, "It takes the place of the built-in of that name.").end_line();
        }
        if let roles @ [_, ..] = &manifest.descriptor.roles()[..] {
            text.lines(&format!("Planners will turn to it first for: {}.", roles.join(", ")));
        }
        info::add_powers(&mut text, manifest);
        text.eprint();
        self.get_consent(&granted, is_settled)
    }

    /// `is_settled` says that the user has spoken already, by `--allow` or by an earlier grant.
    pub(super) fn get_consent(
        &self,
        granted: &BTreeSet<String>,
        is_settled: bool,
    ) -> Result<(), Error> {
        let refused = Error::new(format!("{} was not installed", self.manifest.label()));
        let has_grants = self.manifest.capabilities.is_subset(granted);
        if terminal::can_ask() && !(has_grants && is_settled) {
            return if terminal::confirm("Install it?") { Ok(()) } else { Err(refused) };
        }
        if has_grants {
            return Ok(());
        }
        let wanted =
            Vec::from_iter(self.manifest.capabilities.iter().map(String::as_str)).join(",");
        Err(Error::new("it needs grants, and there is no terminal to ask on")
            .about(refused)
            .with_hint(format!("to grant them, add `--allow {wanted}`")))
    }

    pub(super) fn install(&self, host: &Host, installed: &Installed) -> anyhow::Result<()> {
        let Manifest { kind, descriptor, digest, .. } = &self.manifest;
        let earlier = installed.record(*kind, &descriptor.name);
        (installed.install(&self.manifest, self.origin.clone(), &self.component))
            .with_context(|| format!("cannot install into {}", installed.folder.display()))?;
        for replaced in earlier.iter().flat_map(Record::digests).filter(|old| old != digest) {
            host.runtime.remove_from_cache(replaced);
        }
        if !host.runtime.has_cached(digest) {
            terminal::print_warning(
                "the cache cannot be written, so each run that uses it compiles it",
            );
        }
        Ok(())
    }

    pub(super) fn as_json(&self) -> Value {
        info::with_origin(&self.manifest, Some(&self.origin))
    }
}

/// Says what is taking time, unless the output is JSON.
pub(super) fn announce(context: &Context, line: String) {
    if !context.options.json {
        Text::default().styled(BOLD, line).end_line().eprint();
    }
}
