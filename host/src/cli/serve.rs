//! `agentsec serve`: prints the page's address, opens it, and serves until a signal stops it.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::{Exit, stop};
use crate::config::serve_args::ServeArgs;
use crate::serve::web::Server;

pub async fn run(args: ServeArgs) -> Result<Exit> {
    let (port, is_watched) = (args.port, io::stdout().is_terminal());
    let opens = is_watched && !args.no_open;
    let server = Server::bind(args.resolve()?, port).await?;
    let (address, stop) = (server.address()?, stop::requested().context("cannot catch signals")?);
    writeln!(io::stdout(), "{address}").context("cannot print the address")?;
    if is_watched {
        let _ = writeln!(io::stderr(), "Serving until Ctrl-C. Keep the address to yourself: its token gives access.");
    }
    let warn = |error: &_| tracing::warn!("cannot open a browser: {error}; open the address yourself");
    let _redirect = opens.then(|| open_in_browser(&address).inspect_err(warn));
    server.run(stop).await;
    Ok(Exit::Passed)
}

/// Through a private file, since other users can read a program's arguments.
fn open_in_browser(address: &str) -> io::Result<NamedTempFile> {
    let mut redirect = tempfile::Builder::new().prefix("agentsec-").suffix(".html").tempfile()?;
    write!(redirect, r#"<!doctype html><meta http-equiv="refresh" content="0; url={address}">"#)?;
    open::that_detached(redirect.path())?;
    Ok(redirect)
}
