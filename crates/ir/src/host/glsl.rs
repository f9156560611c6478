//! The host values of Shadertoy and of fixed-function OpenGL.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GlslValue {
    /// How many frames were drawn before this one.
    Frame,
    /// Frames a second.
    FrameRate,
    /// In pixels from the lower left: where the button was last down, then where it was pressed.
    /// The third is negative while the button is up, the fourth after the frame of the press.
    Mouse,
    /// Year, month from 0, day, and seconds since midnight.
    Date,
    /// Sound samples a second.
    SampleRate,
    /// For each of texture units 0 to 3, how long its video or sound has played, in seconds.
    ChannelTime,
    /// For each of texture units 0 to 3, its width, height and depth.
    ChannelResolution,
    /// The state of fixed-function OpenGL that the uniform is named after. Its default is OpenGL's.
    FixedFunction,
}
