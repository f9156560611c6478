//! OGRE's automatic parameters, other than the matrices that every engine has.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OgreValue {
    pub name: OgreParameter,
    /// The number after the name in the script: a light, a texture unit, a period or a factor.
    pub argument: f32,
    /// The `_array` form, whose argument is the number of lights.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub array: bool,
    /// A matrix is stored row by row.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub transposed: bool,
    /// The pass's own colour that the value is multiplied by, as in `derived_light_diffuse_colour`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<[f32; 4]>,
    /// What is added after that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plus: Option<[f32; 4]>,
}

macro_rules! parameters {
    (frame { $($frame:ident $frame_name:literal)* } object { $($object:ident $object_name:literal)* }) => {
        /// Each means what OGRE's manual says under its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum OgreParameter {
            $(#[serde(rename = $frame_name)] $frame,)*
            $(#[serde(rename = $object_name)] $object,)*
        }

        impl OgreParameter {
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($frame_name => Some(Self::$frame),)*
                    $($object_name => Some(Self::$object),)*
                    _ => None,
                }
            }

            /// Whether it is the same for every object in a frame.
            pub fn is_per_frame(self) -> bool {
                matches!(self, $(Self::$frame)|*)
            }
        }
    };
}

parameters! {
    frame {
        Time "time" FrameTime "frame_time" Fps "fps"
        Time0X "time_0_x" CosTime0X "costime_0_x" SinTime0X "sintime_0_x" TanTime0X "tantime_0_x"
        Time0XPacked "time_0_x_packed"
        Time01 "time_0_1" CosTime01 "costime_0_1" SinTime01 "sintime_0_1" TanTime01 "tantime_0_1"
        Time01Packed "time_0_1_packed"
        Time02Pi "time_0_2pi" CosTime02Pi "costime_0_2pi" SinTime02Pi "sintime_0_2pi"
        TanTime02Pi "tantime_0_2pi" Time02PiPacked "time_0_2pi_packed"
        ViewportWidth "viewport_width" ViewportHeight "viewport_height"
        InverseViewportWidth "inverse_viewport_width"
        InverseViewportHeight "inverse_viewport_height" ViewportSize "viewport_size"
        TexelOffsets "texel_offsets" RenderTargetFlipping "render_target_flipping"
        VertexWinding "vertex_winding"
        CameraPosition "camera_position" CameraRelativePosition "camera_relative_position"
        LodCameraPosition "lod_camera_position"
        ViewDirection "view_direction" ViewSideVector "view_side_vector"
        ViewUpVector "view_up_vector" Fov "fov"
        NearClipDistance "near_clip_distance" FarClipDistance "far_clip_distance"
        SceneDepthRange "scene_depth_range"
        AmbientLightColour "ambient_light_colour" FogColour "fog_colour" FogParams "fog_params"
        ShadowColour "shadow_colour"
    }
    object {
        WorldMatrixArray "world_matrix_array" WorldMatrixArray3x4 "world_matrix_array_3x4"
        WorldDualQuaternionArray2x4 "world_dualquaternion_array_2x4"
        WorldScaleShearMatrixArray3x4 "world_scale_shear_matrix_array_3x4"
        CameraPositionObjectSpace "camera_position_object_space"
        LodCameraPositionObjectSpace "lod_camera_position_object_space"
        LightCount "light_count" LightNumber "light_number"
        LightCastsShadows "light_casts_shadows" LightCustom "light_custom"
        LightDiffuseColour "light_diffuse_colour" LightSpecularColour "light_specular_colour"
        LightDiffuseColourPowerScaled "light_diffuse_colour_power_scaled"
        LightSpecularColourPowerScaled "light_specular_colour_power_scaled"
        LightPower "light_power" LightAttenuation "light_attenuation"
        SpotlightParams "spotlight_params"
        LightPosition "light_position" LightPositionObjectSpace "light_position_object_space"
        LightPositionViewSpace "light_position_view_space"
        LightDirection "light_direction" LightDirectionObjectSpace "light_direction_object_space"
        LightDirectionViewSpace "light_direction_view_space"
        LightDistanceObjectSpace "light_distance_object_space"
        ShadowExtrusionDistance "shadow_extrusion_distance"
        ShadowSceneDepthRange "shadow_scene_depth_range"
        TextureViewProjMatrix "texture_viewproj_matrix"
        TextureWorldViewProjMatrix "texture_worldviewproj_matrix"
        SpotlightViewProjMatrix "spotlight_viewproj_matrix"
        SpotlightWorldViewProjMatrix "spotlight_worldviewproj_matrix"
        TextureSize "texture_size" InverseTextureSize "inverse_texture_size"
        PackedTextureSize "packed_texture_size"
        Custom "custom" AnimationParametric "animation_parametric"
        PassIterationNumber "pass_iteration_number" MaterialLodIndex "material_lod_index"
    }
}
