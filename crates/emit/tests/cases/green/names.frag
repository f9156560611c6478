#version 450
// Names stay as they are unless the target reserves them or they would hide something in use.
out vec4 color;

struct Light { float filter_; float type; };

uniform float material = 2.0;
const float max = 3.0;
float scale = max;

float noise(float x) { return x; }
float noise(vec2 p) { return p.x + p.y; }

float reach(float distance) {
    float length = distance * 2.0; // hides nothing that is used
    return length;
}

void main() {
    float frame = gl_FragCoord.y * 0.0, self = 1.0, in_ = 2.0, choice = 4.0;
    Light light = Light(self, in_);
    {
        float scale = scale * 2.0;
        frame += scale;
    }
    float saturate = clamp(vec2(frame), 0.0, 1.0).x;
    float sum = 1.0 + (frame > 0.0 ? noise(choice) : noise(vec2(choice)));
    bool ok = frame == 6.0 && sum == 5.0 && light.type == material && reach(saturate) == 2.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
