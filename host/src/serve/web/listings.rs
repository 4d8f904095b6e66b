//! The routes and the inventory of a folder, as `agentsec routes` and `agentsec inventory` list them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use tokio::runtime::Handle;

use super::api::Asked;
use super::error::{Answer, Refusal, blocking};
use super::{App, Shared, folders};
use crate::config::Config;
use crate::config::serve_args::Served;
use crate::findings::{Inventory, RouteTable};
use crate::scan::{Cancel, Progress, Scanner};

#[derive(Deserialize)]
pub struct ListingQuery {
    folder: PathBuf,
}

/// A request that its client gave up is dropped, and this then stops the plugins.
#[derive(Default)]
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub async fn routes(State(app): Shared, query: Asked<ListingQuery>) -> Answer<Json<RouteTable>> {
    list(app, query, Served::for_routes, |scanner| Handle::current().block_on(scanner.routes(&unseen()))).await
}

pub async fn inventory(State(app): Shared, query: Asked<ListingQuery>) -> Answer<Json<Inventory>> {
    list(app, query, Served::for_inventory, |scanner| Handle::current().block_on(scanner.inventory())).await
}

async fn list<T: Send + 'static>(
    app: Arc<App>,
    query: Asked<ListingQuery>,
    configure: fn(&Served, &Path) -> Result<Config>,
    gather: fn(&Scanner) -> T,
) -> Answer<Json<T>> {
    let Query(ListingQuery { folder }) = query.map_err(Refusal::bad_request)?;
    let request = CancelOnDrop::default();
    let cancel = request.0.clone();
    blocking(move || {
        let folder = folders::locate(&app.served.roots, &folder)?;
        let config = configure(&app.served, &folder).map_err(Refusal::mistake)?;
        let scanner = Handle::current().block_on(Scanner::load(Arc::new(config), unseen(), cancel));
        Ok(Json(gather(&scanner.map_err(Refusal::mistake)?)))
    })
    .await
}

fn unseen() -> Progress {
    Progress::new(drop)
}
