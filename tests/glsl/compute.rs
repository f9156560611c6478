//! What compute shaders leave in their buffers.

use shaderport::frame::AdapterChoice;

use super::backends;
use crate::support::{Folder, devices};

/// Every backend must leave these words at the start of the first buffer.
#[track_caller]
fn assert_words(shader: &str, expected: &[u32]) {
    let drawable = Folder::with(&[("a.comp", shader)]).drawable("a.comp", "size = [4, 4]");
    for backend in backends(&drawable) {
        let frame = drawable.frame(backend).unwrap().frame;
        let (_, output) = devices().draw(backend, &AdapterChoice::Auto, &frame).unwrap();
        let words: Vec<u32> = bytemuck::pod_collect_to_vec(&output.buffers[0]);
        assert_eq!(&words[..expected.len()], expected, "on {backend}");
    }
}

#[test]
fn stores_keep_the_std140_layout() {
    let shader = "#version 450
        layout(local_size_x = 1) in;
        struct Pair { bool on; int counts[2]; };
        layout(std140, binding = 0) buffer Data { Pair pair; layout(row_major) mat2 turn; bvec2 flags; };
        void main() {
            pair = Pair(true, int[2](5, 6));
            pair.counts[1] += 10;
            turn = mat2(1.0, 2.0, 0.5, 0.0);
            turn *= 2.0;
            flags = bvec2(!pair.on, pair.on);
        }";
    let [one, two, four] = [1.0, 2.0, 4.0].map(f32::to_bits);
    let rows = [
        [1, 0, 0, 0],
        [5, 0, 0, 0],
        [16, 0, 0, 0],
        [two, one, 0, 0],
        [four, 0, 0, 0],
        [0, 1, 0, 0],
    ];
    assert_words(shader, &rows.as_flattened()[..22]);
}

#[test]
fn invocations_meet_through_shared_memory_and_atomics() {
    let shader = "#version 430
        layout(local_size_x = 4, local_size_y = 2) in;
        layout(std430, binding = 0) writeonly buffer Data { uint total; uint first; uint reversed[8]; };
        shared uint sum, owner, slots[8];
        void main() {
            uint own = gl_LocalInvocationIndex;
            if (own == 0u) sum = owner = 0u;
            slots[own] = own;
            barrier();
            atomicAdd(sum, own);
            atomicCompSwap(owner, 0u, 9u);
            barrier();
            total = sum;
            first = owner;
            reversed[own] = slots[7u - own];
        }";
    assert_words(shader, &[28, 9, 7, 6, 5, 4, 3, 2, 1, 0]);
}

#[test]
fn atomic_counters_become_a_storage_buffer() {
    let shader = "#version 430
        layout(local_size_x = 6) in;
        layout(binding = 0, offset = 0) uniform atomic_uint up;
        layout(binding = 0) uniform atomic_uint down;
        layout(binding = 0) uniform atomic_uint wrapped;
        void main() {
            atomicCounterIncrement(up);
            if (atomicCounterDecrement(down) > 0xFFFFFFFBu) atomicCounterIncrement(wrapped);
        }";
    assert_words(shader, &[6, 6_u32.wrapping_neg(), 4]);
}

#[test]
fn structs_without_a_length_number_one_a_pixel() {
    let shader = "#version 430
        layout(local_size_x = 1) in;
        struct Pair { uint a; uint b; };
        layout(std430, binding = 0) buffer Data { uint count; Pair pairs[]; };
        void main() { count = uint(pairs.length()); pairs[1].b = 7u; }";
    assert_words(shader, &[16, 0, 0, 0, 7]);
}
