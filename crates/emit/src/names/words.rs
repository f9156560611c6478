//! The words that each language keeps for itself.

use std::sync::LazyLock;

use naga::keywords::wgsl;
use rustc_hash::FxHashMap;
use shaderport_ir::Builtin;

use super::Language;

/// Who may be given a word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Free,
    /// A built-in function, which may be hidden where it is not called.
    Function,
    /// A predeclared name. Only a member may have it.
    Predeclared,
    Keyword,
}

pub(super) fn classify(language: Language, name: &str) -> Word {
    let listed = match language {
        Language::Wgsl => WGSL.get(name),
        Language::Glsl => GLSL.get(name),
    };
    match (listed, language) {
        (Some(word), _) => *word,
        (None, Language::Wgsl) if is_wgsl_alias(name) => Word::Predeclared,
        (None, Language::Glsl) if is_glsl_type(name) || is_driver_type(name) => Word::Keyword,
        (None, Language::Glsl) if Builtin::from_glsl(name).is_some() => Word::Function,
        (None, Language::Glsl) if is_glsl_family(name) => Word::Predeclared,
        (None, _) => Word::Free,
    }
}

/// The nearest identifier that the language allows, if `name` is not one.
pub(super) fn repaired(language: Language, name: &str) -> Option<String> {
    let prefixes: &[&str] = match language {
        Language::Wgsl => &["gl_"],
        Language::Glsl => &["gl_", "GL_", "webgl_", "_webgl_"],
    };
    let rest = prefixes.iter().fold(name, |rest, prefix| rest.trim_start_matches(prefix));
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let starts_well =
        |name: &str| name != "_" && name.starts_with(|first: char| !first.is_ascii_digit());
    if rest.len() == name.len()
        && name.bytes().all(is_allowed)
        && starts_well(name)
        && !name.contains("__")
    {
        return None;
    }
    let words =
        rest.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    let is_clean =
        starts_well(&joined) && !prefixes.iter().any(|prefix| joined.starts_with(prefix));
    Some(if is_clean { joined } else { format!("v{joined}") })
}

static WGSL: LazyLock<FxHashMap<&str, Word>> = LazyLock::new(|| {
    // The printer itself calls `round`, for array layers.
    let may_be_hidden =
        |name| name == "saturate" || name != "round" && Builtin::from_glsl(name).is_some();
    let predeclared = wgsl::BUILTIN_IDENTIFIERS.iter().chain(&["immediate"]).map(|&name| {
        (
            name,
            if may_be_hidden(name) && !name.starts_with("atomic") {
                Word::Function
            } else {
                Word::Predeclared
            },
        )
    });
    predeclared.chain(wgsl::RESERVED.iter().map(|&name| (name, Word::Keyword))).collect()
});

/// `vec3f`, `mat4x4h`.
fn is_wgsl_alias(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        [b'v', b'e', b'c', b'2'..=b'4', b'f' | b'h' | b'i' | b'u']
            | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', b'f' | b'h']
    )
}

static GLSL: LazyLock<FxHashMap<&str, Word>> = LazyLock::new(|| {
    let words =
        |list: &'static str, word| list.split_ascii_whitespace().map(move |name| (name, word));
    words(GLSL_KEYWORDS, Word::Keyword).chain(words(GLSL_PREDECLARED, Word::Predeclared)).collect()
});

const GLSL_KEYWORDS: &str = "
    active asm atomic_uint attribute bool break buffer case cast centroid char class coherent common const
    continue default defined demote devicecoherent discard do double else enum extern external false filter
    fixed flat float for goto half highp if in inline inout input int interface invariant layout long lowp
    mediump namespace noinline nonprivate nonuniformEXT noperspective out output packed partition patch
    precise precision public queuefamilycoherent readonly resource restrict return row_major sample sampler
    samplerShadow shadercallcoherent shared short sizeof smooth static struct subgroupcoherent subroutine
    superp switch template this true typedef uint uniform union unsigned using varying void volatile while
    workgroupcoherent writeonly";

const GLSL_PREDECLARED: &str = "
    main not equal notEqual lessThan lessThanEqual greaterThan greaterThanEqual floatBitsToInt
    floatBitsToUint intBitsToFloat uintBitsToFloat umulExtended imulExtended packDouble2x32
    unpackDouble2x32 ftransform texture textureProj textureLod textureOffset textureProjOffset
    textureLodOffset textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad
    textureProjGradOffset textureGather textureGatherOffset textureGatherOffsets textureSize
    textureQueryLod textureQueryLevels textureSamples texelFetch texelFetchOffset imageSize imageSamples
    imageLoad imageStore atomicCounter atomicCounterIncrement atomicCounterDecrement
    memoryBarrierAtomicCounter anyInvocation allInvocations allInvocationsEqual";

/// Vectors, matrices, samplers and images, of every prefix and shape.
fn is_glsl_type(name: &str) -> bool {
    let bare = name.strip_prefix(['b', 'd', 'f', 'h', 'i', 'u']).unwrap_or(name);
    let is_opaque = |name: &str| {
        let shape =
            ["sampler", "image", "texture"].iter().find_map(|family| name.strip_prefix(family));
        let rest = shape.and_then(|shape| {
            ["1D", "2D", "3D", "Cube", "Buffer", "ExternalOES"]
                .iter()
                .find_map(|it| shape.strip_prefix(it))
        });
        let suffixes = ["Rect", "MS", "Array", "Shadow", "Proj", "Lod"];
        rest.is_some_and(|rest| {
            suffixes.iter().fold(rest, |rest, it| rest.strip_prefix(it).unwrap_or(rest)).is_empty()
        })
    };
    matches!(
        bare.as_bytes(),
        [b'v', b'e', b'c', b'2'..=b'4']
            | [b'm', b'a', b't', b'2'..=b'4']
            | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4']
    ) || is_opaque(name)
        || is_opaque(bare)
}

/// Types that NVIDIA's compiler knows without an extension: `float3`, `half4x4`, `uint8_t`, `f16vec2`.
fn is_driver_type(name: &str) -> bool {
    let Some((family, rest)) =
        name.find(|it: char| it.is_ascii_digit()).map(|at| name.split_at(at))
    else {
        return false;
    };
    let after_bits = ["8", "16", "32", "64"].iter().find_map(|bits| rest.strip_prefix(bits));
    match family {
        "i" | "u" | "f" => after_bits.is_some_and(is_glsl_type),
        "float" | "half" | "fixed" | "int" | "uint" | "bool" | "double" => {
            after_bits == Some("_t")
                || matches!(rest.as_bytes(), [b'1'..=b'4'] | [b'1'..=b'4', b'x', b'1'..=b'4'])
        }
        _ => false,
    }
}

fn is_glsl_family(name: &str) -> bool {
    ["imageAtomic", "interpolateAt", "shadow1D", "shadow2D"]
        .iter()
        .any(|family| name.starts_with(family))
}

/// Functions that desktop drivers still predeclare. A variable may have such a name, and a function not.
pub(super) fn is_glsl_noise(name: &str) -> bool {
    matches!(name, "noise1" | "noise2" | "noise3" | "noise4")
}
