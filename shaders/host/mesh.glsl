// The constants of one draw of a host's mesh. HostMeshDraws and BoundSlots write the block.
layout(std140, binding = 0) uniform MeshDraw {
    mat4 clipFromMesh;
    // The size of one pixel of the picture, in fragments of this target. It is 1 in an exact count.
    vec2 pixelSize;
    // The draw's number, from 1.
    float number;
    // 1 if an earlier layer of blended surfaces has been drawn, and 0 for the first.
    float followsLayer;
    // For each map, the weights of the two UV sets in its u and in its v, and the `source` of feedbackLevel.
    vec4 uWeights[6];
    vec4 vWeights[6];
    vec4 sources[6];
    // The rest is about the first map, whose alpha is tested or blended.
    vec2 alphaOffset;
    float alphaCutoff;
    // The opacity is negative unless the draw is blended.
    float opacity;
    // The resident level with the fewest texels, or -1 if there is no map.
    float lastLevel;
} draw;
