//! The workflow.

use super::session::Context;
use crate::findings::Report;

pub struct Detector;

impl Detector {
    pub(super) async fn detect(self, _context: Option<&Context<'_>>, _report: &mut Report) {}
}
