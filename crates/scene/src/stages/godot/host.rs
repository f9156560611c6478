//! What Godot feeds to one pass of one object.

use std::sync::Arc;

use glam::{Mat3, Mat4};
use shaderport_ir::host::GodotValue;
use shaderport_ir::manifest::{Texture, Uniform};
use shaderport_ir::{Dimension, HostValue, Scope, TextureContent};

use super::{is_godot_3, lights, pictures};
use crate::builder::{Host, HostData, ItemPass};
use crate::view::View;
use crate::{Image, Scene};

#[derive(Clone, Copy)]
pub(super) struct Godot<'a> {
    pub scene: &'a Scene,
    pub at: ItemPass<'a>,
    pub view: View,
    /// Of the target that the pass draws.
    pub size: [u32; 2],
}

impl<'a> Godot<'a> {
    pub(super) fn new(scene: &'a Scene, at: ItemPass<'a>, view: View) -> Self {
        Self { scene, at, view, size: scene.size }
    }

    /// The material's 2D samplers take the test pictures in turn.
    fn test_picture(&self, texture: &Texture) -> Option<Arc<Image>> {
        let is_flat = |texture: &Texture| {
            texture.ty.dimension == Dimension::D2
                && !texture.ty.arrayed
                && !texture.feed.aliases.iter().any(|alias| alias.ends_with(']'))
        };
        if texture.feed.scope == Some(Scope::Global) {
            return is_flat(texture).then(|| pictures::test_picture(0));
        }
        let mut counted = self.at.pass.textures.iter().filter(|other| {
            is_flat(other)
                && other.feed.content == TextureContent::Picture
                && other.feed.scope.is_none()
        });
        counted.position(|other| other.name == texture.name).map(pictures::test_picture)
    }
}

impl Host for Godot<'_> {
    fn view(&self) -> View {
        self.view
    }

    fn value(&self, value: &HostValue, _: &Uniform) -> Option<HostData> {
        let [width, height] = self.size.map(|side| side as f32);
        match value {
            HostValue::TargetSize => Some([width, height].into()),
            HostValue::TargetHeight => Some(height.into()),
            HostValue::Godot(GodotValue::ModelNormalMatrix) => {
                Some(normal_matrix(self.view.model).into())
            }
            HostValue::Godot(GodotValue::Modulate) => {
                Some(self.at.item.object.modulate.map_or([1.0; 4], |color| color.0).into())
            }
            HostValue::Godot(value) => {
                lights::value(value, self.scene, &self.view, is_godot_3(self.at.item))
            }
            _ => None,
        }
    }

    fn image(&self, texture: &Texture) -> Option<Arc<Image>> {
        match &texture.feed.content {
            TextureContent::Picture => self.test_picture(texture),
            TextureContent::Host(HostValue::Godot(value)) => pictures::of(value),
            _ => None,
        }
    }
}

fn normal_matrix(model: Mat4) -> Mat4 {
    let basis = Mat3::from_mat4(model);
    let scales = [basis.x_axis, basis.y_axis, basis.z_axis].map(|axis| axis.length());
    let [least, most] = [f32::min, f32::max].map(|pick| scales.into_iter().fold(scales[0], pick));
    Mat4::from_mat3(if least < 0.999 * most { basis.inverse().transpose() } else { basis })
}
