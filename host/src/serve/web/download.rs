//! Sends a report while it is being rendered, so that a browser shows the first rows of a long one early.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::Arc;

use axum::body::Body;
use futures_util::stream;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::spawn_blocking;

use crate::config::Format;
use crate::findings::Report;
use crate::render;

const CHUNK_BYTES: usize = 64 << 10;

/// It is unbounded, so that a client that stalls holds no thread.
struct Chunks(UnboundedSender<Vec<u8>>);

pub fn body(report: Arc<Report>, format: Format) -> Body {
    let (sender, receiver) = mpsc::unbounded_channel();
    let rendering = spawn_blocking(move || {
        let mut out = BufWriter::with_capacity(CHUNK_BYTES, Chunks(sender));
        render::write_plain(&report, format, &mut out).and_then(|()| out.flush())
    });
    // An error breaks the connection, so that a part is never taken for the whole.
    Body::from_stream(stream::try_unfold((receiver, rendering), |(mut receiver, rendering)| async move {
        match receiver.recv().await {
            Some(chunk) => Ok(Some((chunk, (receiver, rendering)))),
            None => rendering.await?.map(|()| None),
        }
    }))
}

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
