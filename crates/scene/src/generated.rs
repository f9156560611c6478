//! Arbitrary but repeatable values for uniforms, so that a shader of unknown purpose draws something.

use shaderport_ir::Scalar;
use shaderport_ir::manifest::Uniform;

/// What `generate = seed` gives a uniform. It depends only on the seed, the name and the type.
///
/// Floats are multiples of 1/256 from 1/8 to 1, which every precision holds exactly; a matrix is
/// near the identity; integers are 1 to 3.
pub fn generated_values(uniform: &Uniform, seed: u64) -> Vec<f64> {
    let mut state = uniform.name.bytes().fold(seed, |state, byte| mix(state ^ u64::from(byte)));
    let (rows, columns) = (usize::from(uniform.rows), usize::from(uniform.columns));
    let length = uniform.array.as_ref().map_or(1, |array| array.length.unwrap_or(1)) as usize;
    let values = (0..length * columns * rows).map(|index| {
        state = mix(state);
        let fraction = (32 + state % 225) as f64 / 256.0;
        match uniform.scalar {
            Scalar::Bool => (state % 2) as f64,
            Scalar::Int | Scalar::Uint => (1 + state % 3) as f64,
            Scalar::Float if columns == 1 => fraction,
            Scalar::Float if index % rows == index / rows % columns => 1.0,
            Scalar::Float => (fraction - 0.5) / 8.0,
        }
    });
    values.collect()
}

/// One step of SplitMix64.
fn mix(state: u64) -> u64 {
    let bits = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
