// The outputs of mesh.vert. The including file defines VARYING as in or out.
#ifdef BASE_COLOR_MAP
layout(location = 0) VARYING vec2 baseColorUv;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
layout(location = 1) VARYING vec2 metallicRoughnessUv;
#endif
#ifdef NORMAL_MAP
layout(location = 2) VARYING vec2 normalUv;
layout(location = 5) VARYING vec4 vertexTangent;
#endif
#ifdef OCCLUSION_MAP
layout(location = 3) VARYING vec2 occlusionUv;
#endif
#ifdef EMISSIVE_MAP
layout(location = 4) VARYING vec2 emissiveUv;
#endif
#ifdef LIGHTMAP
layout(location = 9) VARYING vec2 lightmapUv;
#endif
#ifdef LIT
layout(location = 6) VARYING vec3 vertexNormal;
#endif
layout(location = 7) VARYING vec3 relativePosition;
#ifdef VERTEX_COLOR
layout(location = 8) VARYING vec4 vertexColor;
#endif
#ifdef MEASURING
layout(location = 10) VARYING vec4 vertexUvSets;
layout(location = 11) flat VARYING uint drawNumber;
#endif
