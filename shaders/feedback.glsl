// What a fragment writes into the feedback target; FeedbackTexel takes it apart. This file needs only GLSL 3.30 and
// declares no inputs, so any renderer's shader can include it.
//
// A texel's x and y hold, from the lowest bit: six levels of detail of 7 bits each, a bit for hiding what lies behind,
// and the draw's number. z and w are kept for the two UV sets, from which each map's UV follows. They are 0 for now, and
// the RG32UI target drops them.
const int FEEDBACK_MAPS = 6;
const uint FEEDBACK_COVERS = 1u << 10;
const int FEEDBACK_DRAW_SHIFT = 11;

// Filters weigh levels in 256ths, so a level with less weight is not read. This also absorbs rounding at a whole level.
const float FEEDBACK_LEAST_WEIGHT = 1.0 / 256.0;

// A blended fragment with this much alpha hides what lies behind. Filtering may leave an alpha of 1 a little short.
const float FEEDBACK_OPAQUE_ALPHA = 1.0 - 1.0 / 1024.0;

// The level of detail at which a pixel would read a map that had all its mips. `source` holds the size of the map's
// mip 0, the most anisotropy, and what the mip filter adds before rounding down.
//
// An anisotropic filter reads the level of the footprint's minor axis, unless the major axis then needs more samples
// than it may take (Direct3D 11.3, section 7.18.11). Any other filter reads the level of the longer step, as in OpenGL.
float feedbackLevel(vec2 uvAlongX, vec2 uvAlongY, vec4 source) {
    vec2 x = uvAlongX * source.xy;
    vec2 y = uvAlongY * source.xy;
    // The two steps map a round pixel to an ellipse of texels, whose axes are the sum and the difference of these.
    float turning = 0.5 * length(vec2(x.x + y.y, x.y - y.x));
    float mirroring = 0.5 * length(vec2(x.x - y.y, x.y + y.x));
    float texels = source.z > 1.0
        ? max(abs(turning - mirroring), (turning + mirroring) / source.z)
        : sqrt(max(dot(x, x), dot(y, y)));
    return log2(max(texels, 1e-10)) + source.w + FEEDBACK_LEAST_WEIGHT;
}

// How the UV on a cube map's face changes along x and along y, as columns, given how the direction does.
mat2 feedbackCubeSteps(vec3 direction, vec3 alongX, vec3 alongY) {
    vec3 size = abs(direction);
    // Turns the axes so that the face is across Z.
    mat3 turn = size.z >= max(size.x, size.y) ? mat3(1.0)
        : size.x >= size.y ? mat3(0, 0, 1, 1, 0, 0, 0, 1, 0) : mat3(0, 1, 0, 0, 0, 1, 1, 0, 0);
    vec3 d = turn * direction;
    vec3 x = turn * alongX;
    vec3 y = turn * alongY;
    return mat2(x.xy * d.z - d.xy * x.z, y.xy * d.z - d.xy * y.z) * (0.5 / (d.z * d.z));
}

// Packs a level of detail into 7 bits, in quarters of a level, with 64 for mip 0.
uint feedbackLod(float level) {
    return uint(clamp(int(floor(level * 4.0)) + 64, 0, 127));
}

// Draws are numbered from 1. `covers` is for a blended fragment that lets nothing show through.
uvec4 feedbackTexel(uint draw, bool covers, float levels[FEEDBACK_MAPS]) {
    uint fifth = feedbackLod(levels[4]);
    return uvec4(
        feedbackLod(levels[0]) | feedbackLod(levels[1]) << 7 | feedbackLod(levels[2]) << 14
            | feedbackLod(levels[3]) << 21 | fifth << 28,
        fifth >> 4 | feedbackLod(levels[5]) << 3 | (covers ? FEEDBACK_COVERS : 0u) | draw << FEEDBACK_DRAW_SHIFT,
        0u,
        0u);
}

uint feedbackLodSum(uvec2 texel) {
    uvec4 firstFour = uvec4(texel.x) >> uvec4(0, 7, 14, 21) & 127u;
    uint lastTwo = (texel.x >> 28 | (texel.y & 7u) << 4) + (texel.y >> 3 & 127u);
    return firstFour.x + firstFour.y + firstFour.z + firstFour.w + lastTwo;
}

// Whether a blended fragment may go in the layer after the one that holds `above`. The last draw wins a pixel, so each
// layer takes only earlier draws. With `splitsDraws` it also takes the same draw's triangles that need finer mips.
bool feedbackShowsUnder(uvec2 texel, uvec2 above, bool splitsDraws) {
    uint draw = texel.y >> FEEDBACK_DRAW_SHIFT;
    uint drawAbove = above.y >> FEEDBACK_DRAW_SHIFT;
    return (above.y & FEEDBACK_COVERS) == 0u
        && (draw < drawAbove || (splitsDraws && draw == drawAbove && feedbackLodSum(texel) < feedbackLodSum(above)));
}
