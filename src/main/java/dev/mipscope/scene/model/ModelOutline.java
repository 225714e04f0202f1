package dev.mipscope.scene.model;

import dev.mipscope.api.TextureRequest;
import java.nio.file.Path;
import java.util.List;

/**
 * The textures and object names that a file would add, in order. They are found without decoding its geometry.
 *
 * @param files the model's file, any buffer files that had to be read, and all the image files that it names
 */
public record ModelOutline(List<TextureRequest> textures, List<String> objectNames, List<Path> files) {}
