package dev.mipscope.scene.model;

import dev.mipscope.api.TextureRequest;
import java.nio.file.Path;
import java.util.List;

/**
 * The textures and the names of the objects that a file would add, in their order, found without its geometry.
 *
 * @param files the model's file and all the image files that it names
 */
public record Outline(List<TextureRequest> textures, List<String> objectNames, List<Path> files) {}
