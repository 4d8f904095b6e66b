//! What a model may ask this plugin.

use agentsec_sdk::{Answer, Tool};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Secrets, catalog};

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// Part of a provider's name, such as `github`. Leave it out to list every format.
    #[serde(default)]
    provider: String,
}

/// Lists the formats, so that a model knows which credentials it has to look for by itself.
pub fn formats() -> Tool<Secrets> {
    let description = "Lists the token formats that the secrets scan knows. It also finds private keys. \
                       It may miss a token of any other format.";
    Tool::new("formats", description, |_, query: Query| {
        let provider = query.provider.to_lowercase();
        let titles = catalog::formats().map(|format| format.title);
        Answer::new(&titles.filter(|title| title.to_lowercase().contains(&provider)).collect::<Vec<_>>())
    })
}
