//! Why a scene cannot be read or built.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneError {
    /// A scene, picture or mesh is missing or malformed.
    #[error("{}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    /// A value is out of range, or does not fit the shader.
    #[error("{0}")]
    Invalid(String),
    /// The shader needs an input that no scene can give.
    #[error("cannot draw {0}")]
    Unsupported(String),
}

impl SceneError {
    pub(crate) fn file(path: &Path, reason: impl ToString) -> Self {
        Self::File { path: path.to_owned(), reason: reason.to_string().trim_end().to_owned() }
    }
}
