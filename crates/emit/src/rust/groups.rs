//! Bind groups: a struct for each, with its layout and its samplers' settings.

use std::collections::BTreeMap;

use shaderport_ir::manifest::{Buffer, Texture};
use shaderport_ir::{
    Access, BufferKind, ColorSpace, Dimension, Filter, Scalar, Slot, Stage, TextureClass,
    TextureContent, Wrap,
};

use super::names::{Names, quoted};
use super::structs::host_words;
use super::{Module, put};

/// The name of each group's struct, by its number.
pub(super) type Groups = BTreeMap<u32, String>;

struct Entry {
    name: String,
    about: String,
    kind: Kind,
    stages: Vec<Stage>,
    /// A `wgpu::BindingType`, without that prefix.
    ty: String,
}

#[derive(Clone, Copy)]
enum Kind {
    Buffer,
    TextureView,
    Sampler,
}

impl Module<'_> {
    pub(super) fn name_groups(&mut self) -> Groups {
        let textures =
            self.pass.textures.iter().flat_map(|it| it.sampler_slot.into_iter().chain([it.slot]));
        let mut groups = Groups::new();
        for slot in self.pass.buffers.iter().map(|buffer| buffer.slot).chain(textures) {
            let name = || self.names.type_name(&format!("group{}", slot.group));
            groups.entry(slot.group).or_insert_with(name);
        }
        groups
    }

    /// `buffers` holds the name of each buffer's struct.
    pub(super) fn groups(&mut self, groups: &Groups, buffers: &[String]) {
        let mut entries = BTreeMap::<Slot, Entry>::new();
        let mut add = |slot, entry: Entry| {
            // One texture may be listed with two samplers, and one sampler with two textures.
            let stages = entry.stages.clone();
            entries.entry(slot).or_insert(entry).stages.extend(stages);
        };
        for (buffer, ty) in self.pass.buffers.iter().zip(buffers) {
            add(buffer.slot, buffer_entry(buffer, ty));
        }
        for texture in &self.pass.textures {
            add(texture.slot, texture_entry(texture));
            if let Some(slot) = texture.sampler_slot {
                add(slot, self.sampler(texture));
            }
        }
        for (&group, name) in groups {
            let slots = Slot { group, binding: 0 }..=Slot { group, binding: u32::MAX };
            self.group(name, entries.range(slots).map(|(slot, entry)| (slot.binding, entry)));
        }
    }

    fn group<'e>(&mut self, name: &str, entries: impl Iterator<Item = (u32, &'e Entry)>) {
        let [mut fields, mut layout, mut bound] = [const { String::new() }; 3];
        let mut names = Names::default();
        for (binding, entry) in entries {
            let field = names.field(&entry.name);
            let (kind, resource) = match entry.kind {
                Kind::Buffer => ("Buffer", format!("self.{field}.as_entire_binding()")),
                Kind::TextureView => {
                    ("TextureView", format!("wgpu::BindingResource::TextureView(self.{field})"))
                }
                Kind::Sampler => {
                    ("Sampler", format!("wgpu::BindingResource::Sampler(self.{field})"))
                }
            };
            put!(fields, "    /// {}\n    pub {field}: &'a wgpu::{kind},", entry.about);
            let (visibility, ty) =
                (visibility(&entry.stages), entry.ty.replace('\n', "\n                "));
            put!(
                layout,
                "            wgpu::BindGroupLayoutEntry {{
                binding: {binding},
                visibility: wgpu::ShaderStages::{visibility},
                ty: wgpu::BindingType::{ty},
                count: None,
            }},"
            );
            put!(
                bound,
                "                wgpu::BindGroupEntry {{
                    binding: {binding},
                    resource: {resource},
                }},"
            );
        }
        put!(
            self.text,
            "
pub struct {name}<'a> {{
{fields}}}

