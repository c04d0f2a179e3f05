// Draws the player's quads with WebGL 2. Colours are premultiplied, and blended as sRGB values.

const VERTEX = `#version 300 es
layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 colour;
layout(location = 3) in float turn;
uniform vec2 size;
uniform highp sampler2D page;
out vec2 uv;
out vec4 tint;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 middle = (rect.xy + rect.zw) / 2.0;
  vec2 pixel = mix(rect.xy, rect.zw, corner);
  if (turn != 0.0) pixel = middle + mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (pixel - middle);
  gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
  uv = mix(source.xy, source.zw, corner) / vec2(textureSize(page, 0));
  tint = colour;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform highp sampler2D page;
in vec2 uv;
in vec4 tint;
out vec4 pixel;
void main() {
  pixel = texture(page, uv) * tint;
}`;

const ATTRIBUTES = 4;
const ATTRIBUTE_BYTES = 16;
/** Finer than this cannot be seen, and costs a phone its frame rate and its memory. */
const MOST_DENSITY = 2;

export class Canvas {
  /** Whether it has lost its picture. */
  isBlank = true;
  onLost = () => {};
  onRestored = () => {};

  constructor(element) {
    this.element = element;
    this.gl = element.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!this.gl) throw new Error("This browser has no WebGL 2, or has it switched off.");
    element.addEventListener("webglcontextlost", event => {
      // Without this, the browser would never give it back.
      event.preventDefault();
      this.onLost();
    });
    element.addEventListener("webglcontextrestored", () => {
      this.#setUp();
      this.onRestored();
    });
    this.#setUp();
  }

  get isLost() {
    return this.gl.isContextLost();
  }

  /** Gives it the pixels that it covers. Returns its width, its height and how many of its pixels make one of CSS. */
  fit() {
    const { element } = this;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const [width, height] = [element.clientWidth, element.clientHeight].map(side => Math.max(1, Math.round(side * density)));
    if (element.width !== width || element.height !== height) {
      [element.width, element.height, this.isBlank] = [width, height, true];
    }
    return [width, height, density];
  }

  createPage(page, width, height) {
    const { gl } = this;
    this.dropPage(page);
    this.pages.set(page, gl.createTexture());
    gl.bindTexture(gl.TEXTURE_2D, this.pages.get(page));
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  }

  writePage(page, x, y, width, height, pixels) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.pages.get(page));
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  dropPage(page) {
    this.gl.deleteTexture(this.pages.get(page) ?? null);
    this.pages.delete(page);
  }

  begin(background, quads) {
    const { gl, element: { width, height } } = this;
    this.sizeUniform ??= this.#useProgram();
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.uniform2f(this.sizeUniform, width, height);
    gl.clearColor(...background);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW);
    this.isBlank = false;
  }

  draw(page, [left, top, right, bottom], first, count) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.pages.get(page));
    gl.scissor(left, this.element.height - bottom, right - left, bottom - top);
    for (let index = 0; index < ATTRIBUTES; index++) {
      const offset = (first * ATTRIBUTES + index) * ATTRIBUTE_BYTES;
      gl.vertexAttribPointer(index, 4, gl.FLOAT, false, ATTRIBUTES * ATTRIBUTE_BYTES, offset);
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  #useProgram() {
    const { gl, program } = this;
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !this.isLost) throw new Error(gl.getProgramInfoLog(program));
    gl.useProgram(program);
    return gl.getUniformLocation(program, "size");
  }

  #setUp() {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [type, text] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (let index = 0; index < ATTRIBUTES; index++) {
      gl.enableVertexAttribArray(index);
      gl.vertexAttribDivisor(index, 1);
    }
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // Asking about the program waits for the GPU to compile it, so that is left until the first frame.
    [this.program, this.sizeUniform] = [program, undefined];
    this.pages = new Map();
    this.isBlank = true;
  }
}
