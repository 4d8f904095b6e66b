//! Functions that a plugin offers to a model.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::bindings::exports::agentsec::plugin::tools;
use crate::{Answer, Context, Result};

type Handler<P> = Box<dyn Fn(&P, &str) -> Result<Answer>>;

/// A function that a model can call as `PLUGIN__NAME`.
///
/// ```
/// use agentsec_sdk::{Answer, Manifest, Plugin, Result, Tool, files, testing};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Count {
///     /// A glob, such as `src/**`.
///     pattern: String,
/// }
///
/// #[derive(Default)]
/// struct Counter;
///
/// impl Counter {
///     fn count(&self, arguments: Count) -> Result<Answer> {
///         Answer::new(&files::glob(&arguments.pattern)?.len())
///     }
/// }
///
/// impl Plugin for Counter {
///     fn manifest() -> Manifest {
///         Manifest::new("counter", "1.0.0", "Counts files").reads(["**"])
///     }
///
///     fn tools() -> Vec<Tool<Self>> {
///         vec![Tool::new("count", "Counts the files that match a glob.", Self::count)]
///     }
/// }
///
/// testing::add_file("src/app.py", "");
/// assert_eq!(Counter::tools()[0].call(&Counter, r#"{"pattern": "src/**"}"#)?.json, "1");
/// # Ok::<_, agentsec_sdk::Error>(())
/// ```
pub struct Tool<P> {
    pub(crate) declaration: tools::Tool,
    handler: Handler<P>,
    pub(crate) is_offered: fn(&P) -> bool,
}

impl<P: 'static> Tool<P> {
    /// The model sees the schema of `A`, with its fields' doc comments as their descriptions.
    pub fn new<A>(name: &str, description: &str, handler: fn(&P, A) -> Result<Answer>) -> Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
    {
        let mut schema = schemars::schema_for!(A);
        // Some providers reject these, and they tell a model nothing.
        schema.remove("$schema");
        schema.remove("title");
        Self {
            declaration: tools::Tool {
                name: name.to_owned(),
                description: description.to_owned(),
                parameters: schema.to_value().to_string(),
                properties: Vec::new(),
            },
            is_offered: |_| true,
            handler: Box::new(move |plugin, arguments| {
                handler(plugin, serde_json::from_str(arguments).context("the arguments are not valid")?)
            }),
        }
    }

    /// Offers it only where it can work, since a model pays for its description in every turn.
    pub fn offered_if(self, is_offered: fn(&P) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    /// The name, without the plugin's.
    pub fn name(&self) -> &str {
        &self.declaration.name
    }

    /// Runs the tool on a JSON object, as the host does.
    pub fn call(&self, plugin: &P, arguments: &str) -> Result<Answer> {
        (self.handler)(plugin, arguments)
    }
}
