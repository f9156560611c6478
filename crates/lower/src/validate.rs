//! Runs naga's validator, and says what it found in the user's terms.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use shaderport_source::{Diagnostic, Span};

use crate::Lower;

/// The user's spans. naga's have no file, so each of those is a position in this list.
#[derive(Default)]
pub(crate) struct Spans(Vec<Span>);

impl Spans {
    /// `None` for code that is not the user's.
    pub(crate) fn add(&mut self, span: Span) -> Option<naga::Span> {
        span.is_users().then(|| {
            self.0.push(span);
            naga::Span::new(self.0.len() as u32, self.0.len() as u32)
        })
    }

    fn get(&self, span: naga::Span) -> Option<Span> {
        self.0.get(span.to_range()?.start.checked_sub(1)?).copied()
    }
}

pub(crate) fn validate(module: &naga::Module, spans: &Spans) -> Lower<ModuleInfo> {
    // Every source language allows derivatives under a condition that varies.
    let flags = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
    Validator::new(flags, Capabilities::all()).validate(module).map_err(|error| {
        let innermost = error.spans().filter_map(|(span, _)| spans.get(*span)).last();
        let span = innermost.or(spans.0.last().copied()).unwrap_or(Span::NONE);
        let message = format!("{} cannot be written as WGSL or SPIR-V", subject(error.as_inner()));
        Box::new(Diagnostic::error(span, message))
    })
}

fn subject(error: &naga::valid::ValidationError) -> String {
    use naga::valid::{EntryPointError, ValidationError};
    match error {
        ValidationError::Type { name, .. } | ValidationError::GlobalVariable { name, .. }
            if !name.is_empty() =>
        {
            format!("the declaration of `{name}`")
        }
        ValidationError::Function { name, .. } => format!("this part of `{name}`"),
        ValidationError::EntryPoint {
            source: EntryPointError::ForbiddenStageOperations, ..
        } => "a derivative, `discard` or barrier outside the stage that it belongs to".into(),
        ValidationError::EntryPoint {
            source: EntryPointError::Argument(..) | EntryPointError::Result(_),
            ..
        } => "this stage's set of inputs and outputs".into(),
        _ => "this".into(),
    }
}
