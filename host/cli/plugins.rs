//! Gives a host the user's plugins: those installed, and those that `--plugin` names.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Context, compiler};
use crate::capability::syntax::{Language, Languages};
use crate::sandbox::{
    Grant, Installed, InstalledLanguages, LanguagePlugin, Manifest, NEEDS_NO_GRANT, Plugin, Source,
};
use crate::{Error, Host};

pub(super) const LARGEST_COMPONENT_MIB: u64 = 256;

impl Context {
    pub(super) fn add_plugins(&self, host: &mut Host) -> Result<(), Error> {
        host.runtime.compiler = Some(compiler::in_a_child_process(self.config.compile));
        host.default_planner = self.planner().to_owned();
        if let Ok(installed) = self.installed() {
            installed.add_to(&mut host.catalog);
        }
        if let Ok(installed) = self.installed_languages() {
            host.catalog.languages.set_installed(move || {
                let (mut languages, mut warnings) = (Vec::new(), Vec::new());
                for (name, language) in installed.all() {
                    match language {
                        Ok(language) => languages.push(language),
                        Err(error) => warnings.push(format!(
                            "the installed language `{name}` is left out: {error}; install it again, \
                             or run `sleuth plugin remove {name}`"
                        )),
                    }
                }
                (languages, warnings)
            });
        }
        self.add_named_plugins(host)
    }

    /// Adds those that `--plugin` names, and gives every plugin its limits and settings.
    pub(super) fn add_named_plugins(&self, host: &mut Host) -> Result<(), Error> {
        host.catalog.set_limits(|name| self.config.limits_for(name));
        host.catalog.settings.clone_from(&self.config.plugin_settings);
        for file in &self.options.plugins {
            if file.is_dir() {
                host.catalog
                    .languages
                    .add(self.examine_language(file, &self.read_language(file)?)?);
                continue;
            }
            let grants = self.allowed()?;
            let component = read_component(file)?;
            let manifest = self.examine(host, file.display(), &component)?;
            self.add_loaded(host, file, Plugin::new(manifest, Source::Loaded(component), grants))?;
        }
        Ok(())
    }

    pub(super) fn add_loaded(
        &self,
        host: &mut Host,
        file: &Path,
        mut plugin: Plugin,
    ) -> Result<(), Error> {
        plugin.limits = self.config.limits_for(plugin.name());
        host.catalog.add(plugin, self.options.replace_built_in).map_err(|error| {
            error
                .about(format!("{} is not used", file.display()))
                .with_hint("to have it take the built-in's place, add --replace-built-in")
        })
    }

    /// Compiles a component and finds out what it is, granting it nothing.
    pub(super) fn examine(
        &self,
        host: &Host,
        source: impl Display,
        component: &[u8],
    ) -> Result<Manifest, Error> {
        Manifest::of(component, &host.runtime, self.config.general_limits())
            .map_err(|error| error.about(format!("{source} is not a usable plugin")))
    }

    pub(super) fn read_language(&self, folder: &Path) -> Result<LanguagePlugin, Error> {
        LanguagePlugin::in_folder(folder).map_err(|error| not_a_language(folder, error))
    }

    /// Compiles a language's grammar and queries, and checks that it may take what it claims.
    pub(super) fn examine_language(
        &self,
        folder: &Path,
        plugin: &LanguagePlugin,
    ) -> Result<Language, Error> {
        let language = plugin.language().map_err(|error| not_a_language(folder, error))?;
        language.check().map_err(|fault| not_a_language(folder, Error::new(fault)))?;
        let built_in = Languages::default();
        match built_in.all().find(|other| other.manifest.overlaps(&language.manifest)) {
            Some(other) if !self.options.replace_built_in => {
                let (folder, name) = (folder.display(), &other.manifest.name);
                Err(Error::new(format!(
                    "{folder} has the name or the files of the built-in language `{name}`"
                ))
                .with_hint("to have it take the built-in's place, add --replace-built-in"))
            }
            _ => Ok(language),
        }
    }

    pub(super) fn installed_languages(&self) -> Result<InstalledLanguages, Error> {
        Ok(InstalledLanguages { folder: self.data_folder()?.join("languages") })
    }

    pub(super) fn installed(&self) -> Result<Installed, Error> {
        Ok(Installed { folder: self.data_folder()?.join("plugins") })
    }

    /// What `--allow` grants.
    pub(super) fn allowed(&self) -> Result<BTreeSet<String>, Error> {
        let names = self.options.allow.iter().map(|name| name.trim());
        let checked = |name: &str| {
            Grant::named(name).map(|_| name.to_owned()).ok_or_else(|| {
                let known: Vec<_> = Grant::ALL.iter().map(|grant| grant.name).collect();
                Error::new(format!("there is no capability named `{name}`"))
                    .with_hint(format!("the capabilities are {}", known.join(", ")))
            })
        };
        names
            .filter(|name| !name.is_empty() && !NEEDS_NO_GRANT.contains(name))
            .map(checked)
            .collect()
    }
}

fn not_a_language(folder: &Path, error: Error) -> Error {
    error.about(format!("{} is not a usable language", folder.display()))
}

pub(super) fn read_component(file: &Path) -> Result<Vec<u8>, Error> {
    let (mut bytes, largest) = (Vec::new(), LARGEST_COMPONENT_MIB << 20);
    File::open(file).and_then(|open| open.take(largest + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            Error::new(format!("cannot read {}: {error}", file.display()))
                .with_hint("name the .wasm file that the plugin's build writes")
        },
    )?;
    if bytes.len() as u64 > largest {
        let file = file.display();
        return Err(Error::new(format!("{file} is over the limit of {LARGEST_COMPONENT_MIB} MiB")));
    }
    Ok(bytes)
}
