//! Edits that keep a shader's grammar, so that most inputs reach the checker and beyond.

use std::ops::Range;

/// Words that may stand for one another.
const KINDS: [&str; 6] = [
    "float int uint bool vec2 vec3 vec4 ivec2 ivec3 uvec2 bvec2 bvec3 mat2 mat3 mat4 mat2x3 \
     float2 float3 float4 half3 fixed4 int2 bool3 float3x3 float4x4 float2x3 sampler2D samplerCube",
    "+ - * / % & | ^ < > == != <= >= && || << >> = += -= *= /= %= <<= |= , ++ --",
    "0 1 2 3 32 -1 0u 1u 0.0 1.0 2.0 -0.5 1e38 1e-45 2147483647 0xFFFFFFFFu true false",
    "abs sign floor fract sqrt log exp length normalize min max mod fmod pow step dot cross mul \
     clamp mix lerp smoothstep inverse transpose any all isnan modf dFdx ddy texture textureLod tex2D",
    "const static uniform in out inout flat varying shared",
    "break continue return discard",
];

/// `None` if the text has no word where `seed` points.
pub fn edit(text: &str, seed: u32) -> Option<String> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let mut edited = text.to_owned();
    if random.u8(..4) == 0 {
        let statements: Vec<_> = text.split_inclusive([';', '}']).collect();
        let (place, _) = *random.choice(&Vec::from_iter(text.match_indices(';')))?;
        edited.insert_str(place + 1, random.choice(statements)?);
        return Some(edited);
    }
    let words = words(text);
    let place = random.choice(&words)?.clone();
    let kind = |word: &str| match word.starts_with(|it: char| it.is_ascii_digit()) {
        true => Some(KINDS[2]),
        false => KINDS.into_iter().find(|kind| kind.split_whitespace().any(|it| it == word)),
    };
    let others: Vec<_> = match kind(&text[place.clone()]) {
        Some(kind) => kind.split_whitespace().collect(),
        None => words.iter().map(|at| &text[at.clone()]).filter(|it| kind(it).is_none()).collect(),
    };
    edited.replace_range(place, random.choice(others)?);
    Some(edited)
}

/// Where each name, number and operator lies.
fn words(text: &str) -> Vec<Range<usize>> {
    let class = |byte: &u8| match byte {
        b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => 1,
        _ if b"+-*/%&|^<>=!".contains(byte) => 2,
        _ => 0,
    };
    let mut end = 0;
    let runs = text.as_bytes().chunk_by(|a, b| class(a) == class(b)).filter_map(|run| {
        end += run.len();
        (class(&run[0]) > 0).then_some(end - run.len()..end)
    });
    runs.collect()
}
