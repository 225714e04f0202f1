// Normalises a vector but leaves zero as zero. Models have zero normals and tangents, and a NaN shows as a black pixel.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}
