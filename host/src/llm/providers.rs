//! The providers, and how the user's choice of one becomes a server, a wire format and a key.

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::HeaderMap;
use url::Url;

use super::headers;
use super::key::{self, Key};
use super::wire::{self, Wire};
use crate::config::ModelConfig;
use crate::net::is_loopback;

const OLLAMA_PORT: u16 = 11434;

struct Provider {
    name: &'static str,
    wire: &'static Wire,
    default_base: Option<&'static str>,
    /// The variable by which the provider's own tools are sent to another server.
    base_variable: Option<&'static str>,
    /// Completes an address as those tools do.
    complete: fn(&mut Url),
    /// In order of preference. With none, no key is needed.
    key_variables: &'static [&'static str],
    /// Without one, the key is a bearer token.
    key_header: Option<&'static str>,
    /// The variable from which the provider's own tools take extra headers.
    headers_variable: Option<&'static str>,
}

/// No vendor's key is read for it: that must not travel to whichever server `--base-url` names.
const COMPATIBLE: Provider = Provider {
    name: "openai-compatible",
    wire: &wire::CHAT_COMPLETIONS,
    default_base: None,
    base_variable: None,
    complete: |_| {},
    key_variables: &[],
    key_header: None,
    headers_variable: None,
};

const PROVIDERS: &[Provider] = &[
    Provider {
        name: "anthropic",
        wire: &wire::MESSAGES,
        default_base: Some("https://api.anthropic.com"),
        base_variable: Some("ANTHROPIC_BASE_URL"),
        complete: |url| end_with(url, "/v1"),
        key_variables: &["ANTHROPIC_API_KEY"],
        key_header: Some("x-api-key"),
        headers_variable: Some("ANTHROPIC_CUSTOM_HEADERS"),
    },
    Provider {
        name: "azure",
        wire: &wire::RESPONSES,
        default_base: None,
        base_variable: Some("AZURE_OPENAI_ENDPOINT"),
        complete: |url| end_with(url, if url.path().contains("/openai") { "/v1" } else { "/openai/v1" }),
        key_variables: &["AZURE_OPENAI_API_KEY"],
        key_header: Some("api-key"),
        headers_variable: None,
    },
    // Only for a gateway that `--base-url` names. Without one, the `copilot` program is used.
    Provider { name: "copilot", key_variables: &["COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"], ..COMPATIBLE },
    Provider {
        name: "gemini",
        wire: &wire::GEMINI,
        default_base: Some("https://generativelanguage.googleapis.com"),
        base_variable: Some("GOOGLE_GEMINI_BASE_URL"),
        complete: |url| end_with(url, "/v1beta"),
        key_variables: &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
        key_header: Some("x-goog-api-key"),
        headers_variable: None,
    },
    Provider {
        name: "ollama",
        wire: &wire::OLLAMA,
        default_base: Some("http://127.0.0.1:11434"),
        base_variable: Some("OLLAMA_HOST"),
        complete: |url| {
            let root = url.path().trim_end_matches('/').trim_end_matches("/v1").trim_end_matches("/api").to_owned();
            url.set_path(&root);
        },
        ..COMPATIBLE
    },
    Provider {
        name: "openai",
        wire: &wire::RESPONSES,
        default_base: Some("https://api.openai.com/v1"),
        base_variable: Some("OPENAI_BASE_URL"),
        complete: |url| end_with(url, if url.path() == "/" { "/v1" } else { "" }),
        key_variables: &["OPENAI_API_KEY"],
        key_header: None,
        headers_variable: Some("OPENAI_CUSTOM_HEADERS"),
    },
    COMPATIBLE,
];

/// The address and the credentials of one model.
pub struct Endpoint {
    pub wire: &'static Wire,
    pub base: Url,
    pub key: Key,
    pub key_header: Option<&'static str>,
    pub headers: HeaderMap,
}

/// A model that the user named, with the settings that apply to it.
pub struct Choice<'a> {
    /// Without its provider. It may have slashes of its own.
    pub model: &'a str,
    provider: &'static Provider,
    /// The server, key and headers that the user gave are those of `--model`, and mean nothing to another provider.
    main: Option<&'a ModelConfig>,
}

impl<'a> Choice<'a> {
    pub fn new(name: &'a str, config: &'a ModelConfig) -> Result<Self> {
        let (provider, model) = provider_of(name)?;
        let main = (provider_of(&config.name)?.0.name == provider.name).then_some(config);
        Ok(Self { model, provider, main })
    }

    pub fn is_copilot_program(&self) -> bool {
        self.provider.name == "copilot" && self.main.is_none_or(|config| config.base_url.is_none())
    }

