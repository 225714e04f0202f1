package dev.mipscope.scene.model;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.PatchBuilder;
import dev.mipscope.scene.motion.Motion;
import dev.mipscope.scene.motion.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * An imported file whose textures are loaded, but whose objects are not yet known to the streamer.
 *
 * @param placements the objects, of which there is at least one
 * @param requests what each of the textures was loaded from
 * @param patches the cache of the meshes' texel factors
 * @param camera the view that the file asks for, if any
 */
public record Model(
        List<Placement> placements,
        List<TextureRequest> requests,
        List<StreamedTexture> textures,
        Rig rig,
        PatchBuilder patches,
        Optional<CameraPose> camera,
        SceneExtras extras,
        ModelFiles files) {
    /**
     * One object of a model, with its name before the streamer makes that unique.
     *
     * @param world the matrix from the mesh's space to the model's, before any animation
     * @param motion null for a static object
     */
    public record Placement(
            String name,
            Mesh mesh,
            Material material,
            Matrix4fc world,
            @Nullable Motion motion) {}

    /** Returns a copy whose objects have these names, one for each placement. */
    public Model withObjectNames(List<String> names) {
        List<Placement> named = new ArrayList<>();
        for (Placement old : placements) {
            named.add(new Placement(names.get(named.size()), old.mesh(), old.material(), old.world(), old.motion()));
        }
        return new Model(named, requests, textures, rig, patches, camera, extras, files);
    }

    public Model withFiles(ModelFiles read) {
        return new Model(placements, requests, textures, rig, patches, camera, extras, read);
    }

    public void closeTextures() {
        textures.forEach(StreamedTexture::close);
    }
}
