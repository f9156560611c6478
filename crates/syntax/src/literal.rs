//! The value of a number as each language writes it.

use shaderport_source::Name;

use crate::Language;
use crate::ast::{ExprKind, FloatSuffix};

/// The literal, or why `text` is none. Its spelling means the same in every language: leading
/// zeros are taken off integers, and a float has a point or an exponent.
pub(crate) fn number(text: &str, language: Language) -> Result<ExprKind, String> {
    if let Some(literal) = short_decimal(text) {
        return Ok(literal);
    }
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let (digits, suffix) = text.split_at(if is_hex { hex_end(text) } else { decimal_end(text) });
    let bad_suffix = || format!("`{text}` is not a number: it cannot end in `{suffix}`");
    if !is_hex {
        let has_fraction = digits.bytes().any(|byte| !byte.is_ascii_digit());
        let float_suffix = float_suffix(suffix, language);
        if has_fraction {
            return float(digits.into(), float_suffix.ok_or_else(bad_suffix)?);
        }
        match float_suffix {
            None | Some(FloatSuffix::None) => {}
            Some(_) if language.is_godot() => {
                return Err(format!("Godot does not read `{text}`; write `{digits}.0`"));
            }
            Some(suffix) => return float(format!("{digits}.0").into(), suffix),
        }
    }
    let unsigned = match (suffix, language) {
        ("", _) => false,
        (_, Language::Godot3) if is_hex => return Err(bad_suffix()),
        ("u" | "U", _) => true,
        (_, Language::Cg) => match suffix.to_ascii_lowercase().as_str() {
            "l" | "s" | "t" => false,
            "ul" | "us" | "ut" => true,
            _ => return Err(bad_suffix()),
        },
        ("l" | "L" | "ul" | "UL" | "s" | "S" | "us" | "US", Language::Glsl) => {
            return Err(format!("`{text}`: only 32-bit integers are supported"));
        }
        _ => return Err(bad_suffix()),
    };
    let has_leading_zero = !is_hex && digits.len() > 1 && digits.starts_with('0');
    let parsed = match digits {
        _ if is_hex => u32::from_str_radix(&digits[2..], 16),
        _ if has_leading_zero && !language.is_godot() => u32::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    let bits = parsed.map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => format!("`{text}` does not fit in 32 bits"),
        _ if is_hex => format!("`{text}` has no digits"),
        _ => format!("`{text}` starts with 0, so it is octal and cannot hold an 8 or a 9"),
    })?;
    let spelling = if has_leading_zero { bits.to_string().into() } else { digits.into() };
    Ok(ExprKind::Int { bits, unsigned, spelling })
}

/// `12` or `0.25`, as most numbers are. With so few digits, one division rounds correctly.
fn short_decimal(text: &str) -> Option<ExprKind> {
    if text.len() > 9 {
        return None;
    }
    let (mut bits, mut divisor) = (0u32, None);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => {
                bits = bits * 10 + u32::from(byte - b'0');
                divisor = divisor.map(|divisor: u32| divisor * 10);
            }
            b'.' => divisor = Some(1),
            _ => return None,
        }
    }
    let spelling = Name::new_inline(text);
    match divisor.map(|divisor| f64::from(bits) / f64::from(divisor)) {
        Some(value) => Some(ExprKind::Float { value, suffix: FloatSuffix::None, spelling }),
        None if text.len() > 1 && text.starts_with('0') => None,
        None => Some(ExprKind::Int { bits, unsigned: false, spelling }),
    }
}

fn float(spelling: Name, suffix: FloatSuffix) -> Result<ExprKind, String> {
    let value = spelling.parse().map_err(|_| format!("`{spelling}` is not a number"))?;
    Ok(ExprKind::Float { value, suffix, spelling })
}

fn float_suffix(suffix: &str, language: Language) -> Option<FloatSuffix> {
    Some(match (suffix, language) {
        ("", _) => FloatSuffix::None,
        ("f" | "F", _) => FloatSuffix::Float,
        ("h" | "H", Language::Cg) | ("hf" | "HF", Language::Glsl) => FloatSuffix::Half,
        ("x" | "X", Language::Cg) => FloatSuffix::Fixed,
        ("lf" | "LF", Language::Glsl | Language::Cg) => FloatSuffix::Double,
        _ => return None,
    })
}

fn hex_end(text: &str) -> usize {
    2 + text[2..].bytes().take_while(u8::is_ascii_hexdigit).count()
}

fn decimal_end(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mantissa = bytes.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let exponent = match bytes[mantissa..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => mantissa + 2,
        [b'e' | b'E', b'0'..=b'9', ..] => mantissa + 1,
        _ => return mantissa,
    };
    exponent + bytes[exponent..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}
