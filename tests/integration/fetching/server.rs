//! An HTTPS server on loopback that answers as a test says, or as git's own `upload-pack` does.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::sandbox::listener::tls;
use crate::support::Project;

pub struct Host {
    /// Without a slash at its end.
    pub url: String,
    /// The certificate of the CA that vouches for it.
    pub authority: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

#[derive(Clone)]
pub struct Request {
    /// The path with its query.
    pub target: String,
    pub authorization: Option<String>,
    body: Vec<u8>,
}

pub enum Reply {
    /// A content type and a body.
    Content(&'static str, Vec<u8>),
    Status(u16),
    Redirect(String),
    /// Bytes as they are, after which the connection is closed.
    Raw(&'static str),
    /// The same, but it stays open.
    Stall(&'static str),
    Endless,
}

impl Host {
    pub fn answering(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let (listener, (config, authority)) = (TcpListener::bind("127.0.0.1:0").unwrap(), tls());
        let (url, requests) = (format!("https://{}", listener.local_addr().unwrap()), Arc::<Mutex<Vec<_>>>::default());
        let log = Arc::clone(&requests);
        let script = Arc::new(move |request: Request| {
            log.lock().unwrap().push(request.clone());
            script(&request)
        });
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (connection, script) = (rustls::ServerConnection::new(config.clone()).unwrap(), script.clone());
                thread::spawn(move || answer(rustls::StreamOwned::new(connection, socket), &*script));
            }
        });
        Self { url, authority, requests }
    }

    /// Serves the project's repository at `/shop` and `/shop.git`.
    pub fn of_repository(origin: &Project) -> Self {
        let folder = origin.path("");
        Self::answering(move |request| upload_pack(&folder, request))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

/// Has the project's user trust these servers, and gives the file that says so.
pub fn trust(project: &Project, hosts: &[&Host]) -> PathBuf {
    project.write("../ca.pem", hosts.iter().map(|host| host.authority.as_str()).collect::<String>());
    project.path("../ca.pem")
}

pub fn upload_pack(repository: &Path, request: &Request) -> Reply {
    let run = |flags: &[&str]| {
        let mut command = Command::new("git");
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.args(["upload-pack", "--stateless-rpc"]).args(flags).arg(repository);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&request.body).unwrap();
        child.wait_with_output().unwrap().stdout
    };
    match request.target.replace("/shop.git/", "/shop/").as_str() {
        "/shop/info/refs?service=git-upload-pack" => {
            let body = [b"001e# service=git-upload-pack\n0000".to_vec(), run(&["--advertise-refs"])].concat();
            Reply::Content("application/x-git-upload-pack-advertisement", body)
        }
        "/shop/git-upload-pack" => Reply::Content("application/x-git-upload-pack-result", run(&[])),
        _ => Reply::Status(404),
    }
}

fn answer(stream: impl Read + Write, script: &dyn Fn(Request) -> Reply) -> io::Result<()> {
    let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), Vec::new());
    while reader.read_line(&mut head)? > "\r\n".len() {}
    let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
    reader.by_ref().take(header("content-length: ").map_or(0, |it| it.parse().unwrap())).read_to_end(&mut body)?;
    let Some(target) = head.split(' ').nth(1) else { return Ok(()) };
    let reply = script(Request { target: target.to_owned(), authorization: header("authorization: "), body });

    let mut stream = reader.into_inner();
    let (status, header, body) = match reply {
        Reply::Content(kind, body) => (200, format!("content-type: {kind}"), body),
        Reply::Status(status) => (status, "content-type: text/plain".to_owned(), head.into_bytes()),
        Reply::Redirect(to) => (302, format!("location: {to}"), Vec::new()),
        Reply::Raw(text) => return stream.write_all(text.as_bytes()).and_then(|()| stream.flush()),
        Reply::Stall(text) => {
            stream.write_all(text.as_bytes())?;
            return stream.read_to_end(&mut Vec::new()).map(drop);
        }
        Reply::Endless => {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            return io::copy(&mut io::repeat(b'x'), &mut stream).map(drop);
        }
    };
    write!(
        stream,
        "HTTP/1.1 {status} Said\r\nconnection: close\r\n{header}\r\ncontent-length: {}\r\n\r\n",
        body.len()
    )?;
    stream.write_all(&body)?;
    stream.flush()
}
