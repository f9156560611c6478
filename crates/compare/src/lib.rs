//! Compares pictures and writes the report. It knows nothing of shaders or of graphics APIs.

mod comparison;
mod further;
mod metric;
mod report;
mod table;

pub use comparison::{Comparison, Draw, Listing, Standard, Variant, Verdict};
pub use further::Further;
pub use image::RgbaImage;
pub use metric::{Difference, Reference, Tolerance, heat_map};
pub use report::{encode_png, report};
pub use table::table;
