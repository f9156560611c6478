//! Uses `shaderport preview` as a person would, on a display of its own, and watches the screen.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use image::{Rgb, RgbImage};

use crate::setup::{self, Need};
use crate::tools::{self, target};

const XVFB: Need = Need { name: "Xvfb", packages: &["xvfb"] };
/// With the libraries that a window loads on X11, which any desktop has.
const XDOTOOL: Need = Need {
    name: "xdotool",
    packages: &["xdotool", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "libgl1"],
};
const PATIENCE: Duration = Duration::from_secs(120);

/// With no window manager, the window lies at the screen's corner.
const PICTURE: (u32, u32) = (320, 250);
const SLIDER: (u32, u32) = (735, 111);

fn shader(color: &str) -> String {
    format!(
        "shader_type spatial;\nrender_mode unshaded;\nuniform float red : hint_range(0, 1);\n\
         void fragment() {{ ALBEDO = vec3(red, {color}); }}\n"
    )
}

pub(super) fn run() -> Result<()> {
    setup::programs(&[XVFB, XDOTOOL])?;
    setup::for_drawing()?;
    tools::run(tools::cargo().args(["build", "--package", "shaderport", "--features", "preview"]))?;
    let desk = Desk::open(super::workplace("window")?)?;
    tune(&desk)?;
    widget(&desk)?;
    println!("The preview works; the screenshots are in {}", desk.folder.display());
    Ok(())
}

fn tune(desk: &Desk) -> Result<()> {
    let save = |text: &str| fs::write(desk.folder.join("ball.gdshader"), text);
    let shows = |color: [u8; 3]| move |screen: &RgbImage| screen[PICTURE].0 == color;
    save(&shader("1.0, 0.0"))?;
    let _preview = desk.preview("ball.gdshader --from godot4")?;
    desk.wait_for("drawn", shows([0, 255, 0]))?;

    save(&shader("0.0, 1.0"))?;
    let before = desk.wait_for("reloaded", shows([0, 0, 255]))?;
    let orbit = || desk.drag((100, 100), (200, 150));
    desk.repeat_until("orbited", orbit, |screen| {
        (0..600).filter(|&x| screen[(x, 100)] != before[(x, 100)]).count() > 50
    })?;

    save(&shader("0.0, oops"))?;
    let is_red = |pixel: &Rgb<u8>| pixel[0] > 150 && pixel[1] < 40 && pixel[2] < 40;
    let has_error =
        |screen: &RgbImage| (560..640).any(|y| (0..60).any(|x| is_red(&screen[(x, y)])));
    desk.wait_for("error", |screen| has_error(screen) && shows([0, 0, 255])(screen))?;
    save(&shader("0.0, 1.0"))?;
    desk.wait_for("mended", |screen| !has_error(screen))?;

    let slide = || desk.drag(SLIDER, (SLIDER.0 + 200, SLIDER.1));
    desk.repeat_until("tuned", slide, shows([255, 0, 255]))?;
    let press = || desk.xdotool("search --name shaderport windowfocus --sync key ctrl+s");
    let scene = || fs::read_to_string(desk.folder.join("ball.scene.toml")).unwrap_or_default();
    let is_saved = |_: &RgbImage| scene().contains("red = 1.0") && scene().contains("orbit");
    desk.repeat_until("saved", press, is_saved).map(drop)
}

/// Only the sprite is drawn: no backdrop, and no panel.
fn widget(desk: &Desk) -> Result<()> {
    let text = "shader_type canvas_item;\nvoid fragment() { COLOR = vec4(1.0, 1.0, 0.0, 1.0); }\n";
    fs::write(desk.folder.join("sprite.gdshader"), text)?;
    let _preview = desk.preview("sprite.gdshader --from godot4 --widget --size 200")?;
    let is_bare = |screen: &RgbImage| [(5, 5), (195, 100)].iter().all(|&at| screen[at].0 == [0; 3]);
    desk.wait_for("widget", |screen| screen[(100, 100)].0 == [255, 255, 0] && is_bare(screen))
        .map(drop)
}

/// A program that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A virtual display, whose pixels lie in a file in the folder.
struct Desk {
    folder: PathBuf,
    display: String,
    _server: Running,
}

impl Desk {
    fn open(folder: PathBuf) -> Result<Self> {
        let mut command = Command::new(XVFB.name);
        command
            .args("-displayfd 1 -nolisten tcp -noreset -br -screen 0 960x640x24 -fbdir".split(' '));
        let mut server = Running(command.arg(&folder).stdout(Stdio::piped()).spawn()?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        let number: u32 = number.trim().parse().context("Xvfb did not start")?;
        Ok(Self { folder, display: format!(":{number}"), _server: server })
    }

    fn preview(&self, arguments: &str) -> Result<Running> {
        let mut command = Command::new(std::path::absolute(target("debug/shaderport"))?);
        command.arg("preview").args(arguments.split(' ')).current_dir(&self.folder);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        Ok(Running(command.env_remove("WAYLAND_DISPLAY").spawn()?))
    }

    fn xdotool(&self, arguments: &str) -> Result<()> {
        tools::run(
            Command::new(XDOTOOL.name).args(arguments.split(' ')).env("DISPLAY", &self.display),
        )
    }

    fn drag(&self, from: (u32, u32), to: (u32, u32)) -> Result<()> {
        let (start, end) = (format!("{} {}", from.0, from.1), format!("{} {}", to.0, to.1));
        let steps = [
            &format!("mousemove {start}"),
            "mousedown 1",
            &format!("mousemove {end}"),
            "mouseup 1",
        ];
        self.xdotool(&steps.join(" sleep 1.5 "))
    }

    fn wait_for(&self, name: &str, passes: impl Fn(&RgbImage) -> bool) -> Result<RgbImage> {
        self.repeat_until(name, || Ok(()), passes)
    }

    /// On a busy machine a whole gesture can fall between two frames, so it is made again. Keeps the
    /// last screenshot under the name, whether it passed or not.
    fn repeat_until(
        &self,
        name: &str,
        gesture: impl Fn() -> Result<()>,
        passes: impl Fn(&RgbImage) -> bool,
    ) -> Result<RgbImage> {
        let (start, path) = (Instant::now(), self.folder.join(format!("{name}.png")));
        loop {
            gesture()?;
            std::thread::sleep(Duration::from_millis(300));
            let screen = self.screen()?;
            let passed = passes(&screen);
            if passed || start.elapsed() > PATIENCE {
                screen.save(&path)?;
                if passed {
                    return Ok(screen);
                }
                bail!("the preview was never `{name}`; see {}", path.display());
            }
        }
    }

    /// The file is in XWD format: a big-endian header, then a palette, then pixels as BGRX.
    fn screen(&self) -> Result<RgbImage> {
        let bytes = fs::read(self.folder.join("Xvfb_screen0"))?;
        let field = |index: usize| u32::from_be_bytes(bytes.as_chunks().0[index]);
        let (start, row) = (field(0) + 12 * field(19), field(12));
        Ok(RgbImage::from_fn(field(4), field(5), |x, y| {
            let at = (start + y * row + 4 * x) as usize;
            Rgb([bytes[at + 2], bytes[at + 1], bytes[at]])
        }))
    }
}
