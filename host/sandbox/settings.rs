//! The values that the user gives plugins, checked against the schemas that the plugins declare.

use std::path::{Path, PathBuf};

use boon::{Compiler, Schemas, SchemeUrlLoader, ValidationError};
use serde_json::{Map, Value};

use super::{Catalog, Manifest};
use crate::Error;
use crate::session::Descriptor;

/// One value from the user's config.
#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub(crate) plugin: String,
    pub(crate) name: String,
    pub(crate) value: Value,
    /// It holds only for the repositories in this folder.
    pub(crate) folder: Option<PathBuf>,
    /// The file and line that give it.
    pub(crate) place: String,
}

/// What a plugin is given in the repository at `root`: the value for the nearest folder, else the
/// overall one, else the schema's default.
pub(crate) fn settings_for(
    manifest: &Manifest,
    given: &[Setting],
    root: &Path,
) -> Result<Map<String, Value>, Error> {
    let (descriptor, mut values) = (&manifest.descriptor, Map::new());
    if descriptor.settings().next().is_none() {
        return Ok(values);
    }
    for (name, schema) in descriptor.settings() {
        values.extend(schema.get("default").map(|default| (name.clone(), default.clone())));
    }
    let applies = |setting: &&Setting| {
        setting.plugin == descriptor.name
            && setting.folder.as_ref().is_none_or(|folder| root.starts_with(folder))
    };
    let mut given: Vec<_> = given.iter().filter(applies).collect();
    given.sort_by_key(|setting| setting.folder.as_ref().map(|folder| folder.components().count()));
    for setting in given {
        setting.check(manifest)?;
        values.insert(setting.name.clone(), setting.value.clone());
    }
    match descriptor.required_settings().find(|&name| !values.contains_key(name)) {
        Some(name) => Err(Error::new(format!(
            "{} needs the setting `{name}`, under [settings.{}] in config.toml",
            manifest.label(),
            descriptor.name
        ))
        .with_hint(format!("`sleuth plugin info {}` describes it", descriptor.name))),
        None => Ok(values),
    }
}

impl Catalog {
    /// Whether there is a plugin that can take this setting, whichever repository it is for.
    pub(crate) fn check_setting(&self, setting: &Setting) -> Result<(), Error> {
        let Setting { plugin, place, .. } = setting;
        // A tool and a planner may share the name, and only one of them have settings.
        let named = self.all().filter(|it| it.name() == plugin);
        match named.max_by_key(|it| it.manifest.descriptor.settings().count()) {
            Some(owner) => setting.check(&owner.manifest),
            None => Err(Error::new(format!(
                "{place}: there is no plugin named `{plugin}` to take this setting"
            ))),
        }
    }
}

impl Setting {
    /// Whether this plugin has such a setting, and can take the value.
    pub(crate) fn check(&self, manifest: &Manifest) -> Result<(), Error> {
        let (Self { name, place, .. }, label) = (self, manifest.label());
        let declared = || manifest.descriptor.settings();
        let fault = match declared().find(|&(known, _)| known == name) {
            Some((_, schema)) => match validate(schema, &self.value) {
                Ok(()) => return Ok(()),
                Err(cause) => format!("the setting `{name}` of {label} is not valid: {cause:.300}"),
            },
            None => {
                let known: Vec<_> = declared().map(|(known, _)| format!("`{known}`")).collect();
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                format!("{label} has no setting `{name}`; it has {known}")
            }
        };
        Err(Error::new(format!("{place}: {fault}")).with_hint("mend or remove that line"))
    }
}

/// Says what is wrong with the schema of a plugin's settings, if anything is.
pub(super) fn check_schema(descriptor: &Descriptor) -> Result<(), String> {
    descriptor.settings().try_for_each(|(name, schema)| {
        let compiled = compile(schema, &mut Schemas::new());
        compiled.map(drop).map_err(|cause| format!("the schema of the setting `{name}` {cause}"))
    })
}

fn validate(schema: &Value, value: &Value) -> Result<(), String> {
    let mut schemas = Schemas::new();
    let index = compile(schema, &mut schemas).map_err(|cause| format!("its schema {cause}"))?;
    schemas.validate(value, index).map_err(|error| first_cause(&error))
}

fn compile(schema: &Value, schemas: &mut Schemas) -> Result<boon::SchemaIndex, String> {
    const LOCATION: &str = "urn:sleuth:setting";
    // References would let a small schema take exponential time.
    if has_reference(schema) {
        return Err("has a reference; write it out in full".to_owned());
    }
    let mut compiler = Compiler::new();
    // The default loader reads local files.
    compiler.use_loader(Box::new(SchemeUrlLoader::new()));
    let invalid = |error| match error {
        boon::CompileError::ValidationError { src, .. } => {
            format!("is not valid: {}", first_cause(&src))
        }
        error => format!("is not valid: {error}"),
    };
    compiler.add_resource(LOCATION, schema.clone()).map_err(invalid)?;
    compiler.compile(LOCATION, schemas).map_err(invalid)
}

fn has_reference(schema: &Value) -> bool {
    match schema {
        Value::Object(fields) => fields.iter().any(|(key, value)| {
            ["$ref", "$dynamicRef", "$recursiveRef"].contains(&key.as_str()) || has_reference(value)
        }),
        Value::Array(items) => items.iter().any(has_reference),
        _ => false,
    }
}

fn first_cause(error: &ValidationError<'_, '_>) -> String {
    match (&error.causes[..], error.instance_location.to_string()) {
        // Each alternative has failed, and no one of them is the cause.
        ([_, _, ..], _)
            if matches!(error.kind, boon::ErrorKind::AnyOf | boon::ErrorKind::OneOf(_)) =>
        {
            error.causes.iter().map(first_cause).collect::<Vec<_>>().join(", or ")
        }
        ([first, ..], _) => first_cause(first),
        ([], at) if at.is_empty() => error.kind.to_string(),
        ([], at) => format!("at {at}, {}", error.kind),
    }
}
