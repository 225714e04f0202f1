package dev.mipscope.scene.model;

import dev.mipscope.api.TextureRequest;
import java.util.List;

/** The textures and the names of the objects that a file would add, in their order, found without its geometry. */
public record Outline(List<TextureRequest> textures, List<String> objectNames) {}
