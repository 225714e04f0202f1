// Writes the feedback texels of a host's mesh. With READS_ALPHA the mesh is masked or blended.
#include "feedback.glsl"
#include "host/mesh.glsl"

#ifdef READS_ALPHA
layout(binding = 0) uniform sampler2D alphaMap;
layout(binding = 6) uniform usampler2D layerBefore;
#endif

in vec4 uvSets;
layout(location = 0) out uvec4 result;

vec2 uvOf(int map, vec4 sets) {
    return vec2(dot(draw.uWeights[map], sets), dot(draw.vWeights[map], sets));
}

void main() {
    // Across a tile, perspective bends UVs too much for a difference. UV * w and w are linear on screen.
    bool isExact = draw.pixelSize == vec2(1.0);
    float w = isExact ? 1.0 : gl_FragCoord.w;
    vec4 alongX = (dFdx(uvSets * w) - uvSets * dFdx(w)) * (draw.pixelSize.x / w);
    vec4 alongY = (dFdy(uvSets * w) - uvSets * dFdy(w)) * (draw.pixelSize.y / w);
    float levels[FEEDBACK_MAPS];
    for (int map = 0; map < FEEDBACK_MAPS; map++) {
        levels[map] = feedbackLevel(uvOf(map, alongX), uvOf(map, alongY), draw.sources[map]);
    }
#ifdef READS_ALPHA
    float alpha = 1.0;
    bool isClear = false;
    if (draw.lastLevel >= 0.0) {
        alpha = textureGrad(alphaMap, uvOf(0, uvSets) + draw.alphaOffset, uvOf(0, alongX), uvOf(0, alongY)).a;
        // If even the smallest mip is clear, the clear texels must count, or larger mips would never be asked for.
        isClear = alpha <= 0.0 && texelFetch(alphaMap, ivec2(0), int(draw.lastLevel)).a > 0.0;
    }
    bool isBlended = draw.opacity >= 0.0;
    result = feedbackTexel(uint(draw.number), isBlended && alpha * draw.opacity >= FEEDBACK_OPAQUE_ALPHA, levels);
    bool hidden = alpha < draw.alphaCutoff || (isBlended && (isClear || draw.opacity == 0.0));
    if (draw.followsLayer > 0.0) {
        // A sampled count has too few layers to spend several on one draw.
        hidden = hidden || !feedbackShowsUnder(result.xy, texelFetch(layerBefore, ivec2(gl_FragCoord.xy), 0).xy, isExact);
    }
    if (hidden) {
        discard;
    }
#else
    result = feedbackTexel(uint(draw.number), false, levels);
#endif
}
