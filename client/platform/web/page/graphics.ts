// Draws the client's triangles with WebGL2, and its text with a 2D canvas.
import type { Flag, Heap } from "./module";

const ATLAS_SIDE = 2048;
const VERTEX_BYTES = 20;
const FONTS = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';

const VERTEX_SHADER = `#version 300 es
uniform vec2 screen;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 texel;
out vec4 tint;
out vec2 place;
void main() {
  gl_Position = vec4((2.0 * position / screen - 1.0) * vec2(1, -1), 0, 1);
  tint = color;
  place = texel;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec4 tint;
in vec2 place;
out vec4 pixel;
void main() {
  pixel = vec4(tint.rgb, tint.a * texture(atlas, place).r);
}`;

function useShaders(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(kind);
    if (shader === null) throw new Error("the graphics card was lost");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

function prepare(gl: WebGL2RenderingContext): void {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 8);
  gl.vertexAttribPointer(2, 2, gl.FLOAT, false, VERTEX_BYTES, 12);
  for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);

  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, ATLAS_SIDE, ATLAS_SIDE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);

  // The picture keeps an alpha channel, since some phones are slow without one. It stays opaque.
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
}

export function triangleImports(gl: WebGL2RenderingContext, heap: Heap): WebAssembly.ModuleImports {
  const screen = gl.getUniformLocation(useShaders(gl), "screen");
  prepare(gl);
  return {
    write_atlas(
      x: number,
      y: number,
      width: number,
      height: number,
      at: number,
      pitch: number,
    ): void {
      const coverage = heap.bytes(at, pitch * (height - 1) + width);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, pitch);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RED, gl.UNSIGNED_BYTE, coverage);
    },
    draw(
      background: number,
      vertices: number,
      vertexCount: number,
      indices: number,
      count: number,
    ): void {
      const part = (shift: number): number => ((background >> shift) & 255) / 255;
      gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
      gl.uniform2f(screen, gl.canvas.width, gl.canvas.height);
      gl.clearColor(part(16), part(8), part(0), 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.bufferData(
        gl.ARRAY_BUFFER,
        heap.bytes(vertices, vertexCount * VERTEX_BYTES),
        gl.STREAM_DRAW,
      );
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, heap.bytes(indices, count * 4), gl.STREAM_DRAW);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
    },
  };
}

export function textImports(heap: Heap): WebAssembly.ModuleImports {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (pen === null) throw new Error("there is no 2D canvas");
  let setFont = (): void => undefined;
  return {
    set_font(size: number, tracking: number, bold: Flag, rightToLeft: Flag): void {
      setFont = (): void => {
        pen.font = `${bold ? "700" : "450"} ${size}px ${FONTS}`;
        pen.letterSpacing = `${tracking}px`;
        pen.direction = rightToLeft ? "rtl" : "ltr";
        pen.textAlign = "left";
      };
      setFont();
    },
    measure_text: (text: number, length: number): number =>
      Math.round(pen.measureText(heap.read(text, length)).width),
    rasterise_text(
      text: number,
      length: number,
      at: number,
      width: number,
      height: number,
      left: number,
      baseline: number,
    ): void {
      if (width > pen.canvas.width || height > pen.canvas.height) {
        pen.canvas.width = Math.max(width, pen.canvas.width);
        pen.canvas.height = Math.max(height, pen.canvas.height);
        setFont(); // A resize forgets it.
      }
      pen.clearRect(0, 0, width, height);
      pen.fillStyle = "white";
      pen.fillText(heap.read(text, length), left, baseline);
      const { data } = pen.getImageData(0, 0, width, height);
      const coverage = heap.bytes(at, width * height);
      // Green gives an emoji some shading, where alpha alone would leave a blot.
      for (let i = 0; i < coverage.length; i++) {
        coverage[i] = ((data[4 * i + 1] ?? 0) * (data[4 * i + 3] ?? 0)) / 255;
      }
    },
  };
}
