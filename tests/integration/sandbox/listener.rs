//! A server on loopback that counts its connections, keeps its requests, and can answer badly.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

pub struct Listener {
    pub port: u16,
    /// Without a slash at its end.
    pub url: String,
    seen: Arc<(Mutex<Seen>, Condvar)>,
}

#[derive(Default)]
struct Seen {
    connections: usize,
    requests: Vec<String>,
}

impl Listener {
    pub fn start() -> Self {
        Self::serve(None)
    }

    /// Gives the certificate of the CA that vouches for it, too.
    pub fn start_tls() -> (Self, String) {
        let (config, authority) = tls();
        (Self::serve(Some(config)), authority)
    }

    pub fn connections(&self) -> usize {
        self.seen.0.lock().unwrap().connections
    }

    /// Each with its headers and body.
    pub fn requests(&self) -> Vec<String> {
        self.seen.0.lock().unwrap().requests.clone()
    }

    pub fn wait_for_request(&self) {
        drop(self.seen.1.wait_while(self.seen.0.lock().unwrap(), |seen| seen.requests.is_empty()).unwrap());
    }

    fn serve(tls: Option<Arc<rustls::ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let url = format!("{}://127.0.0.1:{port}", if tls.is_some() { "https" } else { "http" });
        let seen = Arc::<(Mutex<Seen>, Condvar)>::default();
        let log = seen.clone();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                log.0.lock().unwrap().connections += 1;
                let (log, tls) = (log.clone(), tls.clone());
                thread::spawn(move || match tls.map(|config| rustls::ServerConnection::new(config).unwrap()) {
                    Some(connection) => answer(rustls::StreamOwned::new(connection, socket), &log),
                    None => answer(socket, &log),
                });
            }
        });
        Self { port, url, seen }
    }
}

/// The settings of a server on 127.0.0.1, and the certificate of the CA that vouches for it.
pub fn tls() -> (Arc<rustls::ServerConfig>, String) {
    let mut authority = rcgen::CertificateParams::default();
    authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    authority.distinguished_name.push(rcgen::DnType::CommonName, "A private CA");
    let authority = rcgen::CertifiedIssuer::self_signed(authority, rcgen::KeyPair::generate().unwrap()).unwrap();
    let (key, names) = (rcgen::KeyPair::generate().unwrap(), ["127.0.0.1".into()]);
    let certificate = rcgen::CertificateParams::new(names).unwrap().signed_by(&key, &authority).unwrap();
    #[expect(deprecated, reason = "ring is the provider that the host is built with")]
    let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![certificate.into()], key.serialize_der().try_into().unwrap());
    (Arc::new(config.unwrap()), authority.pem())
}

/// `/redirect?URL` leads there, `/endless` never ends, `/slow` stalls in its body, and `/silent` before its head.
fn answer(stream: impl Read + Write, log: &(Mutex<Seen>, Condvar)) -> io::Result<()> {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut request)? > "\r\n".len() {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request)?;
    log.0.lock().unwrap().requests.push(request.clone());
    log.1.notify_all();

    let (mut stream, target) = (reader.into_inner(), request.split(' ').nth(1).unwrap_or_default());
    let head = |status| format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: text/plain\r\n");
    let text = match target.split_once('?').unwrap_or((target, "")) {
        ("/redirect", to) => format!("{}location: {to}\r\ncontent-length: 5\r\n\r\nmoved", head("307 Moved")),
        ("/endless" | "/slow", _) => format!("{}\r\nsome", head("200 OK")),
        ("/silent", _) => String::new(),
        _ => format!("{}content-length: 4\r\n\r\nfine", head("200 OK")),
    };
    stream.write_all(text.as_bytes())?;
    if target == "/endless" {
        io::copy(&mut io::repeat(b'x'), &mut stream)?;
    }
    stream.read_to_end(&mut Vec::new()).map(drop)
}
