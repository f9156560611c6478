uniform vec3 SIZE = vec3(2.0);
uniform int volume_shape = 3; // 0 ellipsoid, 1 cone, 2 cylinder, 3 box, 4 world
uniform uvec3 volume_cells = uvec3(32u);

struct FogCell {
    vec3 albedo;
    float density;
    vec3 emission;
};

// A grid over the volume's box: x runs fastest, then y, then z.
layout(std430) buffer FogCells {
    FogCell cells[];
};

vec3 OBJECT_POSITION = MODEL_MATRIX[3].xyz;
vec3 WORLD_POSITION;
vec3 UVW;
float SDF;
vec3 ALBEDO = vec3(0.0);
float DENSITY = 0.0;
vec3 EMISSION = vec3(0.0);

// The distance to the surface of the volume, from a point in its box.
float volume_distance(vec3 point) {
    vec3 extent = 0.5 * SIZE;
    float radius = min(extent.x, extent.z);
    if (volume_shape == 0) {
        float scaled = length(point / extent);
        float gradient = length(point / (extent * extent));
        return gradient > 0.0 ? scaled * (scaled - 1.0) / gradient : -min(radius, extent.y);
    } else if (volume_shape == 1) {
        vec2 slope = normalize(vec2(extent.y, 0.5 * radius));
        return max(dot(slope, vec2(length(point.xz), point.y - extent.y)), -extent.y - point.y);
    } else if (volume_shape == 2) {
        return max(length(point.xz) - radius, abs(point.y) - extent.y);
    }
    vec3 gaps = abs(point) - extent;
    return volume_shape == 3 ? max(gaps.x, max(gaps.y, gaps.z)) : -1.0;
}

void compute_main() {
    uvec3 cell = gl_GlobalInvocationID;
    if (any(greaterThanEqual(cell, volume_cells))) {
        return;
    }
    UVW = (vec3(cell) + 0.5) / vec3(volume_cells);
    vec3 point = (UVW - 0.5) * SIZE;
    WORLD_POSITION = (MODEL_MATRIX * vec4(point, 1.0)).xyz;
    SDF = volume_distance(point);
    if (HAS_fog) {
        fog();
    }
    if (!USES_SDF) {
        // A shader that does not shape the volume itself fades out at its surface.
        DENSITY *= 1.0 - smoothstep(-0.1, 0.0, SDF);
    }
    cells[cell.x + volume_cells.x * (cell.y + volume_cells.y * cell.z)] = FogCell(ALBEDO, DENSITY, EMISSION);
}
