// The level of detail at which a pixel would read a map, had the map all its mips. LodConstants writes the block, with
// one channel for each level that is wanted. It needs read.glsl.

struct Channel {
    // With uvPair, these choose and transform a UV set, as in a Map.
    vec4 uWeights;
    vec4 vWeights;
    // The `source` of feedbackLevel.
    vec4 source;
    float uvPair;
};

layout(std140, binding = 3) uniform LodConstants {
    Channel channels[6];
    // The size of one pixel of the picture, in fragments of this target.
    vec2 pixelSize;
    // 1 if an earlier layer of blended surfaces has been drawn, and 0 for the first.
    float followsLayer;
} lodConstants;

// How each pair of UV sets changes from one pixel to the next.
vec4 alongX[UV_PAIRS];
vec4 alongY[UV_PAIRS];

void findSteps(vec4 value, out vec4 stepX, out vec4 stepY) {
#ifdef SAMPLED
    // Across a tile, perspective bends a value too much for a difference. The value * w and w are linear on screen.
    float w = gl_FragCoord.w;
    vec4 projected = value * w;
    stepX = (dFdx(projected) - value * dFdx(w)) * (lodConstants.pixelSize.x / w);
    stepY = (dFdy(projected) - value * dFdy(w)) * (lodConstants.pixelSize.y / w);
#else
    stepX = dFdx(value);
    stepY = dFdy(value);
#endif
}

void findGradients() {
    for (int pair = 0; pair < UV_PAIRS; pair++) {
        findSteps(vertexUvSets[pair], alongX[pair], alongY[pair]);
    }
#if defined(BASE_COLOR_CUBE) && defined(AT_INFINITY)
    // The UV on the face that the sky shows here takes the place of the first set.
    vec4 x;
    vec4 y;
    findSteps(vec4(relativePosition, 0.0), x, y);
    mat2 steps = feedbackCubeSteps(relativePosition, x.xyz, y.xyz);
    alongX[0].xy = steps[0];
    alongY[0].xy = steps[1];
#endif
}

// The columns are the change in a map's UV along x and along y.
mat2 uvSteps(vec4 uWeights, vec4 vWeights, float uvPair) {
    vec4 x = alongX[pairIndex(uvPair)];
    vec4 y = alongY[pairIndex(uvPair)];
    return mat2(dot(uWeights, x), dot(vWeights, x), dot(uWeights, y), dot(vWeights, y));
}

mat2 stepsOf(int channel) {
    return uvSteps(
        lodConstants.channels[channel].uWeights,
        lodConstants.channels[channel].vWeights,
        lodConstants.channels[channel].uvPair);
}

float levelOf(int channel) {
    mat2 steps = stepsOf(channel);
    return feedbackLevel(steps[0], steps[1], lodConstants.channels[channel].source);
}
