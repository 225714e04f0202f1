// Transforms a mesh for the scene, depth and shadow passes. The defines are the names in ShaderFeature.
#include "viewer/frame.glsl"
#include "viewer/material.glsl"
#include "viewer/vectors.glsl"
#define VARYING out
#include "viewer/varyings.glsl"

// An object's transform, which ObjectTransform writes.
struct Object {
    mat3 worldFromMesh;
    mat3 worldFromMeshNormal;
    vec3 origin;
    float handedness;
    float drawNumber;
};

// There is one element per draw of a batch. The length must match DrawBatch.
layout(std140, binding = 2) uniform Objects {
    Object objects[128];
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvSets;
layout(location = 4) in vec4 color;
#ifdef MORE_UV_SETS
layout(location = 5) in vec4 secondUvPair;
layout(location = 6) in vec4 thirdUvPair;
#endif

// The scene pass must find exactly the depth that the depth pass left.
invariant gl_Position;

vec4 uvPair(int index) {
#ifdef MORE_UV_SETS
    return index == 0 ? uvSets : index == 1 ? secondUvPair : thirdUvPair;
#else
    return uvSets;
#endif
}

vec2 uvOf(int map) {
    vec4 pair = uvPair(pairIndex(material.maps[map].uvPair));
    return vec2(dot(material.maps[map].uWeights, pair), dot(material.maps[map].vWeights, pair))
        + material.maps[map].offset;
}

void main() {
    Object object = objects[gl_DrawID];
#ifdef AT_INFINITY
    // With w = 0 the vertex is a direction, and lands at the farthest depth.
    vec3 relative = object.worldFromMesh * position + object.origin;
    gl_Position = frame.clipFromRelative * vec4(relative, 0.0);
#else
    vec3 relative = object.worldFromMesh * position + (object.origin - frame.eye);
    gl_Position = frame.clipFromRelative * vec4(relative, 1.0);
#endif
#ifdef DECAL
    // This depth bias is proportional to distance, as depth error is, and moves nothing on screen.
    gl_Position.z *= 1.0 + 1.0 / 1024.0;
#endif
    gl_PointSize = 3.0;
    relativePosition = relative;
#ifdef MEASURING
    for (int pair = 0; pair < UV_PAIRS; pair++) {
        vertexUvSets[pair] = uvPair(pair);
    }
    drawNumber = uint(object.drawNumber);
#endif
#ifdef LIT
    vertexNormal = unit(object.worldFromMeshNormal * normal);
#endif
#ifdef VERTEX_COLOR
    vertexColor = color;
#endif
#ifdef BASE_COLOR_MAP
    baseColorUv = uvOf(BASE_COLOR);
#if defined(BASE_COLOR_CUBE) || defined(BASE_COLOR_ARRAY)
    baseColorLayer = uvSets.z * material.layerWeight;
#endif
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    metallicRoughnessUv = uvOf(METALLIC_ROUGHNESS);
#endif
#ifdef NORMAL_MAP
    normalUv = uvOf(NORMAL);
    vertexTangent = vec4(unit(object.worldFromMesh * tangent.xyz), tangent.w * object.handedness);
#endif
#ifdef OCCLUSION_MAP
    occlusionUv = uvOf(OCCLUSION);
#endif
#ifdef EMISSIVE_MAP
    emissiveUv = uvOf(EMISSIVE);
#endif
#ifdef LIGHTMAP
    lightmapUv = uvOf(BAKED_LIGHT);
#endif
#ifdef OPACITY_MAP
    opacityUv = uvOf(OPACITY);
#endif
}
