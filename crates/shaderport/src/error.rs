//! What can go wrong, and whose fault it is.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// How a run ended. It is the program's exit status, and the worst of several wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Fine = 0,
    /// A shader has errors, or pictures differ.
    Findings = 1,
    /// The call or the machine is at fault.
    Trouble = 2,
}

impl From<Status> for std::process::ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shader has errors. This is their text, with file, line, column and source line.
    #[error("{}", .0.trim_end())]
    Shader(String),
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// Writing would lose a file.
    #[error("will not overwrite {}: {reason}", path.display())]
    Kept { path: PathBuf, reason: String },
    /// What was asked for cannot be done.
    #[error("{0}")]
    Call(String),
    #[error("spirv-opt failed: {0} (it is in the package spirv-tools)")]
    Optimizer(String),
    #[error("shaderport has a bug, met in {}; please report it", .0.display())]
    Bug(PathBuf),
    #[cfg(feature = "pipeline")]
    #[error(transparent)]
    Backend(#[from] shaderport_frame::BackendError),
    #[cfg(feature = "pipeline")]
    #[error(transparent)]
    Scene(#[from] shaderport_scene::SceneError),
}

impl Error {
    pub fn status(&self) -> Status {
        match self {
            Self::Shader(_) => Status::Findings,
            Self::Read { cause, .. } if cause.kind() == io::ErrorKind::FileTooLarge => {
                Status::Findings
            }
            #[cfg(feature = "pipeline")]
            Self::Backend(shaderport_frame::BackendError::Unavailable(_)) => Status::Trouble,
            #[cfg(feature = "pipeline")]
            Self::Backend(_) | Self::Scene(shaderport_scene::SceneError::Unsupported(_)) => {
                Status::Findings
            }
            _ => Status::Trouble,
        }
    }

    /// As a terminal shows it, with a final newline.
    pub fn render(&self) -> String {
        match self {
            Self::Shader(text) => text.clone(),
            _ => format!("error: {self}\n"),
        }
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}

/// The message itself, since this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
