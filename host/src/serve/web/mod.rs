//! The server behind the page: it listens on loopback, and puts a guard before every route.

mod api;
mod error;
mod folders;
mod guard;
mod history;
mod page;
mod run;
mod runs;

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::middleware;
use tokio::net::TcpListener;

use self::guard::Token;
use self::runs::Runs;
use crate::config::serve_args::Served;

pub struct Server {
    listener: TcpListener,
    token: Token,
    app: Arc<App>,
}

/// What every route shares.
struct App {
    served: Served,
    runs: Runs,
}

impl Server {
    pub async fn bind(served: Served, port: Option<u16>) -> Result<Self> {
        let port = port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let listener = listener.with_context(|| format!("cannot listen on port {port}; name another with `--port`"))?;
        Ok(Self { listener, token: Token::new()?, app: Arc::new(App { runs: Runs::recall(&served), served }) })
    }

    /// With the token.
    pub fn address(&self) -> Result<String> {
        Ok(format!("http://{}/?token={}", self.listener.local_addr()?, self.token.reveal()))
    }

    /// After `stop`, cancels the runs and waits for their partial reports.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let guard = middleware::from_fn_with_state(self.token, guard::admit);
        let routes = api::routes().with_state(Arc::clone(&self.app)).layer(guard);
        tokio::select! {
            // Polled first, so that a signal's handler is in place before any run starts.
            biased;
            () = stop => {}
            served = axum::serve(self.listener, routes) => served?,
        }
        let runs = self.app.runs.newest_first();
        runs.iter().for_each(run::Run::cancel);
        for run in runs {
            run.ended().await;
        }
        Ok(())
    }
}
