//! Reads the JSON body of a request.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use serde::de::DeserializeOwned;

use super::error::{ApiError, ApiResult};

pub type BodyResult = Result<Bytes, BytesRejection>;

/// `example` is for the error.
pub fn parse<T: DeserializeOwned>(sent: BodyResult, example: &str) -> ApiResult<T> {
    let bytes = sent.map_err(|error| ApiError::new(error.status(), format!("the body cannot be read: {error}")))?;
    serde_json::from_slice(&bytes)
        .map_err(|error| ApiError::bad_request(format!("the body must be JSON like {example}: {error}")))
}
