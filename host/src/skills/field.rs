//! A field that a card adds to threats.

use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Spelling")]
pub struct Field {
    pub name: String,
    /// The heading of its column.
    pub title: String,
    pub description: String,
    /// If there are any, no other is accepted.
    pub values: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "each of `adds_fields` must be a name, or have a `name`, with `values` that are strings")]
enum Spelling {
    Name(String),
    Full {
        name: String,
        title: Option<String>,
        #[serde(default)]
        description: String,
        #[serde(default)]
        values: Vec<String>,
    },
}

impl From<Spelling> for Field {
    fn from(spelling: Spelling) -> Self {
        let (name, title, description, values) = match spelling {
            Spelling::Name(name) => (name, None, String::new(), Vec::new()),
            Spelling::Full { name, title, description, values } => (name, title, description, values),
        };
        Self { title: title.unwrap_or_else(|| name.clone()), name, description, values }
    }
}
