//! The workflow.

use super::session::Context;
use crate::findings::Report;

pub struct Verifier;

impl Verifier {
    pub(super) async fn verify(self, _context: &Context<'_>, _report: &mut Report) {}
}
