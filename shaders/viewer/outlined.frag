// Runs encode.frag and adds dark outlines at depth edges, since a view mode's flat colours hide shapes.
layout(binding = 1) uniform sampler2D sceneDepth;

// Depth is reversed, and linear on screen across a plane.
bool standsOut(ivec2 pixel, ivec2 axis) {
    ivec2 before = pixel - axis;
    ivec2 after = pixel + axis;
    if (any(lessThan(before, ivec2(0))) || any(greaterThanEqual(after, textureSize(sceneDepth, 0)))) {
        return false;
    }
    float depth = texelFetch(sceneDepth, pixel, 0).r;
    float rise = depth - texelFetch(sceneDepth, before, 0).r;
    float fall = depth - texelFetch(sceneDepth, after, 0).r;
    return rise + fall > 0.002 * depth + 0.5 * min(abs(rise), abs(fall));
}

#define DIMMING(pixel) (standsOut(pixel, ivec2(1, 0)) || standsOut(pixel, ivec2(0, 1)) ? 0.3 : 1.0)
#include "viewer/encode.frag"
