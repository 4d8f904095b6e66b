//! Pushes and pulls components in the CNCF's layout for Wasm artifacts.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use docker_credential::{CredentialRetrievalError, DockerCredential};
use oci_client::Reference;
use oci_client::client::{Certificate, CertificateEncoding, ClientConfig, ClientProtocol, Config, ImageLayer};
use oci_client::errors::OciDistributionError;
use oci_client::manifest::{OCI_IMAGE_MEDIA_TYPE, OciImageManifest};
use oci_client::secrets::RegistryAuth;

use super::address::is_loopback;
use super::{Candidate, SILENCE, gather};
use crate::net;
use crate::sandbox::read_component;

const CONFIG_TYPE: &str = "application/vnd.wasm.config.v0+json";
const LAYER_TYPE: &str = "application/wasm";
/// Docker keeps the login for its hub under this name.
const DOCKER_HUB: &str = "https://index.docker.io/v1/";

pub struct Client<'a> {
    client: oci_client::Client,
    reference: &'a Reference,
    login: RegistryAuth,
}

impl<'a> Client<'a> {
    /// A registry on loopback is spoken to in plain HTTP, unless the user gave certificates for it.
    pub fn new(reference: &'a Reference, ca_file: Option<&Path>) -> Result<Self> {
        net::choose_cryptography();
        let read =
            |file: &Path| std::fs::read(file).with_context(|| format!("--ca-file {} cannot be used", file.display()));
        let roots = ca_file.map(read).transpose()?.map(|data| Certificate { encoding: CertificateEncoding::Pem, data });
        let is_plain = is_loopback(reference) && roots.is_none();
        let config = ClientConfig {
            protocol: if is_plain { ClientProtocol::Http } else { ClientProtocol::Https },
            extra_root_certificates: roots.into_iter().collect(),
            use_monolithic_push: true,
            read_timeout: Some(SILENCE),
            user_agent: net::USER_AGENT,
            ..ClientConfig::default()
        };
        Ok(Self { client: config.try_into()?, reference, login: login(reference.registry()) })
    }

    pub async fn push(&self, Candidate { path, component, manifest }: &Candidate) -> Result<()> {
        let title = BTreeMap::from([("org.opencontainers.image.title".to_owned(), "plugin.wasm".to_owned())]);
        let layers = [ImageLayer::new(read_component(path)?, LAYER_TYPE.to_owned(), Some(title))];
        let [imports, exports] = component.interfaces();
        let config = serde_json::json!({
            "created": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            "architecture": "wasm",
            "os": "wasip2",
            "layerDigests": [layers[0].sha256_digest()],
            "component": { "imports": imports, "exports": exports },
        });
        let config = Config::new(config.to_string(), CONFIG_TYPE.to_owned(), None);
        let facts = [("title", &manifest.name), ("version", &manifest.version), ("description", &manifest.description)];
        let annotations = facts.map(|(key, value)| (format!("org.opencontainers.image.{key}"), value.clone()));
        let image = OciImageManifest {
            media_type: Some(OCI_IMAGE_MEDIA_TYPE.to_owned()),
            ..OciImageManifest::build(&layers, &config, Some(annotations.into()))
        };
        let pushed = self.client.push(self.reference, &layers, config, &self.login, Some(image)).await;
        pushed.map(drop).map_err(|error| self.explain(error))
    }

    /// A pinned component is asked for by its digest, so it is still found after its tag has moved.
    pub async fn pull(&self, pinned: Option<&str>) -> Result<Vec<u8>> {
        self.client.store_auth_if_needed(self.reference.resolve_registry(), &self.login).await;
        if let Some(sha256) = pinned
            && let Ok(bytes) = self.blob(&format!("sha256:{}", sha256.to_ascii_lowercase())).await
        {
            return Ok(bytes);
        }
        let pulled = self.client.pull_image_manifest(self.reference, &self.login).await;
        let (image, _) = pulled.map_err(|error| self.explain(error))?;
        match &image.layers[..] {
            [layer] if layer.media_type == LAYER_TYPE => self.blob(&layer.digest).await,
            _ => bail!("it is no Wasm artifact with one `{LAYER_TYPE}` layer; `agentsec plugin publish` makes one"),
        }
    }

    async fn blob(&self, digest: &str) -> Result<Vec<u8>> {
        gather(self.client.pull_blob_stream(self.reference, digest).await.map_err(|error| self.explain(error))?.stream)
            .await
    }

    fn explain(&self, error: OciDistributionError) -> anyhow::Error {
        use OciDistributionError::{AuthenticationFailure, ServerError, UnauthorizedError};
        match error {
            AuthenticationFailure(_) | UnauthorizedError { .. } | ServerError { code: 401 | 403, .. } => {
                anyhow!("the registry refused; check the name, and run `docker login {}`", self.reference.registry())
            }
            other => other.into(),
        }
    }
}

/// From Docker's configuration, or the helper that it names.
fn login(registry: &str) -> RegistryAuth {
    use CredentialRetrievalError::{ConfigNotFound, ConfigReadError, HelperFailure, NoCredentialConfigured};
    match docker_credential::get_credential(if registry == "docker.io" { DOCKER_HUB } else { registry }) {
        Ok(DockerCredential::UsernamePassword(user, password)) => RegistryAuth::Basic(user, password),
        // Azure, which issues such tokens, takes one as the password of this user.
        Ok(DockerCredential::IdentityToken(token)) => {
            RegistryAuth::Basic("00000000-0000-0000-0000-000000000000".to_owned(), token)
        }
        // A helper fails for a registry that it has no login for.
        Err(ConfigNotFound | ConfigReadError | NoCredentialConfigured | HelperFailure { .. }) => {
            RegistryAuth::Anonymous
        }
        Err(error) => {
            tracing::warn!("Docker's login for {registry} cannot be used: {error}");
            RegistryAuth::Anonymous
        }
    }
}
