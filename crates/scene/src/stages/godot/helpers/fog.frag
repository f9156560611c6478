#version 430
// Shows a grid of fog cells under white light, from behind each pixel to the eye.

struct FogCell {
    vec3 albedo;
    float density;
    vec3 emission;
};

layout(std430) readonly buffer FogCells {
    FogCell cells[];
};

uniform mat4 clip_to_volume;
uniform vec3 volume_size;
uniform vec3 volume_cells;
uniform vec2 picture_size;
uniform vec4 background;

out vec4 color;

const float STEPS = 48.0;

vec3 unproject(float depth) {
    vec4 point = clip_to_volume * vec4(2.0 * gl_FragCoord.xy / picture_size - 1.0, depth, 1.0);
    return point.xyz / point.w;
}

void main() {
    vec3 eye = unproject(-1.0);
    vec3 ray = normalize(unproject(0.0) - eye);
    vec3 to_centre = -eye / ray;
    vec3 reach = abs(0.5 * volume_size / ray);
    vec3 enter = to_centre - reach;
    vec3 leave = to_centre + reach;
    float near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    float stride = (min(min(leave.x, leave.y), leave.z) - near) / STEPS;
    color = background;
    for (float taken = STEPS - 0.5; taken > 0.0 && stride > 0.0; taken -= 1.0) {
        vec3 point = eye + ray * (near + stride * taken);
        vec3 at = clamp(floor((point / volume_size + 0.5) * volume_cells), vec3(0.0), volume_cells - 1.0);
        FogCell cell = cells[int(at.x + volume_cells.x * (at.y + volume_cells.y * at.z))];
        color.rgb = mix(cell.albedo + cell.emission, color.rgb, exp(-max(cell.density, 0.0) * stride));
    }
}
