//! The verb and the flags that look into adapters and draws.

use clap::Args;
use shaderport::draw::{Compared, Drawable};
use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::Devices;
use shaderport::{Error, Status};

use super::terminal;

#[derive(Args)]
pub(super) struct Adapters {}

#[derive(Args, Clone)]
pub(super) struct DeviceArgs {}

#[derive(Args)]
pub(super) struct RenderInspection {}

#[derive(Args)]
pub(super) struct CompareInspection {}

impl Adapters {
    pub(super) fn run(self) -> Result<Status, Error> {
        let devices = Devices::default();
        for backend in [BackendKind::WgpuWgsl, BackendKind::GlGlsl] {
            for adapter in devices.adapters(backend)? {
                terminal::print(&format!("{adapter}\n"));
            }
        }
        Ok(Status::Fine)
    }
}

impl DeviceArgs {
    pub(super) fn open(&self) -> Devices {
        Devices::default()
    }
}

impl RenderInspection {
    /// Runs once the picture is written.
    pub(super) fn run(
        &self,
        _: &Drawable,
        _: &Devices,
        _: BackendKind,
        _: &AdapterChoice,
    ) -> Result<(), Error> {
        Ok(())
    }
}

impl CompareInspection {
    /// Runs once all is drawn. What it adds to a comparison's notes is shown in every format.
    pub(super) fn run(&self, _: &mut [Compared], _: &Devices) -> Result<(), Error> {
        Ok(())
    }
}
