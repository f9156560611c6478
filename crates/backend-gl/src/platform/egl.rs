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
        // A driver gives the highest version that it has of the profile asked for.
        let desktop = ContextApi::OpenGl(Some(Version::new(3, 3)));
        let (config_api, api, profile) = match kind {
            BackendKind::GlEssl => (Api::GLES3, ContextApi::Gles(None), GlProfile::Core),
            BackendKind::GlOriginal => (Api::OPENGL, desktop, GlProfile::Compatibility),
            _ => (Api::OPENGL, desktop, GlProfile::Core),
        };
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(config_api);
        let config = unsafe { display.find_configs(template.build()) }.ok()?.next()?;
        let attributes =
            ContextAttributesBuilder::new().with_context_api(api).with_profile(profile);
        let context = unsafe { display.create_context(&config, &attributes.build(None)) }.ok()?;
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
