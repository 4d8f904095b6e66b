//! Pushes and pulls components, in the CNCF's layout for Wasm artifacts, and packs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use docker_credential::{CredentialRetrievalError, DockerCredential};
use oci_client::Reference;
use oci_client::client::{Certificate, CertificateEncoding, ClientConfig, ClientProtocol, Config, ImageLayer};
use oci_client::errors::{OciDistributionError, OciErrorCode};
use oci_client::manifest::{OCI_IMAGE_MEDIA_TYPE, OciImageManifest};
use oci_client::secrets::RegistryAuth;

use super::address::is_loopback;
use super::{Candidate, Content, SILENCE, gather};
use crate::findings::{About, sha256_hex};
use crate::net;

const CONFIG_TYPE: &str = "application/vnd.wasm.config.v0+json";
const LAYER_TYPE: &str = "application/wasm";
const PACK_CONFIG_TYPE: &str = "application/vnd.agentsec.pack.config.v1+json";
const PACK_LAYER_TYPE: &str = "application/vnd.agentsec.pack.v1.tar";
/// The annotation with the minisign signature of the layer. Other Wasm tools allow no second layer.
const SIGNATURE: &str = "agentsec.minisig";
const STANDARD: &str = "org.opencontainers.image";
const TAGS_PER_PAGE: usize = 1_000;
const MAX_PAGES: usize = 100;
/// Docker keeps the login for its hub under this name.
const DOCKER_HUB: &str = "https://index.docker.io/v1/";

pub struct Client<'a> {
    client: oci_client::Client,
    reference: &'a Reference,
    login: RegistryAuth,
}

/// What a reference names now.
pub struct Published {
    /// The manifest's digest.
    pub manifest: String,
    /// The digest of its layer, if it is a component or a pack.
    pub content: Option<String>,
    pub version: Option<String>,
    pub signature: Option<String>,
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

    /// Gives the manifest's digest.
    pub async fn push(&self, candidate: &Candidate, signature: Option<&str>) -> Result<String> {
        let (file, layer_type, config_type, config) = match &candidate.content {
            Content::Pack(pack) => ("pack.tar", PACK_LAYER_TYPE, PACK_CONFIG_TYPE, serde_json::json!(pack.about)),
            Content::Plugin { described, .. } => {
                let [imports, exports] = described.component.interfaces();
                let config = serde_json::json!({
                    "created": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
                    "architecture": "wasm",
                    "os": "wasip2",
                    "layerDigests": [format!("sha256:{}", candidate.sha256)],
                    "component": { "imports": imports, "exports": exports },
                });
                ("plugin.wasm", LAYER_TYPE, CONFIG_TYPE, config)
            }
        };
        let title = BTreeMap::from([(format!("{STANDARD}.title"), file.to_owned())]);
        let layers = [ImageLayer::new(candidate.bytes().to_vec(), layer_type.to_owned(), Some(title))];
        let config = Config::new(config.to_string(), config_type.to_owned(), None);
        let image = OciImageManifest {
            media_type: Some(OCI_IMAGE_MEDIA_TYPE.to_owned()),
            ..OciImageManifest::build(&layers, &config, Some(annotations(&candidate.about, signature)))
        };
        // The client's own encoding would leave the signature's line breaks unescaped.
        let manifest = serde_json::to_vec(&image)?;
        let (digest, media_type) = (format!("sha256:{}", sha256_hex(&manifest)), OCI_IMAGE_MEDIA_TYPE.parse()?);
        self.client.store_auth_if_needed(self.reference.resolve_registry(), &self.login).await;
        let pushed = async {
            self.client.push_blob(self.reference, layers[0].data.clone(), &image.layers[0].digest).await?;
            self.client.push_blob(self.reference, config.data, &image.config.digest).await?;
            self.client.push_manifest_raw(self.reference, manifest, media_type).await
        };
        pushed.await.map(|_| digest).map_err(|error| self.explain(error))
    }

    /// `None` if the registry says that it has no such thing.
    pub async fn published(&self) -> Result<Option<Published>> {
        let (image, manifest) = match self.client.pull_image_manifest(self.reference, &self.login).await {
            Err(error) if is_missing(&error) => return Ok(None),
            pulled => pulled.map_err(|error| self.explain(error))?,
        };
        let content = match &image.layers[..] {
            [layer] if [LAYER_TYPE, PACK_LAYER_TYPE].contains(&layer.media_type.as_str()) => Some(layer.digest.clone()),
            _ => None,
        };
        let mut annotations = image.annotations.unwrap_or_default();
        let (version, signature) = (annotations.remove(&format!("{STANDARD}.version")), annotations.remove(SIGNATURE));
        Ok(Some(Published { manifest, content, version, signature }))
    }

    pub async fn tags(&self) -> Result<Vec<String>> {
        let (mut tags, mut last) = (BTreeSet::new(), None::<String>);
        for _ in 0..MAX_PAGES {
            let page = self.client.list_tags(self.reference, &self.login, Some(TAGS_PER_PAGE), last.as_deref()).await;
            let (page, known) = (page.map_err(|error| self.explain(error))?.tags, tags.len());
            last = page.last().cloned();
            tags.extend(page);
            // Some registries give every tag on every page.
            if tags.len() == known {
                break;
            }
        }
        Ok(tags.into_iter().collect())
    }

    /// What is pinned is asked for by its digest, so it is still found after its tag has moved.
    pub async fn pull(&self, pinned: Option<&str>) -> Result<Vec<u8>> {
        self.client.store_auth_if_needed(self.reference.resolve_registry(), &self.login).await;
        if let Some(sha256) = pinned
            && let Ok(bytes) = self.blob(&format!("sha256:{}", sha256.to_ascii_lowercase())).await
        {
            return Ok(bytes);
        }
        let published = self.published().await?.context("the registry does not have it; check the name and the tag")?;
        let digest = published.content.with_context(|| {
            format!(
                "it is no Wasm artifact with one `{LAYER_TYPE}` layer, and no pack; `agentsec plugin publish` makes one"
            )
        })?;
        let bytes = self.blob(&digest).await?;
        ensure!(digest == format!("sha256:{}", sha256_hex(&bytes)), "its content is not what its manifest names");
        Ok(bytes)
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

fn annotations(about: &About, signature: Option<&str>) -> BTreeMap<String, String> {
    let facts = [
        ("title", about.name.clone()),
        ("version", about.version.clone()),
        ("description", about.description.clone()),
        ("source", about.source.clone().unwrap_or_default()),
        ("licenses", about.license.clone().unwrap_or_default()),
        ("authors", about.authors.join(", ")),
    ];
    let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let facts = facts.map(|(key, value)| (format!("{STANDARD}.{key}"), value));
    facts.chain(signature.map(|signature| (SIGNATURE.to_owned(), signature.to_owned()))).collect()
}

fn is_missing(error: &OciDistributionError) -> bool {
    use OciErrorCode::{ManifestUnknown, NameUnknown, NotFound};
    match error {
        OciDistributionError::RegistryError { envelope, .. } => {
            envelope.errors.iter().any(|error| matches!(error.code, ManifestUnknown | NameUnknown | NotFound))
        }
        other => matches!(other, OciDistributionError::ServerError { code: 404, .. }),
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
