// The maps that give a surface its colour and its alpha. It needs read.glsl and varyings.glsl.
#if defined(BASE_COLOR_CUBE)
layout(binding = BASE_COLOR) uniform samplerCube baseColorMap;
#elif defined(BASE_COLOR_ARRAY)
layout(binding = BASE_COLOR) uniform sampler2DArray baseColorMap;
#else
layout(binding = BASE_COLOR) uniform sampler2D baseColorMap;
#endif
layout(binding = 9) uniform sampler2D opacityMap;

#ifdef BASE_COLOR_MAP
#if defined(BASE_COLOR_CUBE) && defined(AT_INFINITY)
// A cube map's axes are left-handed, so Z is turned round, or the sky would be mirrored.
vec3 baseColorCoords() {
    return relativePosition * vec3(1.0, 1.0, -1.0);
}
#elif defined(BASE_COLOR_CUBE)
// The direction of a point on a face, by OpenGL's table of faces.
vec3 baseColorCoords() {
    vec2 p = 2.0 * clamp(baseColorUv, 0.0, 1.0) - 1.0;
    int face = int(baseColorLayer + 0.5);
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2 ? vec3(side, -p.y, -side * p.x) : face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}
#elif defined(BASE_COLOR_ARRAY)
vec3 baseColorCoords() {
    return vec3(baseColorUv, baseColorLayer);
}
#else
vec2 baseColorCoords() {
    return baseColorUv;
}
#endif

// The columns are the change in the base colour's UV along x and along y.
mat2 baseColorSteps() {
#if defined(BASE_COLOR_CUBE) && defined(AT_INFINITY)
    return feedbackCubeSteps(relativePosition, dFdx(relativePosition), dFdy(relativePosition));
#else
    return mat2(dFdx(baseColorUv), dFdy(baseColorUv));
#endif
}
#endif

// The base colour before its maps.
vec4 baseFactor() {
#ifdef VERTEX_COLOR
    return material.baseColor * vertexColor;
#else
    return material.baseColor;
#endif
}

vec4 baseTexel() {
    vec4 texel = vec4(1.0);
#ifdef BASE_COLOR_MAP
    float bias = 0.0;
    if (material.maps[BASE_COLOR].minLod > 0.0) {
        bias = fadeBias(textureSize(baseColorMap, 0).xy, BASE_COLOR, baseColorSteps());
    }
    texel = toLinear(texture(baseColorMap, baseColorCoords(), bias), BASE_COLOR);
#endif
#ifdef OPACITY_MAP
    texel.a = read(opacityMap, OPACITY, opacityUv).r;
#endif
    return texel;
}

// The map that has the alpha: its number, its sampler, its coordinates, their derivatives, and the channel.
#if defined(OPACITY_MAP)
#define ALPHA_MAP OPACITY
#define ALPHA_IMAGE opacityMap
#define ALPHA_COORDS opacityUv
#define ALPHA_STEPS mat2(dFdx(opacityUv), dFdy(opacityUv))
#define ALPHA_CHANNEL r
#elif defined(BASE_COLOR_MAP)
#define ALPHA_MAP BASE_COLOR
#define ALPHA_IMAGE baseColorMap
#define ALPHA_COORDS baseColorCoords()
#define ALPHA_STEPS baseColorSteps()
#define ALPHA_CHANNEL a
#endif

#ifdef ALPHA_MAP
float alphaLevel(mat2 steps) {
    return residentLod(textureSize(ALPHA_IMAGE, 0).xy, ALPHA_MAP, steps);
}

float alphaAtLevel(float level) {
    return textureLod(ALPHA_IMAGE, ALPHA_COORDS, level).ALPHA_CHANNEL;
}

float alphaWithSteps(mat2 steps) {
#ifdef BASE_COLOR_CUBE
    return alphaAtLevel(alphaLevel(steps));
#else
    return textureGrad(ALPHA_IMAGE, ALPHA_COORDS, steps[0], steps[1]).ALPHA_CHANNEL;
#endif
}
#endif
