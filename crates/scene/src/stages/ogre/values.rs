//! The value of each automatic parameter, by the formulas of OGRE's OpenGL renderer.

use std::f32::consts::TAU;

use glam::{Mat4, Vec3, Vec4};
use shaderport_ir::HostValue;
use shaderport_ir::host::{OgreParameter, OgreValue};
use shaderport_ir::manifest::Uniform;

use super::lights::OgreLight;
use crate::Scene;
use crate::builder::{Host, HostData};
use crate::view::{Lens, View};

const DEFAULT_AMBIENT: Vec4 = Vec4::new(0.25, 0.25, 0.25, 1.0);
const FRAMES_A_SECOND: f32 = 60.0;
/// The most lights or bones that one array is given.
const MAX_ELEMENTS: usize = 1024;

pub(super) struct Ogre<'a> {
    pub scene: &'a Scene,
    pub view: View,
    pub lens: Lens,
    pub lights: &'a [OgreLight],
    /// By texture unit.
    pub texture_sizes: Vec<(u32, [u32; 3])>,
}

impl Host for Ogre<'_> {
    fn view(&self) -> View {
        self.view
    }

    fn value(&self, value: &HostValue, uniform: &Uniform) -> Option<HostData> {
        let HostValue::Ogre(value) = value else { return None };
        let elements = uniform.array.as_ref().and_then(|array| array.length).unwrap_or(1) as usize;
        if let Some(bones) = self.bones(value, uniform, elements.min(MAX_ELEMENTS)) {
            return Some(bones);
        }
        let argument = value.argument as usize;
        let indices = if value.array {
            0..argument.min(MAX_ELEMENTS)
        } else {
            argument..argument.saturating_add(1)
        };
        let matrices: Option<Vec<_>> =
            indices.clone().map(|index| self.projector(value, index)).collect();
        let vector = |index| {
            let [times, plus] =
                [value.times.unwrap_or([1.0; 4]), value.plus.unwrap_or([0.0; 4])].map(Vec4::from);
            Some(self.vector(value, index)? * times + plus)
        };
        matrices
            .map(HostData::Matrices)
            .or_else(|| indices.map(vector).collect::<Option<_>>().map(HostData::Vectors))
    }
}

