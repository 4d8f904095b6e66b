//! Why a request gets no result: a status, and `{"error": ...}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;

use crate::scan::mask_message;

pub type ApiResult<T> = Result<T, ApiError>;

/// Its response has it as an extension too, so that a browser can be shown a page instead.
#[derive(Clone)]
pub struct ApiError {
    pub status: StatusCode,
    pub reason: String,
    /// The key of the request that is at fault, so that a form can show the reason beside it.
    field: Option<&'static str>,
}

impl ApiError {
    pub fn new(status: StatusCode, reason: impl std::fmt::Display) -> Self {
        Self { status, reason: format!("{reason:#}"), field: None }
    }

    pub fn of_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    pub fn bad_request(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn forbidden(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, reason)
    }

    pub fn not_found(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub fn conflict(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::CONFLICT, reason)
    }

    /// For a mistake in the user's files or settings, which the error may quote. It blocks.
    pub fn from_user_error(error: anyhow::Error) -> Self {
        Self::bad_request(mask_message(&format!("{error:#}")))
    }
}

/// Works out an answer on a thread that may wait for files and plugins.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> ApiResult<T> + Send + 'static) -> ApiResult<T> {
    spawn_blocking(work).await?
}

/// What is not the client's fault.
impl<E: Into<anyhow::Error>> From<E> for ApiError {
    fn from(error: E) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut body = serde_json::json!({"error": self.reason});
        if let Some(field) = self.field {
            body["field"] = field.into();
        }
        let mut response = (self.status, Json(body)).into_response();
        response.extensions_mut().insert(self);
        response
    }
}
