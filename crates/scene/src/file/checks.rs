//! What a scene's values must satisfy beyond their types.

use super::{Camera, FORMAT_VERSION, Object, Scene};
use crate::SceneError;
use crate::limits::{MAX_INSTANCES, MAX_LIGHTS, MAX_OBJECTS, MAX_SIDE};

fn require(holds: bool, rule: impl Into<String>) -> Result<(), SceneError> {
    if holds { Ok(()) } else { Err(SceneError::Invalid(rule.into())) }
}

pub(super) fn format(format: u32) -> Result<(), SceneError> {
    let rule =
        format!("the scene has format {format}; this shaderport reads format {FORMAT_VERSION}");
    require((1..=FORMAT_VERSION).contains(&format), rule)
}

impl Scene {
    pub(crate) fn check(&self) -> Result<(), SceneError> {
        format(self.format)?;
        let sized = self.size.iter().all(|side| (1..=MAX_SIDE).contains(side));
        require(sized, format!("each side of `size` must be from 1 to {MAX_SIDE}"))?;
        require(self.time.is_finite(), "`time` must be finite")?;
        let (objects, lights) = (self.objects.len(), self.lights.as_ref().map_or(0, Vec::len));
        require(objects <= MAX_OBJECTS, format!("a scene may have {MAX_OBJECTS} objects"))?;
        require(lights <= MAX_LIGHTS, format!("a scene may have {MAX_LIGHTS} lights"))?;
        let mut directions = self.lights.iter().flatten().filter_map(|light| light.direction);
        require(directions.all(|way| way != [0.0; 3]), "a light's `direction` may not be zero")?;
        let instances = self.objects.iter().chain([&self.object]).filter_map(|it| it.instances);
        let most = instances.max().unwrap_or(0);
        require(most <= MAX_INSTANCES, format!("an object may have {MAX_INSTANCES} instances"))?;
        let placements = self.objects.iter().chain([&self.object]).filter_map(Object::placement);
        let is_finite = placements.into_iter().all(|matrix| matrix.is_finite());
        require(is_finite, "an object's position, rotation, scale and `model` must be finite")?;
        if let Some(tolerance) = &self.tolerance {
            require(!tolerance.reason.trim().is_empty(), "a `tolerance` needs a `reason`")?;
            let outliers = (0.0..=1.0).contains(&tolerance.outliers.unwrap_or(0.0));
            require(outliers, "the tolerance's `outliers` is a share, from 0 to 1")?;
        }
        self.camera.check()
    }
}

impl Camera {
    fn check(&self) -> Result<(), SceneError> {
        let opens = self.fov_y_degrees.is_none_or(|degrees| degrees > 0.0 && degrees < 180.0);
        require(opens, "the camera's `fov_y_degrees` must be between 0 and 180")?;
        let deep = self.near.is_none_or(|near| near > 0.0)
            && self.far.is_none_or(|far| far > self.near.unwrap_or(0.0));
        require(deep, "the camera needs 0 < `near` < `far`")?;
        let points = [self.position, self.look_at, self.up, self.orbit].into_iter().flatten();
        require(points.flatten().all(f32::is_finite), "the camera's numbers must be finite")?;
        let is_away = self.orbit.is_none_or(|[.., distance]| distance > 0.0);
        require(is_away, "the last number of the camera's `orbit` must be above 0")?;
        let aims = self.position.is_none_or(|eye| eye != self.look_at.unwrap_or_default());
        require(aims, "the camera's `position` and `look_at` are the same point")
    }
}
