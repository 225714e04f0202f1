// The per-pass constants, which FrameConstants writes. Positions are relative to the eye, along the world's axes,
// which keeps them precise far from the origin.
layout(std140, binding = 0) uniform Frame {
    mat4 clipFromRelative;
    // The matrices of the near, far and moving shadow maps.
    mat4 shadowFromRelative[3];
    mat3 rayFromClip;
    vec3 eye;
    vec3 toSun;
    vec3 shadowTexelSizes;
    // One over the distance up to which the near map is sampled; 0 if it covers the whole scene.
    float perNearShadowReach;
    vec3 fogColor;
    float fogDensity;
} frame;
