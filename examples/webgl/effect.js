// Draws a translated effect with WebGL 2, from its manifest and its .es.vert and .es.frag files.
//
//   const effect = await Effect.load(gl, "out/water.json");
//   effect.draw(effect.mesh({ attributes: { position, normal, tex_coord0 }, indices }), {
//     uniforms: { tint: [0.1, 0.4, 0.9] },
//     textures: { foam: effect.texture("foam", [image]) },
//     host: (value) => (value === "time" ? [performance.now() / 1000] : matrixFor(value)),
//   });

const WORDS = {
  zero: "ZERO", one: "ONE", source: "SRC_COLOR", one_minus_source: "ONE_MINUS_SRC_COLOR",
  source_alpha: "SRC_ALPHA", one_minus_source_alpha: "ONE_MINUS_SRC_ALPHA",
  destination: "DST_COLOR", one_minus_destination: "ONE_MINUS_DST_COLOR",
  destination_alpha: "DST_ALPHA", one_minus_destination_alpha: "ONE_MINUS_DST_ALPHA",
  add: "FUNC_ADD", subtract: "FUNC_SUBTRACT", reverse_subtract: "FUNC_REVERSE_SUBTRACT", min: "MIN", max: "MAX",
  never: "NEVER", less: "LESS", equal: "EQUAL", less_equal: "LEQUAL", greater: "GREATER",
  not_equal: "NOTEQUAL", greater_equal: "GEQUAL", always: "ALWAYS",
  front: "FRONT", back: "BACK", clockwise: "CW", counter_clockwise: "CCW",
  repeat: "REPEAT", mirror: "MIRRORED_REPEAT", clamp: "CLAMP_TO_EDGE", border: "CLAMP_TO_EDGE",
};
const ARRAYS = { float: Float32Array, int: Int32Array, uint: Uint32Array, bool: Uint32Array };

export class Effect {
  /** Loads the pass that draws the finished colour. */
  static async load(gl, url) {
    const read = async (name) => {
      const response = await fetch(new URL(name, new URL(url, location.href)));
      if (!response.ok) throw new Error(`cannot load ${response.url}`);
      return response.text();
    };
    const manifest = JSON.parse(await read(""));
    if (manifest.format !== 1) throw new Error(`unknown manifest format ${manifest.format}`);
    const pass = manifest.passes.find(({ role }) => role === "color");
    const stem = encodeURIComponent(pass.stem);
    return new Effect(gl, pass, link(gl, await read(`${stem}.es.vert`), await read(`${stem}.es.frag`)));
  }

  constructor(gl, pass, program) {
    Object.assign(this, { gl, pass, program });
    this.samplers = pass.textures.map((texture) => createSampler(gl, texture));
    this.blocks = pass.buffers.map((buffer) => buffer.glsl_name && gl.createBuffer());
  }

  /** Whether it writes linear light, and so needs a LinearTarget. */
  get isLinear() {
    return this.pass.outputs[0].color_space === "srgb";
  }

  /** Each attribute is `{ components, values }`, under its meaning (`tex_coord0`) or else its name. */
  mesh({ attributes, indices }) {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    for (const { name, location, scalar, meaning } of this.pass.attributes) {
      const key = typeof meaning === "object" && meaning ? Object.entries(meaning)[0].join("") : meaning;
      const { components, values } = attributes[key ?? name];
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, ARRAYS[scalar].from(values), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(location);
      if (scalar === "float") gl.vertexAttribPointer(location, components, gl.FLOAT, false, 0, 0);
      else gl.vertexAttribIPointer(location, components, scalar === "int" ? gl.INT : gl.UNSIGNED_INT, 0, 0);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint32Array.from(indices), gl.STATIC_DRAW);
    return { array, count: indices.length };
  }

