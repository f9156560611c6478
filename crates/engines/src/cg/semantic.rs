//! Semantics and registers: what the words after a `:` mean.

use shaderport_ir::host::{Matrix, Transform};
use shaderport_ir::{HostValue, Interpolation, Meaning, Sampling};
use shaderport_source::Name;
use shaderport_syntax::ast::{Annotation, Expr, ExprKind};

/// A semantic in capitals, under its usual name: `tex2` is `TEXCOORD` and 2.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Semantic {
    pub name: Name,
    pub index: u32,
}

impl Semantic {
    pub(crate) const POSITION: Self = Self::new("POSITION", 0);
    pub(crate) const NORMAL: Self = Self::new("NORMAL", 0);

    pub(crate) const fn new(name: &'static str, index: u32) -> Self {
        Self { name: Name::new_static(name), index }
    }

    pub(crate) const fn color(index: u32) -> Self {
        Self::new("COLOR", index)
    }

    pub(crate) const fn texcoord(index: u32) -> Self {
        Self::new("TEXCOORD", index)
    }

    fn parse(text: &str) -> Self {
        let text = text.to_ascii_uppercase();
        let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let index = text[stem.len()..].parse::<u16>().map_or(0, u32::from);
        let name = match stem {
            "HPOS" | "SV_POSITION" => "POSITION",
            "TEX" => "TEXCOORD",
            "COL" | "COLH" | "COLR" | "DIFFUSE" | "SV_TARGET" => "COLOR",
            "SPECULAR" => return Self::color(1),
            "FOGC" | "FOGP" | "FOGCOORD" => "FOG",
            "PSIZ" => "PSIZE",
            "DEPR" | "SV_DEPTH" => "DEPTH",
            "VFACE" => "FACE",
            "BLENDWEIGHTS" => "BLENDWEIGHT",
            other => other,
        };
        Self { name: name.into(), index }
    }

    /// The named input that shares a vertex attribute with `ATTRn`.
    pub(super) fn as_vertex_input(&self) -> Self {
        match (self.name.as_str(), self.index) {
            ("ATTR", 0) => Self::POSITION,
            ("ATTR", 1) => Self::new("BLENDWEIGHT", 0),
            ("ATTR", 2) => Self::NORMAL,
            ("ATTR", index @ 3..=4) => Self::color(index - 3),
            ("ATTR", 5) => Self::new("FOG", 0),
            ("ATTR", 6) => Self::new("PSIZE", 0),
            ("ATTR", 7) => Self::new("BLENDINDICES", 0),
            ("ATTR", index) => Self::texcoord(index - 8),
            _ => self.clone(),
        }
    }

    /// Between stages, `ATTRn` is `TEXCOORDn`.
    pub(super) fn as_varying(&self) -> Self {
        if self.name == "ATTR" { Self::texcoord(self.index) } else { self.clone() }
    }

    pub(super) fn meaning(&self) -> Option<Meaning> {
        Some(match (self.name.as_str(), self.index) {
            ("POSITION", 0) => Meaning::Position,
            ("NORMAL", 0) => Meaning::Normal,
            ("TANGENT", 0) => Meaning::Tangent,
            ("BINORMAL", 0) => Meaning::Binormal,
            ("BLENDWEIGHT", 0) => Meaning::BoneWeights,
            ("BLENDINDICES", 0) => Meaning::BoneIndices,
            ("COLOR", index @ 0..=1) => Meaning::Color(index as u8),
            ("TEXCOORD", index @ 0..=7) => Meaning::TexCoord(index as u8),
            _ => return None,
        })
    }

    /// Fixed, so that stages translated apart still link.
    pub(super) fn varying_location(&self) -> Option<u32> {
        Some(match (self.name.as_str(), self.index) {
            ("TEXCOORD", index @ 0..=7) => index,
            ("COLOR", index @ 0..=1) => 8 + index,
            ("FOG", 0) => 10,
            ("TEXCOORD", index @ 8..=11) => index + 3,
            _ => return None,
        })
    }

    /// `texcoord0`, `color1`, `fog`.
    pub(super) fn variable_name(&self) -> Name {
        let stem = self.name.to_ascii_lowercase();
        let is_numbered = self.index > 0 || matches!(stem.as_str(), "texcoord" | "color");
        if is_numbered { format!("{stem}{}", self.index).into() } else { stem.into() }
    }
}

impl std::fmt::Display for Semantic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.variable_name().to_ascii_uppercase())
    }
}

/// All that one declaration's annotations say.
#[derive(Clone, Debug, Default)]
pub(super) struct Binding {
    pub semantic: Option<Semantic>,
    /// `TEXUNITn` or `register(sn)`.
    pub unit: Option<u32>,
    /// `Cn` or `register(cn)`.
    pub register: Option<u32>,
    pub host: Option<HostValue>,
    /// A `state.` semantic that no host value stands for.
    pub unknown_state: Option<Name>,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
}

impl Binding {
    pub(super) fn of(annotations: &[Annotation]) -> Self {
        let mut binding = Self::default();
        annotations.iter().for_each(|annotation| binding.add(annotation));
        binding
    }

    fn add(&mut self, annotation: &Annotation) {
        let written = annotation.name.name.as_str();
        let last = annotation.arguments.last();
        if written.starts_with("state.") {
            self.host = state_matrix(written);
            self.unknown_state = self.host.is_none().then(|| written.into());
            return;
        }
        let mut parts = written.split('.');
        let mut semantic = match (parts.next().unwrap_or_default(), last.map(|expr| &expr.kind)) {
            ("register", Some(ExprKind::Name(register))) => Semantic::parse(register),
            (name, _) => Semantic::parse(name),
        };
        semantic.index = last.and_then(integer).unwrap_or(semantic.index);
        for modifier in parts.map(str::to_ascii_uppercase) {
            match modifier.as_str() {
                "FLAT" => self.interpolation = Interpolation::Flat,
                "NOPERSPECTIVE" => self.interpolation = Interpolation::Linear,
                "CENTROID" => self.sampling = Sampling::Centroid,
                _ => {}
            }
        }
        match semantic.name.as_str() {
            "TEXUNIT" | "S" => self.unit = Some(semantic.index),
            "C" => self.register = Some(semantic.index),
            _ if written == "register" => {}
            _ => self.semantic = Some(semantic),
        }
    }
}

fn integer(expr: &Expr) -> Option<u32> {
    if let ExprKind::Int { bits, .. } = expr.kind {
        u16::try_from(bits).ok().map(u32::from)
    } else {
        None
    }
}

/// OpenGL's matrices, as in `state.matrix.modelview.invtrans`.
fn state_matrix(written: &str) -> Option<HostValue> {
    let mut words = written.strip_prefix("state.matrix.")?.split('.');
    let by_rows = Matrix::of(match words.next()? {
        "mvp" => Transform::ModelViewProjection,
        "modelview" => Transform::ModelView,
        "projection" => Transform::Projection,
        _ => return None,
    })
    .transpose();
    Some(HostValue::Matrix(match words.next() {
        None => by_rows,
        Some("inverse") => by_rows.inverted(),
        Some("transpose") => by_rows.transpose(),
        Some("invtrans") => by_rows.inverted().transpose(),
        Some(_) => return None,
    }))
}
