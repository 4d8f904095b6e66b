//! Finds the host that a password is for, and says whether others could reach it.

use std::net::Ipv4Addr;

use crate::context::{in_list, words};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Host {
    Unknown,
    /// The same machine, or a container beside it.
    Local,
    Remote,
}

/// The host of a URL, from the end of its password.
pub fn after_login(rest: &str) -> Host {
    let Some((_, address)) = rest.split_once('@') else { return Host::Unknown };
    let address = address.strip_prefix("tcp(").unwrap_or(address).trim_start_matches('/');
    match address.split(|it| !is_part(it)).next().unwrap_or_default() {
        "" => Host::Unknown,
        name if !name.contains('.') => Host::Local,
        name if is_local(name) => Host::Local,
        name if is_reserved(name) => Host::Unknown,
        _ => Host::Remote,
    }
}

/// The host that a setting in these lines names.
pub fn among(lines: &str) -> Host {
    let settings = lines.lines().filter(|line| words(line).any(|word| in_list("host hostname server jdbc", word)));
    // The host in the name of an image is only its registry.
    let settings = settings.filter(|line| !line.contains("image:") && !line.contains("docker run"));
    let hosts = settings.flat_map(|line| line.split(|it| !is_part(it))).map(|name| match name {
        _ if name == "localhost" || name.starts_with("127.0.") => Host::Local,
        _ if is_address(name) && !is_local(name) && !is_reserved(name) => Host::Remote,
        _ => Host::Unknown,
    });
    hosts.max().unwrap_or(Host::Unknown)
}

fn is_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_.".contains(character)
}

/// Tells a host from a member such as `settings.host`.
fn is_address(name: &str) -> bool {
    const ENDINGS: &str = "cloud cn co com corp de edu eu fr gov internal io lan net org ru uk";
    name.parse::<Ipv4Addr>().is_ok() || name.rsplit_once('.').is_some_and(|(_, last)| in_list(ENDINGS, last))
}

fn is_local(name: &str) -> bool {
    name.parse::<Ipv4Addr>().is_ok_and(|it| it.is_loopback() || it.is_unspecified())
        || name.ends_with(".localhost")
        || name.ends_with(".docker.internal")
}

fn is_reserved(name: &str) -> bool {
    name.split('.').any(|label| in_list("domain example invalid mydomain test yourdomain", label))
}
