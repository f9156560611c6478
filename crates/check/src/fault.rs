//! Errors on their way up to the statement or item that reports them.

use shaderport_source::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    New(Box<Diagnostic>),
    /// It follows from an error that the user has been told of.
    Reported,
}

pub(crate) type Checked<T> = Result<T, Fault>;

impl Fault {
    pub(crate) fn at(span: Span, message: impl Into<String>) -> Self {
        Self::New(Box::new(Diagnostic::error(span, message)))
    }

    pub(crate) fn help(mut self, help: Option<String>) -> Self {
        if let Self::New(diagnostic) = &mut self {
            diagnostic.help = help;
        }
        self
    }
}

pub(crate) fn fail<T>(span: Span, message: impl Into<String>) -> Checked<T> {
    Err(Fault::at(span, message))
}

/// "did you mean ..?" with the known name nearest to `name`, if any is near.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let (limit, lowered) = (name.len().div_ceil(3), name.to_ascii_lowercase());
    let near = known
        .into_iter()
        .filter(|known| *known != name && known.len().abs_diff(name.len()) <= limit);
    let ranked =
        near.map(|known| (strsim::osa_distance(&lowered, &known.to_ascii_lowercase()), known));
    let (distance, best) = ranked.min()?;
    (distance <= limit && distance < name.len()).then(|| format!("did you mean `{best}`?"))
}
