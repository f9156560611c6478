//! Installs the drivers and programs that a chore needs and the machine lacks.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use shaderport::draw::default_backends;
use shaderport::frame::{AdapterChoice, Api};
use shaderport::gpu::Devices;

use crate::tools::{self, find_program};

/// Something that may be missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Need {
    /// A program's name, or what to tell a person to install.
    pub name: &'static str,
    /// Its packages in Debian and Ubuntu.
    pub packages: &'static [&'static str],
}

pub(crate) const SPIRV_TOOLS: Need = Need { name: "spirv-val", packages: &["spirv-tools"] };
pub(crate) const GLSLANG: Need = Need { name: "glslangValidator", packages: &["glslang-tools"] };
pub(crate) const NODE: Need = Need { name: "npm", packages: &["nodejs", "npm"] };

const VULKAN: Need = Need {
    name: "a Vulkan driver (Mesa's lavapipe needs no GPU)",
    packages: &["libvulkan1", "mesa-vulkan-drivers"],
};
const OPENGL: Need = Need {
    name: "an OpenGL driver with EGL (Mesa's llvmpipe needs no GPU)",
    packages: &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"],
};

/// Makes sure that the programs are on the `PATH`.
pub(crate) fn programs(needs: &[Need]) -> Result<()> {
    let missing = || needs.iter().copied().filter(|need| find_program(need.name).is_none());
    install(&missing().collect::<Vec<_>>())?;
    missing().try_for_each(|need| bail!("{} is still missing", need.name))
}

/// Makes sure of the SPIR-V tools, and that every backend starts.
pub(crate) fn for_drawing() -> Result<Devices> {
    let devices = Devices::default();
    let failures = |devices: &Devices| {
        let failure = |backend| Some((backend, devices.open(backend, &AdapterChoice::Auto).err()?));
        default_backends().0.into_iter().filter_map(failure).collect::<Vec<_>>()
    };
    let driver = |api| if api == Api::Wgpu { VULKAN } else { OPENGL };
    let mut missing: Vec<_> =
        failures(&devices).iter().map(|(kind, _)| driver(kind.api())).collect();
    missing.dedup();
    missing.extend(find_program(SPIRV_TOOLS.name).is_none().then_some(SPIRV_TOOLS));
    if missing.is_empty() {
        return Ok(devices);
    }
    install(&missing)?;
    // A worker that has looked for a driver once does not look again.
    let devices = Devices::default();
    match failures(&devices).first() {
        Some((backend, error)) => bail!("{backend}: {error}"),
        None => Ok(devices),
    }
}

fn install(missing: &[Need]) -> Result<()> {
    if missing.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = missing.iter().map(|need| need.name).collect();
    let packages: Vec<_> = missing.iter().flat_map(|need| need.packages).copied().collect();
    let (names, list) = (names.join("; "), packages.join(" "));
    ensure!(
        find_program("apt-get").is_some(),
        "please install {names}. In Debian, the packages are: {list}"
    );
    eprintln!("Missing: {names}.\nThe packages are: {list}");
    let is_root = tools::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    ensure!(
        is_root || tools::confirm("Install them with sudo?"),
        "install them, and run this again:\n  sudo apt-get install {list}"
    );
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    // One source that cannot be reached fails the update, though the packages may well be found.
    if let Err(error) = tools::run(apt().arg("update")) {
        eprintln!("warning: the package lists were not all updated: {error}");
    }
    tools::run(apt().args(["install", "--yes", "--no-install-recommends"]).args(packages))
}
