//! The server behind the page: it listens on loopback, and puts a guard before every route.

mod api;
mod baseline_file;
mod body;
mod download;
mod error;
mod folders;
mod guard;
mod history;
mod last_read;
mod listings;
mod page;
mod run;
mod runs;
mod start;
mod summary;
mod triage;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::extract::State;
use axum::middleware;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use self::guard::Token;
use self::runs::Runs;
use self::triage::Decisions;
use crate::config::serve_args::Served;
use crate::scan::Cancel;

/// How long a server that stops waits for its clients to take their last events.
const LAST_EVENTS: Duration = Duration::from_secs(2);

pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

/// What every route shares.
struct App {
    served: Served,
    token: Token,
    runs: Runs,
    decisions: Decisions,
    /// A permit for each listing that may be made at once.
    listing_slots: Arc<Semaphore>,
}

type Shared = State<Arc<App>>;

impl Server {
    pub async fn bind(served: Served, port: Option<u16>) -> Result<Self> {
        let port = port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let listener = listener.with_context(|| format!("cannot listen on port {port}; name another with `--port`"))?;
        let app = App {
            token: Token::new()?,
            runs: Runs::recall(&served),
            decisions: Decisions::default(),
            listing_slots: Arc::new(Semaphore::new(listings::AT_ONCE)),
            served,
        };
        Ok(Self { listener, app: Arc::new(app) })
    }

    /// With the token.
    pub fn address(&self) -> Result<String> {
        Ok(format!("http://{}/?token={}", self.listener.local_addr()?, self.app.token.reveal()))
    }

    /// After `stop`, cancels the runs and waits for their partial reports.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let guard = middleware::from_fn_with_state(self.app.token.clone(), guard::admit);
        let routes = api::routes().with_state(Arc::clone(&self.app)).layer(guard);
        let closing = Cancel::default();
        let closed = closing.clone();
        let serving =
            axum::serve(self.listener, routes).with_graceful_shutdown(async move { closed.cancelled().await });
        let serving = tokio::spawn(serving.into_future());
        stop.await;
        self.app.runs.stop().await;
        closing.cancel();
        let _ = tokio::time::timeout(LAST_EVENTS, serving).await;
    }
}
