// Paints a surface in a legend's colour, or with HIGHLIGHT stripes what is already drawn. TintPass writes the block.
#include "viewer/fragment.glsl"
#include "viewer/vectors.glsl"
#include "viewer/lod.glsl"

const int FLAT = 0;
const int MIP_BALANCE = 1;
const int TEXELS_PER_UNIT = 2;
const int TEXELS_PER_PIXEL = 3;

// A scale has seven colours, and this is the index of the middle one.
const int MIDDLE = 3;
const int CAPPED = 7;

layout(std140, binding = 4) uniform Tint {
    // For each map: its channel plus 8 times its offset in quarter levels, and its finest shown, finest allowed and
    // last level.
    vec4 maps[32];
    // Each ink is a background and a stripe colour, in linear light.
    vec4 inks[8 * 2];
    float scale;
    float middleDensity;
    float mapCount;
} tint;

layout(location = 0) out vec4 result;

// Chooses the ink by how many mips the worst of the maps is short of what this pixel reads.
int balanceInk() {
    float mostMipsShort = -float(MIDDLE);
    bool capped = false;
    for (int map = 0; map < int(tint.mapCount); map++) {
        vec4 mapLevels = tint.maps[map];
        int channel = int(mapLevels.x) & 7;
        float offset = 0.25 * float(int(mapLevels.x) >> 3);
        float level = clamp(floor(levelOf(channel) + offset), 0.0, mapLevels.w);
        mostMipsShort = max(mostMipsShort, mapLevels.y - max(level, mapLevels.z));
        capped = capped || level < mapLevels.z;
    }
    return capped && mostMipsShort == 0.0 ? CAPPED : MIDDLE + int(min(mostMipsShort, float(MIDDLE)));
}

// Chooses the ink by the texel density of the map in channel 0.
int densityInk(float worldArea) {
    vec4 source = lodConstants.channels[0].source;
    vec2 x = stepsOf(0)[0] * source.xy;
    vec2 y = stepsOf(0)[1] * source.xy;
    float doublings = int(tint.scale) == TEXELS_PER_PIXEL
        ? levelOf(0) - source.w
        : 0.5 * log2(max(abs(x.x * y.y - x.y * y.x), 1e-30) / max(worldArea, 1e-30)) - log2(tint.middleDensity);
    return MIDDLE + int(clamp(floor(doublings + 0.5), -float(MIDDLE), float(MIDDLE)));
}

// Shades enough to show shape, but not to turn one legend colour into the next. A face seen head-on along Z gets 1.
float shading(vec3 faceNormal) {
#ifdef AT_INFINITY
    return 1.0;
#else
    vec3 toEye = unit(-relativePosition);
    vec3 n = unit(faceNormal) * sign(dot(faceNormal, toEye));
    return 1.0 - 0.25 * (1.0 - dot(n, toEye)) - 0.25 * n.x * n.x + 0.25 * min(n.y, 0.0);
#endif
}

// Blended colours would be in no legend, so translucent surfaces are drawn as a checkerboard.
bool isSeenThrough(ivec2 pixel) {
#ifdef BLENDED
    vec4 base = baseFactor() * baseTexel();
    base.a = opacityOf(base.a);
#ifdef ADDITIVE
    base.a *= 0.5 * max(base.r, max(base.g, base.b));
#endif
    return base.a < 0.02 || (base.a < 0.75 && ((pixel.x + pixel.y) & 1) == 0);
#else
    return false;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef HIGHLIGHT
    // A light line beside a dark one shows on any background, and leaves most of the texture in view.
    int band = (pixel.x + pixel.y) % 24;
    result = band < 2 ? vec4(1.0, 0.1, 1.0, 0.9) : vec4(0.0, 0.0, 0.0, band < 4 ? 0.7 : 0.0);
#else
    findGradients();
    vec3 faceNormal = cross(dFdx(relativePosition), dFdy(relativePosition));
    int scale = int(tint.scale);
    int ink = scale == FLAT ? 0 : scale == MIP_BALANCE ? balanceInk() : densityInk(length(faceNormal));
    result = vec4(tint.inks[2 * ink + (pixel.x % 9 < 3 ? 1 : 0)].rgb * shading(faceNormal), 1.0);
#endif
    bool hidden = isSeenThrough(pixel);
#ifdef ALPHA_MASK
    hidden = isHole() || hidden;
#endif
    if (hidden) {
        discard;
    }
}
