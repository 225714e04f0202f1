// Writes the viewer's feedback texels. With SAMPLED, a fragment stands for a tile of pixels; with PEELED, it is of a
// blended layer.
#include "viewer/fragment.glsl"
#include "viewer/lod.glsl"

// The previous layer of blended surfaces.
layout(binding = 6) uniform usampler2D layerBefore;

layout(location = 0) out uvec4 result;

float texelAlpha() {
#ifdef ALPHA_MAP
    Map map = material.maps[ALPHA_MAP];
    return alphaWithSteps(uvSteps(map.uWeights, map.vWeights, map.uvPair));
#else
    return 1.0;
#endif
}

// Small mips are wholly clear where the detail is very sparse, or is made to fade with distance. Such a texture's clear
// texels must count, or the mips that show something would never be asked for.
bool losesAlphaInSmallMips() {
#ifdef ALPHA_MAP
    return alphaAtLevel(material.maps[ALPHA_MAP].levels) <= 0.0;
#else
    return false;
#endif
}

void main() {
    findGradients();
    bool hidden = false;
    bool covers = false;
#if defined(SAMPLED) && defined(ALPHA_MASK)
    hidden = baseFactor().a * texelAlpha() < material.alphaCutoff;
#elif defined(ALPHA_MASK)
    hidden = isHole();
#endif
#ifdef PEELED
    float alpha = opacityOf(baseFactor().a * texelAlpha());
    hidden = hidden || opacityOf(baseFactor().a) <= 0.0 || (alpha <= 0.0 && !losesAlphaInSmallMips());
#ifndef ADDITIVE
    covers = alpha >= FEEDBACK_OPAQUE_ALPHA;
#endif
#endif
    result = feedbackTexel(
        drawNumber, covers, float[](levelOf(0), levelOf(1), levelOf(2), levelOf(3), levelOf(4), levelOf(5)));
#ifdef PEELED
    if (lodConstants.followsLayer > 0.0) {
        uvec2 above = texelFetch(layerBefore, ivec2(gl_FragCoord.xy), 0).xy;
#ifdef SAMPLED
        // A sampled count has too few layers to spend several on one draw.
        hidden = hidden || !feedbackShowsUnder(result.xy, above, false);
#else
        hidden = hidden || !feedbackShowsUnder(result.xy, above, true);
#endif
    }
#endif
    if (hidden) {
        discard;
    }
}