impl {name}<'_> {{
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {{
        label: None,
        entries: &[
{layout}        ],
    }};

    pub fn create(&self, device: &wgpu::Device) -> wgpu::BindGroup {{
        device.create_bind_group(&wgpu::BindGroupDescriptor {{
            label: None,
            layout: &device.create_bind_group_layout(&Self::LAYOUT),
            entries: &[
{bound}            ],
        }})
    }}
}}"
        );
    }

    /// Writes the settings of a texture's sampler.
    fn sampler(&mut self, texture: &Texture) -> Entry {
        let (state, filters) = (texture.feed.sampler, texture.ty.shadow || is_filterable(texture));
        let filter = |filter| if filters { filter } else { Filter::Nearest };
        let [mag, min, mip] =
            [state.mag, state.min, state.mip.unwrap_or(Filter::Nearest)].map(filter);
        let [u, v, w] = state.wrap.map(|wrap| match wrap {
            Wrap::Repeat => "Repeat",
            Wrap::Mirror => "MirrorRepeat",
            Wrap::Clamp | Wrap::Border => "ClampToEdge",
        });
        // A limit of 0 would read the first level too, but always with the magnifying filter.
        let last_level = if state.mip.is_some() { "32.0" } else { "0.25" };
        let anisotropy =
            if state.anisotropic && [mag, min, mip] == [Filter::Linear; 3] { 4 } else { 1 };
        let (compare, ty) = match (texture.ty.shadow, filters) {
            (true, _) => ("Some(wgpu::CompareFunction::LessEqual)", "Comparison"),
            (false, true) => ("None", "Filtering"),
            (false, false) => ("None", "NonFiltering"),
        };
        let name = format!("{} sampler", texture.name);
        let constant = self.names.constant(&name);
        put!(
            self.text,
            "
pub const {constant}: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {{
    label: None,
    address_mode_u: wgpu::AddressMode::{u},
    address_mode_v: wgpu::AddressMode::{v},
    address_mode_w: wgpu::AddressMode::{w},
    mag_filter: wgpu::FilterMode::{mag:?},
    min_filter: wgpu::FilterMode::{min:?},
    mipmap_filter: wgpu::MipmapFilterMode::{mip:?},
    lod_min_clamp: 0.0,
    lod_max_clamp: {last_level},
    compare: {compare},
    anisotropy_clamp: {anisotropy},
    border_color: None,
}};"
        );
        Entry {
            name,
            about: format!("Made from [`{constant}`]."),
            kind: Kind::Sampler,
            stages: texture.stages.clone(),
            ty: format!("Sampler(wgpu::SamplerBindingType::{ty})"),
        }
    }
}

fn buffer_entry(buffer: &Buffer, contents: &str) -> Entry {
    let ty = match buffer.kind {
        BufferKind::Storage(access) => {
            format!("Storage {{ read_only: {} }}", access == Access::Read)
        }
        _ => "Uniform".into(),
    };
    Entry {
        name: buffer.name.clone(),
        about: format!("Holds the bytes of [`{contents}`]."),
        kind: Kind::Buffer,
        stages: buffer.stages.clone(),
        ty: format!(
            "Buffer {{
    ty: wgpu::BufferBindingType::{ty},
    has_dynamic_offset: false,
    min_binding_size: wgpu::BufferSize::new({}),
}}",
            buffer.size
        ),
    }
}

fn texture_entry(texture: &Texture) -> Entry {
    let ty = texture.ty;
    let dimension = match (ty.dimension, ty.arrayed) {
        (Dimension::Cube, true) => "CubeArray",
        (Dimension::Cube, false) => "Cube",
        (Dimension::D3, _) => "D3",
        (_, true) => "D2Array",
        (_, false) => "D2",
    };
    let dimension = format!("    view_dimension: wgpu::TextureViewDimension::{dimension},");
    let ty = if let TextureClass::Storage { format, access } = ty.class {
        let access = match access {
            Access::Read => "ReadOnly",
            Access::Write => "WriteOnly",
            Access::ReadWrite => "ReadWrite",
        };
        let format = format.unwrap_or(shaderport_ir::ImageFormat::Rgba8Unorm);
        format!(
            "StorageTexture {{
    access: wgpu::StorageTextureAccess::{access},
    format: wgpu::TextureFormat::{format:?},
{dimension}
}}"
        )
    } else {
        let sample = match ty.texel {
            _ if ty.shadow => "Depth".into(),
            Scalar::Float => format!("Float {{ filterable: {} }}", is_filterable(texture)),
            Scalar::Int => "Sint".into(),
            Scalar::Uint | Scalar::Bool => "Uint".into(),
        };
        format!(
            "Texture {{
    sample_type: wgpu::TextureSampleType::{sample},
{dimension}
    multisampled: {},
}}",
            ty.multisampled
        )
    };
    let (name, stages) = (texture.name.clone(), texture.stages.clone());
    Entry { name, about: describe(texture), kind: Kind::TextureView, stages, ty }
}

fn describe(texture: &Texture) -> String {
    let feed = &texture.feed;
    let mut about = match (&feed.content, &feed.file) {
        (TextureContent::Host(host), _) => format!("The engine's picture: {}.", host_words(host)),
        (TextureContent::Target { name, .. }, _) => format!("The render target {}.", quoted(name)),
        (_, Some(file)) => format!("The picture {}.", quoted(&file.to_string_lossy())),
        (_, None) => format!("The picture for {}.", quoted(&texture.name)),
    };
    if feed.color_space == ColorSpace::Srgb {
        about += " Give it an sRGB format.";
    }
    if let Some(color) = feed.unbound {
        about += &format!(" Unset, it is {color:?}.");
    }
    about
}

/// WebGPU filters neither integers, nor depth that is read as a number.
fn is_filterable(texture: &Texture) -> bool {
    let is_depth = matches!(texture.feed.content, TextureContent::Target { depth: true, .. });
    texture.ty.texel == Scalar::Float && !texture.ty.multisampled && !is_depth
}

fn visibility(stages: &[Stage]) -> &'static str {
    match [Stage::Vertex, Stage::Fragment, Stage::Compute].map(|stage| stages.contains(&stage)) {
        [.., true] => "COMPUTE",
        [true, true, _] => "VERTEX_FRAGMENT",
        [true, ..] => "VERTEX",
        [_, true, _] => "FRAGMENT",
        _ => "NONE",
    }
}
