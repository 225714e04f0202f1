// Converts linear light to the sRGB bytes that a screen or a PNG expects.
layout(binding = 0) uniform sampler2D scene;

layout(location = 0) out vec4 result;

void main() {
    vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef DIMMING
    light *= DIMMING(ivec2(gl_FragCoord.xy));
#endif
    vec3 curve = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    result = vec4(mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308))), 1.0);
}
