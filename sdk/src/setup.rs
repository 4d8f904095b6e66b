//! What the user and the host tell a plugin about one scan.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Confidence, Context, File, Result};

/// The plugin's `config` table, and the host's facts about this scan.
#[derive(Debug, Clone)]
pub struct Setup {
    config: String,
    facts: Facts,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct Facts {
    untrusted: bool,
    partial: bool,
    masking: bool,
    builtin_rules: Option<bool>,
    disabled_rules: Vec<String>,
    data: Vec<String>,
    named: bool,
    low_confidence: Option<bool>,
    map: bool,
    now: Option<u64>,
}

impl Setup {
    /// Takes the two JSON objects that the host passes to `prepare`. Useful in tests.
    pub fn new(config: &str, context: &str) -> Result<Self> {
        let facts = serde_json::from_str(context).context("the host's context is not valid")?;
        Ok(Self { config: config.to_owned(), facts })
    }

    /// The `config` table of this plugin in `plugins.toml`, which is empty if there is none.
    ///
    /// ```
    /// #[derive(Default, serde::Deserialize)]
    /// #[serde(default, deny_unknown_fields)]
    /// struct Config {
    ///     allow: Vec<String>,
    /// }
    ///
    /// // In plugins.toml: config = { allow = ["MIT"] }
    /// let setup = agentsec_sdk::Setup::new(r#"{"allow": ["MIT"]}"#, "{}")?;
    /// assert_eq!(setup.config::<Config>()?.allow, ["MIT"]);
    /// # Ok::<_, agentsec_sdk::Error>(())
    /// ```
    pub fn config<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str::<serde_json::Value>(&self.config)
            .and_then(serde_json::from_value)
            .context("the plugin's `config` table is not valid")
    }

    /// Whether the target is someone else's code, so that nothing it says about itself counts.
    pub fn is_untrusted(&self) -> bool {
        self.facts.untrusted
    }

    /// Whether the user named single files, or excluded what may be code, so that the absence of something proves nothing.
    pub fn is_partial(&self) -> bool {
        self.facts.partial
    }

    /// Whether anything uses the findings of low confidence. If not, work that could give only those may be left out.
    pub fn wants_low_confidence(&self) -> bool {
        self.facts.low_confidence.unwrap_or(true)
    }

    /// Whether a model will find its way by the property `map` of a link's outcome.
    pub fn wants_map(&self) -> bool {
        self.facts.map
    }

    /// Whether this instance only finds text for the host to mask, so that no allow-list applies.
    pub fn is_masking(&self) -> bool {
        self.facts.masking
    }

    /// Whether a plugin that takes the user's rules should also run its own.
    pub fn wants_builtin_rules(&self) -> bool {
        self.facts.builtin_rules.unwrap_or(true)
    }

    /// Whether the user left a rule on. The host drops the findings of the others, so asking only saves work.
    pub fn is_enabled(&self, rule_id: &str) -> bool {
        !self.facts.disabled_rules.iter().any(|id| id == rule_id)
    }

    /// Whether the user filled a data grant.
    pub fn has_data(&self, grant: &str) -> bool {
        self.facts.data.iter().any(|name| name == grant)
    }

    /// Whether the user asked for this plugin by name, so that being unable to work is an error.
    pub fn is_named(&self) -> bool {
        self.facts.named
    }

    /// When the scan began, in seconds since 1970. No finding should depend on it.
    pub fn now(&self) -> Option<u64> {
        self.facts.now
    }

    /// The confidence of a heuristic finding: `usual`, but low in a test or an example of a trusted target.
    pub fn heuristic(&self, file: &File, usual: Confidence) -> Confidence {
        if file.is_test_or_example() && !self.is_untrusted() { Confidence::Low } else { usual }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { config: "{}".to_owned(), facts: Facts::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_file_lowers_confidence_unless_the_target_is_untrusted() {
        let file = File::new("tests/app.py", "");
        assert_eq!(Setup::default().heuristic(&file, Confidence::High), Confidence::Low);
        let untrusted = Setup::new("{}", r#"{"untrusted": true, "added_later": 1}"#).unwrap();
        assert_eq!(untrusted.heuristic(&file, Confidence::High), Confidence::High);
    }

    #[test]
    fn a_bad_config_value_is_explained() {
        let setup = Setup::new(r#"{"depth": "deep"}"#, "{}").unwrap();
        let error = setup.config::<std::collections::BTreeMap<String, u8>>().unwrap_err();
        assert_eq!(
            format!("{error:#}"),
            r#"the plugin's `config` table is not valid: invalid type: string "deep", expected u8"#
        );
    }
}
