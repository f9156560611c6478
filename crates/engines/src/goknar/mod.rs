//! Goknar.

use shaderport_ir::Effect;
use shaderport_source::Failed;

use crate::job::Job;

pub(crate) fn compile(job: &mut Job) -> Result<Vec<Effect>, Failed> {
    Err(job.diagnostics.error(job.start(), "Goknar input is not supported"))
}