    /// From the user's command, or agentsec's variable, or else one of these.
    pub fn key(&self, variables: &[&'static str], is_needed: bool) -> Result<Key> {
        if let Some(command) = self.main.and_then(|config| config.api_key_command.as_deref()) {
            return Ok(Key::from_command(command));
        }
        let own = self.main.map(|_| key::VARIABLE);
        Key::from_environment(own.into_iter().chain(variables.iter().copied()).collect(), is_needed)
    }

    /// Those of the vendor's variable, and over them the user's own.
    pub fn headers(&self, variable: Option<&str>) -> Result<HeaderMap> {
        let variables: Vec<_> = variable.into_iter().chain(self.main.map(|_| headers::VARIABLE)).collect();
        headers::read(&variables, self.main.map_or(&[], |config| &config.headers))
    }

    pub fn endpoint(&self, offline: bool) -> Result<Endpoint> {
        let Self { model, provider, main } = *self;
        let named = main.and_then(|config| config.base_url.clone()).map(|base| (base, "--base-url"));
        let custom = named.or_else(|| provider.base_from_environment());
        let is_custom = custom.is_some();
        let (base, origin) =
            custom.or(provider.default_base.map(|base| (base.to_owned(), "--model"))).with_context(|| {
                let variable =
                    provider.base_variable.map(|variable| format!(", or set {variable}")).unwrap_or_default();
                let name = format!("{}/{model}", provider.name);
                format!("`{name}` has no default server; give one, as in --base-url http://127.0.0.1:8080/v1{variable}")
            })?;
        let mut base = parse_base(&base, origin)?;
        (provider.complete)(&mut base);
        ensure!(
            is_loopback(&base) || !offline,
            "--offline allows a model only on loopback, and {origin} leads to `{}`; use 127.0.0.1, or drop --offline",
            base.host_str().unwrap_or_default()
        );

        let key = self.key(provider.key_variables, !is_custom && !provider.key_variables.is_empty())?;
        // What `az` prints is a token of Entra, which Azure does not take as a key.
        let key_header =
            provider.key_header.filter(|_| provider.name != "azure" || !matches!(key, Key::Command { .. }));
        Ok(Endpoint { wire: provider.wire, base, key, key_header, headers: self.headers(provider.headers_variable)? })
    }
}

impl Provider {
    fn base_from_environment(&self) -> Option<(String, &'static str)> {
        let variable = self.base_variable?;
        let value = std::env::var(variable).ok().filter(|value| !value.trim().is_empty())?;
        Some((if self.name == "ollama" { ollama_address(value.trim()) } else { value }, variable))
    }
}

fn provider_of(name: &str) -> Result<(&'static Provider, &str)> {
    let known = || PROVIDERS.iter().map(|provider| provider.name).collect::<Vec<_>>().join(", ");
    let Some((provider, model)) = name.split_once('/').filter(|(_, model)| !model.trim().is_empty()) else {
        bail!(
            "the model `{name}` is not of the form PROVIDER/NAME, such as copilot/gpt-5; the providers are: {}",
            known()
        );
    };
    let found = PROVIDERS.iter().find(|it| it.name == provider);
    let found = found.with_context(|| {
        format!("the model `{name}` names the unknown provider `{provider}`; the providers are: {}", known())
    })?;
    Ok((found, model))
}

/// `OLLAMA_HOST` is also what the server listens on, so it may lack a scheme or a port, or name every interface.
fn ollama_address(host: &str) -> String {
    let host = host.replacen(
        "0.0.0.0",
        "127.0.0.1",
        usize::from(host.split("://").last().is_some_and(|it| it.starts_with("0.0.0.0"))),
    );
    match host.rsplit_once(':') {
        _ if host.contains("://") => host,
        Some((_, port)) if port.parse::<u16>().is_ok() => format!("http://{host}"),
        _ => format!("http://{host}:{OLLAMA_PORT}"),
    }
}

/// Adds a version to a path, unless it ends in one.
fn end_with(url: &mut Url, ending: &str) {
    let path = url.path().trim_end_matches('/').to_owned();
    if !path.rsplit('/').next().is_some_and(|last| last.starts_with("v1")) {
        url.set_path(&(path + ending));
    }
}

/// The errors do not repeat the URL, which may hold a credential.
pub fn parse_base(text: &str, origin: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.with_context(|| {
        format!("{origin} is not an http:// or https:// URL; write it like http://127.0.0.1:8080/v1")
    })?;
    ensure!(
        url.username().is_empty() && url.password().is_none(),
        "{origin} holds a user name or password; remove it, and put the key in {}",
        key::VARIABLE
    );
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_addresses_and_localhost_are_local() {
        let check = |url: &str| is_loopback(&parse_base(url, "").unwrap());
        for url in ["http://127.0.0.1:1/v1", "http://127.8.0.1", "http://[::1]:1", "https://LOCALHOST/v1"] {
            assert!(check(url), "{url}");
        }
        for url in ["http://192.0.2.1", "http://localhost.example", "http://127.0.0.1.example", "http://0.0.0.0"] {
            assert!(!check(url), "{url}");
        }
    }

    #[test]
    fn an_address_is_completed_as_its_provider_would() {
        for (model, paths, expected) in [
            ("anthropic/a", &["", "/v1", "/v1/"][..], "/v1"),
            ("anthropic/a", &["/gateway"], "/gateway/v1"),
            ("azure/a", &["/", "/openai", "/openai/v1/"], "/openai/v1"),
            ("gemini/a", &["", "/v1beta"], "/v1beta"),
            ("ollama/a", &["", "/v1", "/api/"], ""),
            ("openai/a", &["", "/v1"], "/v1"),
            ("openai/a", &["/gateway"], "/gateway"),
        ] {
            for path in paths {
                let mut url = parse_base(&format!("https://host.example{path}"), "").unwrap();
                (provider_of(model).unwrap().0.complete)(&mut url);
                assert_eq!(url.path().trim_end_matches('/'), expected, "{model} {path}");
            }
        }
    }

    #[test]
    fn ollama_s_variable_is_read_as_ollama_reads_it() {
        let hosts = ["0.0.0.0", "box:81", "https://box", "10.0.0.0:5"].map(ollama_address);
        assert_eq!(hosts, ["http://127.0.0.1:11434", "http://box:81", "https://box", "http://10.0.0.0:5"]);
    }
}
