//! The trait of backends, and what they report.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Bytes, Frame, Picture};

/// A device or context. It is made once and draws any number of frames.
pub trait Backend {
    fn adapter(&self) -> &Adapter;

    fn draw(&mut self, frame: &Frame) -> Result<Output, BackendError>;

    /// Draws the frame once to compile it, then `runs` more times, without its read-backs.
    fn time(&mut self, frame: &Frame, runs: u32) -> Result<Timing, BackendError>;
}

/// What a frame's read-back steps gave, in their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Output {
    pub pictures: Vec<Picture>,
    pub buffers: Vec<Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Making the pipelines, and what the first run took beyond a later one, since drivers put
    /// off part of the work until then.
    pub compile: Duration,
    /// The median run.
    pub frame: Duration,
    pub clock: Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    /// Timer queries.
    Gpu,
    /// The wall clock, on software drivers, whose queries miss most of the work.
    Wall,
}

impl Timing {
    /// From the time to make the pipelines, the first run's wall time, and the later runs' times.
    pub fn new(create: Duration, first: Duration, mut runs: Vec<Duration>, clock: Clock) -> Self {
        runs.sort();
        let frame = runs.get(runs.len() / 2).copied().unwrap_or(first);
        Self { compile: create + first.saturating_sub(frame), frame, clock }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum BackendError {
    /// The machine is at fault: there is no such driver or adapter.
    #[error("the backend cannot start: {0}")]
    Unavailable(String),
    #[error("the driver refused {program}: {log}")]
    Compile { program: String, log: String },
    /// The frame needs something that this adapter lacks.
    #[error("this adapter does not support {0}")]
    Unsupported(String),
    #[error("the frame is malformed: {0}")]
    Malformed(String),
    #[error("the driver reported an error: {0}")]
    Driver(String),
    /// The process that was drawing died.
    #[error("the driver crashed ({0})")]
    Crashed(String),
    #[error("the draw did not end within {} s", .0.as_secs_f32())]
    TimedOut(Duration),
}

/// An API together with the kind of code that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BackendKind {
    WgpuWgsl,
    WgpuSpirv,
    GlGlsl,
    GlEssl,
    GlSpirv,
    /// The untranslated text, in a compatibility context.
    GlOriginal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Api {
    Wgpu,
    OpenGl,
}

impl BackendKind {
    /// Those that draw our output.
    pub const TRANSLATED: [Self; 5] =
        [Self::WgpuWgsl, Self::WgpuSpirv, Self::GlGlsl, Self::GlEssl, Self::GlSpirv];

    pub const ALL: [Self; 6] = [
        Self::WgpuWgsl,
        Self::WgpuSpirv,
        Self::GlGlsl,
        Self::GlEssl,
        Self::GlSpirv,
        Self::GlOriginal,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::WgpuWgsl => "wgpu-wgsl",
            Self::WgpuSpirv => "wgpu-spirv",
            Self::GlGlsl => "gl-glsl",
            Self::GlEssl => "gl-essl",
            Self::GlSpirv => "gl-spirv",
            Self::GlOriginal => "gl-original",
        }
    }

    pub fn api(self) -> Api {
        match self {
            Self::WgpuWgsl | Self::WgpuSpirv => Api::Wgpu,
            _ => Api::OpenGl,
        }
    }
}

impl fmt::Display for BackendKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for BackendKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            format!("no backend is named `{name}`; use {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

/// A graphics card or software driver, as one API sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adapter {
    pub name: String,
    /// `Vulkan`, `OpenGL` and so on.
    pub api: String,
    pub driver: String,
    pub software: bool,
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {})", self.name, self.api, self.driver)
    }
}

/// Which adapter to draw on. It parses from `auto`, `hardware`, `software` or part of a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AdapterChoice {
    /// Hardware if there is any, else software.
    #[default]
    Auto,
    Hardware,
    Software,
    /// The first whose name holds this text, in any letter case.
    Named(String),
}

impl AdapterChoice {
    /// The first fitting candidate, each an adapter and the API's handle to it. Give the best first.
    pub fn choose<T>(
        &self,
        candidates: impl IntoIterator<Item = (Adapter, T)>,
    ) -> Result<(Adapter, T), BackendError> {
        let mut others = Vec::new();
        for (adapter, handle) in candidates {
            if self.accepts(&adapter) {
                return Ok((adapter, handle));
            }
            others.push(adapter.name);
        }
        Err(BackendError::Unavailable(match others.is_empty() {
            true => "no driver offers an adapter".to_owned(),
            false => format!("no adapter is `{self}`; there is {}", others.join(" and ")),
        }))
    }

    fn accepts(&self, adapter: &Adapter) -> bool {
        match self {
            Self::Auto => true,
            Self::Hardware => !adapter.software,
            Self::Software => adapter.software,
            Self::Named(text) => adapter.name.to_lowercase().contains(&text.to_lowercase()),
        }
    }
}

impl fmt::Display for AdapterChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Hardware => "hardware",
            Self::Software => "software",
            Self::Named(text) => text,
        })
    }
}

impl FromStr for AdapterChoice {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text {
            "auto" => Self::Auto,
            "hardware" => Self::Hardware,
            "software" => Self::Software,
            _ => Self::Named(text.to_owned()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(choice: &str) -> Result<u8, BackendError> {
        let adapter = |name: &str, software| Adapter {
            name: name.to_owned(),
            api: "Vulkan".to_owned(),
            driver: String::new(),
            software,
        };
        let candidates = [(adapter("llvmpipe", true), 0), (adapter("NVIDIA H100", false), 1)];
        let Ok(choice) = choice.parse::<AdapterChoice>();
        choice.choose(candidates).map(|(_, handle)| handle)
    }

    #[test]
    fn a_choice_is_a_kind_or_part_of_a_name() {
        assert_eq!(choose("hardware"), Ok(1));
        assert_eq!(choose("software"), Ok(0));
        assert_eq!(choose("nvidia"), Ok(1));
    }

    #[test]
    fn a_missing_adapter_is_an_error_that_lists_the_others() {
        let message = choose("radeon").unwrap_err().to_string();
        assert!(message.contains("llvmpipe and NVIDIA H100"), "{message}");
    }
}
