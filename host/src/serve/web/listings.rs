//! The routes and the inventory of a folder, as `agentsec routes` and `agentsec inventory` list them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use tokio::runtime::Handle;

use super::api::QueryResult;
use super::error::{ApiError, ApiResult, blocking};
use super::{App, Shared, folders};
use crate::config::Config;
use crate::config::serve_args::Served;
use crate::findings::{Inventory, RouteTable};
use crate::scan::{Cancel, Progress, Scanner};

/// Each has its own instances of a plugin. Further requests wait.
pub const AT_ONCE: usize = 2;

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

pub async fn routes(State(app): Shared, query: QueryResult<ListingQuery>) -> ApiResult<Json<RouteTable>> {
    list(app, query, Served::for_routes, |scanner| Handle::current().block_on(scanner.routes(&no_progress()))).await
}

pub async fn inventory(State(app): Shared, query: QueryResult<ListingQuery>) -> ApiResult<Json<Inventory>> {
    list(app, query, Served::for_inventory, |scanner| Handle::current().block_on(scanner.inventory())).await
}

async fn list<T: Send + 'static>(
    app: Arc<App>,
    query: QueryResult<ListingQuery>,
    configure: fn(&Served, &Path) -> Result<Config>,
    gather: fn(&Scanner) -> T,
) -> ApiResult<Json<T>> {
    let Query(ListingQuery { folder }) = query.map_err(ApiError::bad_request)?;
    let request = CancelOnDrop::default();
    let cancel = request.0.clone();
    let slot = Arc::clone(&app.listing_slots).acquire_owned().await?;
    blocking(move || {
        let _slot = slot;
        let folder = folders::locate(&app.served.roots, &folder)?;
        let config = configure(&app.served, &folder).map_err(ApiError::from_user_error)?;
        let scanner = Handle::current().block_on(Scanner::load(Arc::new(config), no_progress(), cancel));
        Ok(Json(gather(&scanner.map_err(ApiError::from_user_error)?)))
    })
    .await
}

fn no_progress() -> Progress {
    Progress::new(drop)
}
