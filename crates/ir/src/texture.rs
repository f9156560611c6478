//! Calls on textures and images.

use crate::{Atomic, Dimension, TextureType};

/// A texture function. Its arguments are those of the GLSL function, packed as GLSL packs them: the
/// coordinate ends in the layer, the depth to compare with and the divisor, where there are any.
/// Sampling with an automatic level may be reached from any stage; outside fragments it reads level 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureOp {
    /// `texture[Proj][Lod|Grad][Offset]`. A shadow texture gives a `float`.
    Sample { projected: bool, level: Level, offset: bool },
    /// `texelFetch[Offset]`.
    Fetch { offset: bool },
    /// `textureGather[Offset]`.
    Gather { offset: bool },
    /// `textureSize` or `imageSize`.
    Size,
    /// `textureQueryLevels`.
    Levels,
    /// `textureSamples`.
    Samples,
    /// `textureQueryLod`.
    QueryLod,
    /// `imageLoad`.
    Load,
    /// `imageStore`.
    Store,
    /// `imageAtomicAdd` and its kin.
    Atomic(Atomic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    Automatic,
    Bias,
    Exact,
    Gradient,
}

/// The constant offsets that every API takes.
pub const TEXEL_OFFSETS: std::ops::RangeInclusive<i32> = -8..=7;

/// A texture call's arguments by meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureArguments<T> {
    pub texture: T,
    pub coordinate: Option<T>,
    /// The depth to compare with, where the coordinate does not hold it.
    pub reference: Option<T>,
    /// A level, a bias, or the sample of a multisampled texture.
    pub level: Option<T>,
    pub gradients: Option<[T; 2]>,
    pub offset: Option<T>,
    /// The component to gather.
    pub component: Option<T>,
    /// What an atomic compare-and-swap expects.
    pub expected: Option<T>,
    /// What a store or atomic writes.
    pub value: Option<T>,
}

impl TextureOp {
    /// `texture(..)` with nothing added.
    pub const SAMPLE: Self =
        Self::Sample { projected: false, level: Level::Automatic, offset: false };

    /// Sorts `arguments`, given in GLSL's order, by meaning. `None` if there is no texture.
    pub fn arguments<T>(
        self,
        ty: TextureType,
        arguments: impl IntoIterator<Item = T>,
    ) -> Option<TextureArguments<T>> {
        let mut arguments = arguments.into_iter();
        let mut take = |wanted: bool| if wanted { arguments.next() } else { None };
        let mut sorted = TextureArguments {
            texture: take(true)?,
            coordinate: take(!matches!(self, Self::Size | Self::Levels | Self::Samples)),
            reference: None,
            level: None,
            gradients: None,
            offset: None,
            component: None,
            expected: None,
            value: None,
        };
        match self {
            Self::Sample { level, offset, .. } => {
                sorted.reference = take(ty.shadow && ty.arrayed && ty.dimension == Dimension::Cube);
                sorted.level = take(level == Level::Exact);
                let gradient = level == Level::Gradient;
                sorted.gradients = take(gradient).zip(take(gradient)).map(Into::into);
                sorted.offset = take(offset);
                sorted.level = sorted.level.or(take(level == Level::Bias));
            }
            Self::Fetch { offset } => {
                sorted.level =
                    take(!matches!(ty.dimension, Dimension::Rectangle | Dimension::Buffer));
                sorted.offset = take(offset);
            }
            Self::Gather { offset } => {
                sorted.reference = take(ty.shadow);
                sorted.offset = take(offset);
                sorted.component = take(true);
            }
            Self::Size | Self::Load => sorted.level = take(true),
            Self::Store | Self::Atomic(_) => {
                sorted.level = take(ty.multisampled);
                sorted.expected = take(self == Self::Atomic(Atomic::CompareSwap));
                sorted.value = take(true);
            }
            Self::Levels | Self::Samples | Self::QueryLod => {}
        }
        Some(sorted)
    }
}

impl TextureType {
    /// Where a sampling coordinate holds the depth to compare with.
    pub fn reference_component(self) -> Option<u8> {
        let position = (self.dimension.coordinates() + u8::from(self.arrayed)).max(2);
        (self.shadow && position < 4).then_some(position)
    }
}
