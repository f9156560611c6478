//! Contexts from EGL's devices, which need no display server.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GlDisplay;
use shaderport_frame::BackendKind;

const DESKTOP_VERSIONS: [(u8, u8); 5] = [(4, 6), (4, 5), (4, 3), (4, 1), (3, 3)];

pub(crate) struct Context {
    display: Display,
    context: PossiblyCurrentContext,
    pub(crate) software: bool,
}

/// A current context on each device in turn, hardware first.
pub(crate) fn contexts(kind: BackendKind) -> impl Iterator<Item = Context> {
    devices().iter().filter_map(move |(device, display)| {
        let display = display.get_or_init(|| unsafe { Display::with_device(device, None) }.ok());
        Context::new(display.as_ref()?, is_software(device), kind)
    })
}

/// A display lives as long as the process: EGL has one for each device, shared by all its contexts.
fn devices() -> &'static [(Device, OnceLock<Option<Display>>)] {
    static DEVICES: OnceLock<Vec<(Device, OnceLock<Option<Display>>)>> = OnceLock::new();
    DEVICES.get_or_init(|| {
        let mut devices: Vec<_> = Device::query_devices().into_iter().flatten().collect();
        devices.sort_by_key(is_software);
        devices.into_iter().map(|device| (device, OnceLock::new())).collect()
    })
}

fn is_software(device: &Device) -> bool {
    device.extensions().contains("EGL_MESA_device_software")
}

impl Context {
    fn new(display: &Display, software: bool, kind: BackendKind) -> Option<Self> {
        let (config_api, profile) = match kind {
            BackendKind::GlEssl => (Api::GLES3, GlProfile::Core),
            BackendKind::GlOriginal => (Api::OPENGL, GlProfile::Compatibility),
            _ => (Api::OPENGL, GlProfile::Core),
        };
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(config_api);
        let config = unsafe { display.find_configs(template.build()) }.ok()?.next()?;
        // NVIDIA gives just the desktop version that is asked for, so the highest is tried first.
        let context = DESKTOP_VERSIONS.into_iter().find_map(|(major, minor)| {
            let api = match kind {
                BackendKind::GlEssl => ContextApi::Gles(None),
                _ => ContextApi::OpenGl(Some(Version::new(major, minor))),
            };
            let wanted =
                ContextAttributesBuilder::new().with_context_api(api).with_profile(profile);
            unsafe { display.create_context(&config, &wanted.build(None)) }.ok()
        })?;
        let context = context.make_current_surfaceless().ok()?;
        Some(Self { display: display.clone(), context, software })
    }

    pub(crate) fn make_current(&self) -> Result<(), String> {
        self.context.make_current_surfaceless().map_err(|error| error.to_string())
    }

    pub(crate) fn address(&self, function: &CStr) -> *const c_void {
        self.display.get_proc_address(function)
    }
}
