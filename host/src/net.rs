//! Sets up HTTP clients. It decides how a connection is made, and never whether.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use reqwest::{Certificate, Client, ClientBuilder};
use url::{Host, Url};

pub const USER_AGENT: &str = concat!("agentsec/", env!("CARGO_PKG_VERSION"));

/// A client for the server at `url`, with whatever `adjust` adds.
pub fn client(
    url: &Url,
    ca_file: Option<&Path>,
    adjust: impl FnOnce(ClientBuilder) -> ClientBuilder,
) -> Result<Client> {
    choose_cryptography();
    let mut builder = Client::builder().user_agent(USER_AGENT);
    if let Some(file) = ca_file {
        let roots = certificates(file).with_context(|| format!("--ca-file {} cannot be used", file.display()))?;
        builder = builder.tls_certs_merge(roots);
    }
    if is_loopback(url) {
        // Neither a proxy nor a resolver may take a local request off the machine.
        let loopback = [SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), SocketAddr::from((Ipv6Addr::LOCALHOST, 0))];
        builder = builder.no_proxy().resolve_to_addrs("localhost", &loopback);
        if url.scheme() == "http" {
            // A local server must work on a machine that has no root certificates.
            builder = builder.tls_certs_only([]);
        }
    }
    adjust(builder).build().context("cannot set up HTTPS; install the system's CA bundle, or pass --ca-file")
}

/// Call it before any other library sets up TLS.
pub fn choose_cryptography() {
    // This fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        Some(Host::Domain(name)) => name == "localhost",
        None => false,
    }
}

fn certificates(file: &Path) -> Result<Vec<Certificate>> {
    let certificates = Certificate::from_pem_bundle(&std::fs::read(file)?)?;
    ensure!(!certificates.is_empty(), "it holds no certificate in PEM form");
    Ok(certificates)
}
