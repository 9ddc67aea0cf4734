#version 300 es
precision highp float;

in vec3 v_position, v_normal;
in vec4 v_tangent;
in vec2 v_uv;
out vec4 color;

uniform sampler2D normal_map;  // Linear, with green up
uniform vec3 light_position, eye_position;

vec3 mapped_normal() {
  vec3 N = v_normal, n = N;
  // 1. Read the map's color
  vec3 c = texture(normal_map, v_uv).rgb;
  // 2. Decode it to a direction
  n = c * 2.0 - 1.0;
  // 3. The map's right
  vec3 T = v_tangent.xyz;
  // 4. The map's up
  vec3 B = v_tangent.w * cross(N, T);
  // 5. Turn n with the surface
  n = n.x * T + n.y * B + n.z * N;
  return normalize(gl_FrontFacing ? n : -n);
}

void main() {
  vec3 n = mapped_normal();
  vec3 l = normalize(light_position - v_position);
  vec3 v = normalize(eye_position - v_position);

  float facing = max(0.0, dot(n, l));
  float highlight = pow(max(0.0, dot(n, normalize(l + v))), 30.0);
  float sky = 0.05 + 0.04 * n.y;

  vec3 bronze = vec3(0.62, 0.33, 0.11);
  vec3 light = bronze * (sky + facing * (0.7 + 3.0 * highlight));
  color = vec4(pow(1.0 - exp(-light), vec3(1.0 / 2.2)), 1.0);
}
