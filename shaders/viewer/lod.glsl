// The level of detail at which a pixel would read each map, had the map all its mips. Reading writes the block.
#include "feedback.glsl"

layout(std140, binding = 3) uniform Reading {
    // For each map, the `source` of feedbackLevel.
    vec4 maps[6];
    // A pixel of the picture, in fragments of this target.
    vec2 pixelSize;
    float followsLayer;
} reading;

// How both UV sets change from one pixel to the next.
vec4 alongX;
vec4 alongY;

void findGradients() {
#ifdef SAMPLED
    // Across a tile, perspective bends UVs too much for a difference. These two are linear on screen.
    float w = gl_FragCoord.w;
    vec4 projected = vertexUvSets * w;
    alongX = (dFdx(projected) - vertexUvSets * dFdx(w)) * (reading.pixelSize.x / w);
    alongY = (dFdy(projected) - vertexUvSets * dFdy(w)) * (reading.pixelSize.y / w);
#else
    alongX = dFdxCoarse(vertexUvSets);
    alongY = dFdyCoarse(vertexUvSets);
#endif
}

vec2 gradientOf(int map, vec4 uvSets) {
    return vec2(dot(material.maps[map].uWeights, uvSets), dot(material.maps[map].vWeights, uvSets));
}

float levelOf(int map) {
    return feedbackLevel(gradientOf(map, alongX), gradientOf(map, alongY), reading.maps[map]);
}
