//! The command that sends a request: `http URL [method=M] [header=NAME:VALUE] [body=BYTES] [times=N]`.

use agentsec_sdk::http::{Error, Request};
use agentsec_sdk::{Context, Result, bail};

/// Says what came of the last request.
pub fn run(command: &str) -> Result<String> {
    let mut words = command.split(' ');
    let (mut request, mut times) = (Request::get(words.next().unwrap_or_default()), 1);
    for word in words {
        match word.split_once('=') {
            Some(("method", method)) => request.method = method.to_owned(),
            Some(("header", header)) => {
                let (name, value) = header.split_once(':').context("a header has a colon")?;
                request = request.header(name, value.replace(r"\r\n", "\r\n"));
            }
            Some(("body", bytes)) => request.body = vec![b'x'; bytes.parse()?],
            Some(("times", number)) => times = number.parse()?,
            _ => bail!("`{word}` is no option"),
        }
    }
    Ok(match (0..times).map(|_| request.send()).reduce(|_, later| later).context("no request was sent")? {
        Ok(response) => {
            let kind = response.header("Content-Type").unwrap_or("untyped");
            format!("{} {kind} {}", response.status, String::from_utf8_lossy(&response.body))
        }
        Err(Error::Denied) => "denied".to_owned(),
        Err(Error::Failed(reason)) => format!("failed: {reason}"),
    })
}
