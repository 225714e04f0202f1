package dev.mipscope.scene.spawn;

import dev.mipscope.scene.model.PlacedModel;
import java.nio.file.Path;
import org.joml.Vector3fc;

/**
 * A file that has been spawned.
 *
 * @param position where it was asked to be; a decal lies on the surface nearest to this
 * @param size multiplies a model's size, and is the longer side of an image
 */
public record Spawned(String id, Path file, SpawnKind kind, Vector3fc position, float size, PlacedModel content) {}