  /** Uploads a picture, top row first, or each of its mip levels, for the 2D texture of this name. */
  texture(name, levels) {
    const { gl } = this;
    const { color_space } = this.pass.textures.find((texture) => texture.name === name);
    const format = color_space === "srgb" ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    levels.forEach((image, level) => gl.texImage2D(gl.TEXTURE_2D, level, format, gl.RGBA, gl.UNSIGNED_BYTE, image));
    if (levels.length === 1) gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  /** `host` gives the numbers of a host value, matrices by columns. Colours are given in sRGB. */
  draw(mesh, { uniforms = {}, textures = {}, host }) {
    const { gl, pass, program } = this;
    gl.useProgram(program);
    setState(gl, pass.state);
    const numbers = (member) => {
      const set = uniforms[member.name];
      const given = set && member.color === "srgb" ? set.map((c, i) => (i % member.rows < 3 ? decode(c) : c)) : set;
      const values = new ARRAYS[member.scalar](member.rows * member.columns * (member.array?.length ?? 1));
      values.set((given ?? (member.host ? host(member.host, member) : member.default) ?? []).slice(0, values.length));
      return values;
    };
    pass.buffers.forEach((buffer, index) => {
      if (buffer.glsl_name) setBlock(gl, program, buffer, this.blocks[index], numbers);
      else for (const member of buffer.members) setUniform(gl, program, member, numbers(member));
    });
    pass.textures.forEach(({ name, glsl_name, gl_binding, type }, index) => {
      const flat = type.arrayed ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
      gl.activeTexture(gl.TEXTURE0 + gl_binding);
      gl.bindTexture({ "3d": gl.TEXTURE_3D, cube: gl.TEXTURE_CUBE_MAP }[type.dimension] ?? flat, textures[name]);
      gl.bindSampler(gl_binding, this.samplers[index]);
      gl.uniform1i(gl.getUniformLocation(program, glsl_name), gl_binding);
    });
    gl.bindVertexArray(mesh.array);
    gl.drawElements(gl.TRIANGLES, mesh.count, gl.UNSIGNED_INT, 0);
  }
}

/**
 * Somewhere to draw effects that write linear light. It holds floats, since an 8-bit target would
 * cut a bright colour down to 1 before blending it.
 */
export class LinearTarget {
  /** It has the canvas's present size, and is left bound. */
  constructor(gl) {
    if (!gl.getExtension("EXT_color_buffer_float")) throw new Error("WebGL cannot draw into floats here");
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    Object.assign(this, { gl, light: gl.createTexture(), framebuffer: gl.createFramebuffer() });
    this.program = link(gl, COVER, ENCODE);
    this.bind();
    gl.bindTexture(gl.TEXTURE_2D, this.light);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, ...size);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.light, 0);
    const depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
  }

  bind() {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  /** Encodes what was drawn onto the canvas. */
  show() {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    for (const test of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST]) gl.disable(test);
    gl.colorMask(true, true, true, true);
    gl.useProgram(this.program);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.light);
    gl.bindSampler(0, null);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }
}

const COVER = `#version 300 es
void main() { gl_Position = vec4(ivec2(gl_VertexID % 2, gl_VertexID / 2) * 4 - 1, 0, 1); }`;
const ENCODE = `#version 300 es
precision highp float;
uniform highp sampler2D light;
out vec4 color;
void main() {
  vec3 c = clamp(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0);
  color = vec4(mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))), 1);
}`;

/** From sRGB to linear light. */
export function decode(channel) {
  return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
}

function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

function createSampler(gl, { sampler: { mag, min, mip, wrap }, type }) {
  const sampler = gl.createSampler();
  const set = (name, value) => gl.samplerParameteri(sampler, gl[`TEXTURE_${name}`], gl[value.toUpperCase()]);
  set("MAG_FILTER", mag);
  set("MIN_FILTER", mip ? `${min}_mipmap_${mip}` : min);
  wrap.forEach((mode, axis) => set(`WRAP_${"STR"[axis]}`, WORDS[mode]));
  if (type.shadow) set("COMPARE_MODE", "COMPARE_REF_TO_TEXTURE");
  return sampler;
}

function setState(gl, { blend, cull, front_face, depth, color_masked }) {
  const word = (name) => gl[WORDS[name]];
  for (const [capability, state] of [[gl.BLEND, blend], [gl.CULL_FACE, cull], [gl.DEPTH_TEST, depth]]) {
    if (state) gl.enable(capability);
    else gl.disable(capability);
  }
  gl.frontFace(word(front_face));
  if (cull) gl.cullFace(word(cull));
  if (depth) gl.depthFunc(word(depth.compare));
  gl.depthMask(depth?.write ?? false);
  // A canvas's alpha would let the page show through, which a game's window does not.
  gl.colorMask(!color_masked, !color_masked, !color_masked, false);
  if (blend) {
    const { color, alpha } = blend;
    gl.blendEquationSeparate(word(color.operation), word(alpha.operation));
    gl.blendFuncSeparate(...[color.source, color.destination, alpha.source, alpha.destination].map(word));
  }
}

function setUniform(gl, program, { glsl_name, scalar, rows, columns }, values) {
  const location = gl.getUniformLocation(program, glsl_name);
  if (columns > 1) gl[`uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`](location, false, values);
  else gl[`uniform${rows}${{ float: "f", int: "i" }[scalar] ?? "ui"}v`](location, values);
}

function setBlock(gl, program, { glsl_name, gl_binding, size, members }, buffer, numbers) {
  const bytes = new ArrayBuffer(Math.ceil(size / 16) * 16);
  for (const member of members) {
    const { scalar, rows, columns, offset, matrix_stride = 0, row_major, array } = member;
    const words = new ARRAYS[scalar](bytes);
    numbers(member).forEach((number, i) => {
      const [element, column, row] = [Math.floor(i / (rows * columns)), Math.floor(i / rows) % columns, i % rows];
      const within = row_major ? row * matrix_stride + column * 4 : column * matrix_stride + row * 4;
      words[(offset + element * (array?.stride ?? 0) + within) / 4] = number;
    });
  }
  gl.bindBufferBase(gl.UNIFORM_BUFFER, gl_binding, buffer);
  gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
  const index = gl.getUniformBlockIndex(program, glsl_name);
  if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, gl_binding);
}
