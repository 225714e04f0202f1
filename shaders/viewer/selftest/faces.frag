// Samples a level of a cube map at the centre of each texel, and writes it as texels.frag does. Each face has as many
// rows as its side, in the order +X, -X, +Y, -Y, +Z, -Z.
layout(std140, binding = 0) uniform ProbeConstants {
    float level;
} probe;

layout(binding = 0) uniform samplerCube image;

layout(location = 0) out uvec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int side = textureSize(image, int(probe.level)).x;
    int face = pixel.y / side;
    vec2 p = 2.0 * (vec2(pixel.x / 2, pixel.y % side) + 0.5) / float(side) - 1.0;
    float major = face % 2 == 0 ? 1.0 : -1.0;
    // This is OpenGL's table of faces.
    vec3 direction = face < 2 ? vec3(major, -p.y, -major * p.x)
        : face < 4 ? vec3(p.x, major, major * p.y) : vec3(major * p.x, -p.y, major);
    vec4 texel = textureLod(image, direction, probe.level);
    result = uvec4(floatBitsToUint(pixel.x % 2 == 0 ? texel.rg : texel.ba), 0u, 0u);
}
