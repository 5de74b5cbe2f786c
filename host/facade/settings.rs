//! How a program that embeds sleuth gives plugins their settings.

use serde_json::Value;

use crate::sandbox::Setting;
use crate::{Error, Host};

impl Host {
    /// Sets one of the settings that a plugin declares, in place of any earlier value.
    ///
    /// It fails if no plugin of that name has the setting, or the value does not fit its schema.
    pub fn set_plugin_setting(
        &mut self,
        plugin: &str,
        name: &str,
        value: Value,
    ) -> Result<(), Error> {
        let setting = Setting {
            plugin: plugin.to_owned(),
            name: name.to_owned(),
            value,
            folder: None,
            place: "set_plugin_setting".to_owned(),
        };
        self.catalog.check_setting(&setting)?;
        self.catalog.settings.retain(|old| old.plugin != plugin || old.name != name);
        self.catalog.settings.push(setting);
        Ok(())
    }
}
