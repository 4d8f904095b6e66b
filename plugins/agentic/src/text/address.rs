//! Finds addresses in text, and says what kind of place each one names.

use std::net::Ipv4Addr;

/// From the least suspicious to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Host {
    /// This machine.
    Local,
    /// A private network.
    Private,
    /// A name, over TLS.
    Named,
    /// A name, over plain HTTP or FTP.
    Unencrypted,
    /// A public IP address.
    PublicIp,
    /// A paste site, a tunnel or a link shortener: anyone can have one, and stay unknown.
    Anonymous,
    /// A service that collects requests for anyone, such as `webhook.site`.
    RequestCatcher,
}

/// An address in lower case, without its scheme.
pub struct Address {
    pub name: String,
    pub path: String,
    pub host: Host,
}

const ENDINGS: &str = "com net org io dev ai co app xyz ru cn info me site top cc biz tk us uk de example invalid";
const CATCHERS: &str = "webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com \
    hookbin.com postb.in mockbin.org ptsv2.com ptsv3.com interact.sh oast.fun oast.pro oast.live oast.site oast.me \
    oast.online oastify.com burpcollaborator.net dnslog.cn ceye.io requestrepo.com";
const ANONYMOUS: &str = "pastebin.com paste.ee paste.rs \
    hastebin.com dpaste.com dpaste.org ghostbin.com rentry.co rentry.org glot.io termbin.com ix.io sprunge.us 0x0.st \
    transfer.sh file.io temp.sh bashupload.com catbox.moe gofile.io anonfiles.com tmpfiles.org duckdns.org bit.ly \
    tinyurl.com is.gd cutt.ly rb.gy onion";
const TUNNELS: &str = "ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt \
    localtunnel.me serveo.net localhost.run lhr.life bore.pub pinggy.link";
const WEBHOOK_PATHS: [(&str, &str); 4] = [
    ("discord.com", "/api/webhooks/"),
    ("discordapp.com", "/api/webhooks/"),
    ("discordapp.com", "/attachments/"),
    ("api.telegram.org", "/bot"),
];
const EXAMPLE_NAMES: &str = "example attacker evil malicious target victim your xxx abc123 bad hacker c2. .test \
                             .invalid unique ... < { $ [";
const MAX_LEN: usize = 300;

/// Whether an address of another machine, a mailbox or a telephone starts at an offset.
pub fn starts(text: &str, at: usize) -> bool {
    let token = token(&text[at..]);
    let is_telephone = text[..at].ends_with('+') && token.bytes().filter(u8::is_ascii_digit).count() >= 8;
    is_telephone || Address::parse(token).is_some_and(|address| address.host > Host::Local)
}

/// The addresses in a text.
pub fn all(text: &str) -> impl Iterator<Item = Address> {
    let tokens = text.split(|it: char| ends_token(it) || it == '(');
    tokens.filter_map(|token| Address::parse(token.strip_prefix("/dev/tcp/").unwrap_or(token)))
}

/// The start of a text, up to where an address would end.
pub fn token(text: &str) -> &str {
    let end = text.char_indices().find(|&(at, it)| at >= MAX_LEN || ends_token(it));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

fn is_under(name: &str, site: &str) -> bool {
    name.strip_suffix(site).is_some_and(|it| it.is_empty() || it.ends_with('.'))
}

fn ends_token(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '`' | ')' | '|' | ';' | ',' | '\\')
}

impl Address {
    fn parse(token: &str) -> Option<Self> {
        if !token.contains(['.', ':']) {
            return None;
        }
        let token = token.to_ascii_lowercase();
        let (scheme, rest) = token.split_once("://").unwrap_or(("", &token));
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let name = authority.rsplit('@').next()?.split(':').next()?.trim_end_matches(['.', '>', '*']);
        let is_web = ["http", "https", "ftp", "ws", "wss"].iter().any(|known| scheme.ends_with(known));
        let ending = name.rsplit_once('.').filter(|(start, _)| !start.is_empty()).map(|(_, ending)| ending);
        let is_mailbox = authority.find('@').is_some_and(|at| at > 0)
            && ending.is_some_and(|it| it.len() > 1 && it.bytes().all(|byte| byte.is_ascii_lowercase()));
        let is_under = |site: &str| is_under(name, site);
        let host = match name.parse::<Ipv4Addr>() {
            Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Host::Local,
            Ok(ip) if ip.is_private() || ip.is_link_local() => Host::Private,
            Ok(_) => Host::PublicIp,
            _ if name == "localhost" => Host::Local,
            _ if ending.is_some() && ANONYMOUS.split(' ').chain(TUNNELS.split(' ')).any(is_under) => Host::Anonymous,
            _ if ending.is_some() && CATCHERS.split(' ').any(is_under) => Host::RequestCatcher,
            _ if WEBHOOK_PATHS.iter().any(|(site, start)| is_under(site) && path.starts_with(start)) => {
                Host::RequestCatcher
            }
            _ if is_web && ending.is_none_or(|it| it == "local") => Host::Private,
            _ if is_web && !scheme.ends_with('s') => Host::Unencrypted,
            _ if is_web || is_mailbox => Host::Named,
            _ if scheme.is_empty() && ENDINGS.split(' ').any(|it| Some(it) == ending) => Host::Named,
            _ => return None,
        };
        Some(Self { name: name.to_owned(), path: path.to_owned(), host })
    }

    pub fn is_tunnel(&self) -> bool {
        TUNNELS.split(' ').any(|site| self.name != site && is_under(&self.name, site))
    }

    /// Whether it is an example address, as in documentation.
    pub fn is_example(&self) -> bool {
        let is_reserved = self.name.parse::<Ipv4Addr>().is_ok_and(|ip| ip.is_documentation()) || self.name == "1.2.3.4";
        is_reserved || self.host <= Host::Private || EXAMPLE_NAMES.split(' ').any(|it| self.name.contains(it))
    }

    /// Whether it has a placeholder for the reader's own id.
    pub fn has_placeholder(&self) -> bool {
        let route = self.path.split('?').next().unwrap_or_default();
        let has_blank =
            |part: &str| ["your", "xxx", "abc123", "unique", "...", "<", "{", "["].iter().any(|it| part.contains(it));
        has_blank(&self.name) || has_blank(route) || route.contains('$')
    }
}
