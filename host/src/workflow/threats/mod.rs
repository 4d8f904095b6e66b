//! The workflow.

use super::session::Context;
use crate::findings::Report;

pub struct Modeller;

impl Modeller {
    pub(super) async fn model(self, _context: &Context<'_>, _report: &mut Report) {}
}
