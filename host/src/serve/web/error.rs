//! Why a request gets no result: a status, and `{"error": ...}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub type Answer<T> = Result<T, Refusal>;

pub struct Refusal(StatusCode, String);

impl Refusal {
    pub fn new(status: StatusCode, reason: impl std::fmt::Display) -> Self {
        Self(status, format!("{reason:#}"))
    }

    pub fn bad_request(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn forbidden(reason: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, reason)
    }
}

/// What is not the client's fault.
impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({"error": self.1}))).into_response()
    }
}