impl Ogre<'_> {
    fn light(&self, index: usize) -> OgreLight {
        self.lights.get(index).copied().unwrap_or(OgreLight::BLANK)
    }

    /// No mesh here has a skeleton, so every bone is at rest.
    fn bones(&self, value: &OgreValue, uniform: &Uniform, count: usize) -> Option<HostData> {
        let model = self.view.model;
        let rows = |matrix: Mat4| match uniform.columns {
            1 => HostData::Vectors((0..count).map(|row| matrix.row(row % 3)).collect()),
            _ => HostData::Matrices(vec![matrix.transpose(); count]),
        };
        let (scale, rotation, translation) = model.to_scale_rotation_translation();
        Some(match value.name {
            OgreParameter::WorldMatrixArray => {
                HostData::Matrices(vec![oriented(model, value); count])
            }
            OgreParameter::WorldMatrixArray3x4 => rows(model),
            OgreParameter::WorldScaleShearMatrixArray3x4 => rows(Mat4::from_scale(scale)),
            OgreParameter::WorldDualQuaternionArray2x4 => {
                let dual = glam::Quat::from_vec4(translation.extend(0.0) * 0.5) * rotation;
                let pair =
                    [rotation, dual].map(|part| [part.w, part.x, part.y, part.z].map(f64::from));
                HostData::Numbers(pair.concat().repeat(count))
            }
            _ => return None,
        })
    }

    fn projector(&self, value: &OgreValue, index: usize) -> Option<Mat4> {
        use OgreParameter::*;
        let from = match value.name {
            TextureViewProjMatrix | SpotlightViewProjMatrix => Mat4::IDENTITY,
            TextureWorldViewProjMatrix | SpotlightWorldViewProjMatrix => self.view.model,
            _ => return None,
        };
        Some(oriented(self.light(index).projector(self.scene) * from, value))
    }

    /// `None` for what only a game can know, which stays zero unless the scene sets it.
    fn vector(&self, value: &OgreValue, index: usize) -> Option<Vec4> {
        let scalar = clock(value, self.scene.time).or_else(|| self.scalar(value.name));
        scalar
            .or_else(|| self.of_light(value.name, index))
            .or_else(|| self.of_scene(value.name, index))
    }

    fn scalar(&self, name: OgreParameter) -> Option<Vec4> {
        use OgreParameter::*;
        let [width, height] = self.scene.size.map(|side| side as f32);
        let number = match name {
            ViewportWidth => width,
            ViewportHeight => height,
            InverseViewportWidth => 1.0 / width,
            InverseViewportHeight => 1.0 / height,
            RenderTargetFlipping | VertexWinding => 1.0,
            Fov => self.lens.fov_y_degrees.to_radians(),
            NearClipDistance => self.lens.near,
            FarClipDistance => self.lens.far,
            LightCount => self.lights.len() as f32,
            ShadowExtrusionDistance => 10_000.0,
            _ => return None,
        };
        Some(Vec4::X * number)
    }

    fn of_scene(&self, name: OgreParameter, index: usize) -> Option<Vec4> {
        use OgreParameter::*;
        let [width, height] = self.scene.size.map(|side| side as f32);
        let camera = self.view.view.inverse();
        let unit = self.texture_sizes.iter().find(|(unit, _)| *unit as usize == index);
        let size = Vec3::from(
            unit.map_or([self.scene.size[0], self.scene.size[1], 1], |(_, size)| *size)
                .map(|side| side as f32),
        );
        let Lens { near, far, .. } = self.lens;
        Some(match name {
            ViewportSize => Vec4::new(width, height, 1.0 / width, 1.0 / height),
            CameraPosition | LodCameraPosition => camera.w_axis,
            CameraRelativePosition => Vec4::W,
            CameraPositionObjectSpace | LodCameraPositionObjectSpace => {
                self.view.model.inverse() * camera.w_axis
            }
            ViewDirection => -camera.z_axis,
            ViewSideVector => camera.x_axis,
            ViewUpVector => camera.y_axis,
            SceneDepthRange | ShadowSceneDepthRange => {
                Vec4::new(near, far, far - near, 1.0 / (far - near))
            }
            AmbientLightColour => {
                self.scene.ambient.map_or(DEFAULT_AMBIENT, |color| color.0.into())
            }
            FogColour => Vec4::ONE,
            // Without fog the density is zero, and linear fog starts at the far plane.
            FogParams => Vec4::new(0.0, far, 2.0 * far, 1.0 / far),
            ShadowColour => Vec4::new(0.25, 0.25, 0.25, 1.0),
            TextureSize => size.extend(1.0),
            InverseTextureSize => size.recip().extend(1.0),
            PackedTextureSize => Vec4::new(size.x, size.y, 1.0 / size.x, 1.0 / size.y),
            _ => return None,
        })
    }

    fn of_light(&self, name: OgreParameter, index: usize) -> Option<Vec4> {
        use OgreParameter::*;
        let light = self.light(index);
        let to_object = self.view.model.inverse();
        let turned = |matrix: Mat4| matrix.transform_vector3(light.direction).normalize_or_zero();
        Some(match name {
            LightDiffuseColour | LightSpecularColour => light.color,
            LightDiffuseColourPowerScaled | LightSpecularColourPowerScaled => {
                (light.color.truncate() * light.power).extend(light.color.w)
            }
            LightPower => Vec4::X * light.power,
            LightNumber => Vec4::X * index as f32,
            LightCastsShadows => Vec4::X * f32::from(light.casts_shadows),
            LightAttenuation => light.attenuation,
            SpotlightParams => light.spot,
            LightPosition => light.position,
            LightPositionObjectSpace => to_object * light.position,
            LightPositionViewSpace => self.view.view * light.position,
            LightDirection => light.direction.extend(1.0),
            LightDirectionObjectSpace => turned(to_object).extend(0.0),
            LightDirectionViewSpace => turned(self.view.view).extend(0.0),
            LightDistanceObjectSpace => Vec4::X * (to_object * light.position).truncate().length(),
            _ => return None,
        })
    }
}

fn oriented(matrix: Mat4, value: &OgreValue) -> Mat4 {
    if value.transposed { matrix.transpose() } else { matrix }
}

/// The sine and its kin take the phase as it is, in radians: `costime_0_1` has no factor of 2 pi.
fn clock(value: &OgreValue, time: f32) -> Option<Vec4> {
    use OgreParameter::*;
    let period = value.argument;
    let within = if period == 0.0 { 0.0 } else { time % period };
    let share = if period == 0.0 { 0.0 } else { within / period };
    let phase = match value.name {
        Time => time * value.argument,
        FrameTime => value.argument / FRAMES_A_SECOND,
        Fps => FRAMES_A_SECOND,
        Time0X | CosTime0X | SinTime0X | TanTime0X | Time0XPacked => within,
        Time01 | CosTime01 | SinTime01 | TanTime01 | Time01Packed => share,
        Time02Pi | CosTime02Pi | SinTime02Pi | TanTime02Pi | Time02PiPacked => share * TAU,
        _ => return None,
    };
    Some(match value.name {
        CosTime0X | CosTime01 | CosTime02Pi => Vec4::X * phase.cos(),
        SinTime0X | SinTime01 | SinTime02Pi => Vec4::X * phase.sin(),
        TanTime0X | TanTime01 | TanTime02Pi => Vec4::X * phase.tan(),
        Time0XPacked | Time01Packed | Time02PiPacked => {
            Vec4::new(phase, phase.sin(), phase.cos(), phase.tan())
        }
        _ => Vec4::X * phase,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_wrap_as_in_ogre() {
        let at = |name, argument, time| {
            let name = OgreParameter::from_name(name).unwrap();
            let value = OgreValue {
                name,
                argument,
                array: false,
                transposed: false,
                times: None,
                plus: None,
            };
            clock(&value, time).unwrap().x
        };
        assert_eq!(at("time", 2.0, 5.0), 10.0);
        assert_eq!(at("time_0_x", 4.0, 5.0), 1.0);
        assert_eq!(at("time_0_2pi", 4.0, 5.0), TAU / 4.0);
        assert_eq!(at("costime_0_1", 1.0, 3.25), 0.968_912_4);
    }
}
