// What every fragment shader for mesh.vert starts with: the material, the varyings, and reading colour and alpha.
#include "viewer/material.glsl"
#include "viewer/read.glsl"
#define VARYING in
#include "viewer/varyings.glsl"
#include "viewer/base_color.glsl"
#include "viewer/mask.glsl"
