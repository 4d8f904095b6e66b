//! The model for each kind of step.

use std::sync::Arc;

use anyhow::Result;

use crate::agent::Connection;
use crate::config::{ModelConfig, Steps};
use crate::llm::Model;

/// Steps that name the same model share it, and so learn together that its server is down.
pub struct Models {
    pub main: Arc<Connection>,
    pub analysis: Arc<Connection>,
    pub synthesis: Arc<Connection>,
}

impl Models {
    /// Sends nothing to them. Fails only on a usage error.
    pub async fn connect(config: &ModelConfig, offline: bool) -> Result<Self> {
        let mut known: Vec<Arc<Connection>> = Vec::new();
        let mut connect = async |name: &String, needed_from: Steps| -> Result<_> {
            let name = if config.steps >= needed_from { name } else { &config.name };
            if let Some(connection) = known.iter().find(|it| it.model.name == *name) {
                return Ok(Arc::clone(connection));
            }
            let connection = Arc::new(Connection::new(Model::new(name, config, offline)?));
            if !config.dry_run {
                connection.model.sign_in().await?;
            }
            known.push(Arc::clone(&connection));
            Ok(connection)
        };
        Ok(Self {
            main: connect(&config.name, Steps::Triage).await?,
            analysis: connect(&config.analysis, Steps::All).await?,
            synthesis: connect(&config.synthesis, Steps::Summary).await?,
        })
    }
}
