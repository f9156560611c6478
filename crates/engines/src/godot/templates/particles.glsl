uniform float delta_time;
uniform float LIFETIME = 1.0;
uniform uint RANDOM_SEED = 0u;
uniform float AMOUNT_RATIO = 1.0;
uniform float INTERPOLATE_TO_END = 0.0;
uniform vec3 EMITTER_VELOCITY = vec3(0.0);
uniform bool emitter_on = true;
uniform float emitter_start_time = 0.0;
uniform float emitter_explosiveness = 0.0;
uniform float emitter_randomness = 0.0;

// All zero is a particle that has not been emitted yet.
struct Particle {
    mat4 transform;
    vec3 velocity;
    uint alive;
    vec4 color;
    vec4 custom;
    uint births; // one more than the cycle in which it last started
};

// What the host found of attractors and colliders at a particle.
struct Surroundings {
    vec3 attractor_force;
    vec3 collision_normal;
    float collision_depth; // above zero where it collided
};

struct Emission {
    mat4 transform;
    vec3 velocity;
    uint flags;
    vec4 color;
    vec4 custom;
};

layout(std430, binding = 1) buffer Particles {
    Particle particles[];
};

// Six for each particle.
layout(std430, binding = 2) buffer UserData {
    vec4 user_data[];
};

layout(std430, binding = 3) readonly buffer ParticleSurroundings {
    Surroundings surroundings[];
};

layout(std430, binding = 4) buffer Emissions {
    uint emission_count; // counts those that did not fit too
    Emission emissions[];
};

const uint FLAG_EMIT_POSITION = 1u;
const uint FLAG_EMIT_ROT_SCALE = 2u;
const uint FLAG_EMIT_VELOCITY = 4u;
const uint FLAG_EMIT_COLOR = 8u;
const uint FLAG_EMIT_CUSTOM = 16u;

uint INDEX = gl_GlobalInvocationID.x;
int SIGNED_INDEX = int(gl_GlobalInvocationID.x);
uint NUMBER;
float DELTA = delta_time;
bool RESTART;
bool ACTIVE;
mat4 TRANSFORM = mat4(1.0);
vec3 VELOCITY = vec3(0.0);
vec4 COLOR = vec4(1.0);
vec4 CUSTOM = vec4(0.0);
float MASS = 1.0;
vec4 USERDATA1;
vec4 USERDATA2;
vec4 USERDATA3;
vec4 USERDATA4;
vec4 USERDATA5;
vec4 USERDATA6;
vec3 ATTRACTOR_FORCE;
vec3 COLLISION_NORMAL;
float COLLISION_DEPTH;
bool COLLIDED;

const bool RESTART_POSITION = true;
const bool RESTART_ROT_SCALE = true;
const bool RESTART_VELOCITY = true;
const bool RESTART_COLOR = true;
const bool RESTART_CUSTOM = true;

bool emit_subparticle(mat4 transform, vec3 velocity, vec4 color, vec4 custom, uint flags) {
    uint slot = atomicAdd(emission_count, 1u);
    if (slot >= uint(emissions.length())) {
        return false;
    }
    emissions[slot] = Emission(transform, velocity, flags, color, custom);
    return true;
}

// When the particle with this number starts, as a share of its cycle.
float start_phase(uint number, uint count) {
    uint bits = (number ^ (number >> 16u)) * 0x45D9F3Bu;
    bits = (bits ^ (bits >> 16u)) * 0x45D9F3Bu;
    float delay = emitter_randomness * float((bits ^ (bits >> 16u)) & 0xFFFFu) / 65536.0;
    return (1.0 - emitter_explosiveness) * (float(number % count) + delay) / float(count);
}

// Moves each particle on to TIME.
void compute_main() {
    uint index = gl_GlobalInvocationID.x;
    uint count = uint(particles.length());
    if (index >= count) {
        return;
    }
    Particle particle = particles[index];

    float cycles = max(TIME - emitter_start_time, 0.0) / LIFETIME;
    uint births = uint(cycles);
    if (fract(cycles) > start_phase(births * count + index, count)) {
        births++;
    }
    RESTART = births > particle.births && (!GODOT_4 || emitter_on);
    ACTIVE = RESTART ? emitter_on : particle.alive != 0u;
    uint cycle = max(RESTART ? births : particle.births, 1u) - 1u;
    NUMBER = cycle * count + index;
    if (RESTART) {
        float age = cycles - float(cycle) - start_phase(NUMBER, count);
        DELTA = min(age * LIFETIME, delta_time);
    }

    if (particle.births > 0u && (GODOT_4 || MODE_keep_data || !RESTART)) {
        TRANSFORM = particle.transform;
        VELOCITY = particle.velocity;
        COLOR = particle.color;
        CUSTOM = particle.custom;
    }
    if (USES_USERDATA1) {
        USERDATA1 = user_data[6u * index + 0u];
    }
    if (USES_USERDATA2) {
        USERDATA2 = user_data[6u * index + 1u];
    }
    if (USES_USERDATA3) {
        USERDATA3 = user_data[6u * index + 2u];
    }
    if (USES_USERDATA4) {
        USERDATA4 = user_data[6u * index + 3u];
    }
    if (USES_USERDATA5) {
        USERDATA5 = user_data[6u * index + 4u];
    }
    if (USES_USERDATA6) {
        USERDATA6 = user_data[6u * index + 5u];
    }
    if (USES_ATTRACTOR_FORCE || USES_COLLIDED || USES_COLLISION_NORMAL || USES_COLLISION_DEPTH) {
        ATTRACTOR_FORCE = surroundings[index].attractor_force;
        COLLISION_NORMAL = surroundings[index].collision_normal;
        COLLISION_DEPTH = surroundings[index].collision_depth;
        COLLIDED = surroundings[index].collision_depth > 0.0;
    }

    if (GODOT_4) {
        if (!MODE_disable_velocity && particle.alive != 0u) {
            TRANSFORM[3] += vec4(VELOCITY * delta_time, 0.0);
        }
        if (HAS_start && RESTART) {
            start();
        }
        if (HAS_process && ACTIVE) {
            process();
        }
    } else if (ACTIVE) {
        if (HAS_vertex) {
            vertex();
        }
        if (!MODE_disable_velocity) {
            TRANSFORM[3] += vec4(VELOCITY * DELTA, 0.0);
        }
    }

    particles[index] = Particle(TRANSFORM, VELOCITY, uint(ACTIVE), COLOR, CUSTOM, births);
    if (USES_USERDATA1) {
        user_data[6u * index + 0u] = USERDATA1;
    }
    if (USES_USERDATA2) {
        user_data[6u * index + 1u] = USERDATA2;
    }
    if (USES_USERDATA3) {
        user_data[6u * index + 2u] = USERDATA3;
    }
    if (USES_USERDATA4) {
        user_data[6u * index + 3u] = USERDATA4;
    }
    if (USES_USERDATA5) {
        user_data[6u * index + 4u] = USERDATA5;
    }
    if (USES_USERDATA6) {
        user_data[6u * index + 5u] = USERDATA6;
    }
}
