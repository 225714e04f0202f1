// Samples a map. A mip fade clamps the LOD with a bias, since an explicit LOD would turn anisotropy off.
vec4 read(sampler2D image, int map, vec2 uv) {
    float minLod = material.maps[map].minLod;
    float bias = 0.0;
    if (minLod > 0.0) {
        bias = clamp(minLod - textureQueryLod(image, uv).y, 0.0, 32.0);
    }
    return texture(image, uv, bias);
}
