package dev.mipscope.scene;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.mesh.Patches;
import dev.mipscope.scene.motion.Motion;
import dev.mipscope.scene.motion.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * What an importer makes of a file: its textures are loaded, and its objects are not yet known to the streamer.
 *
 * @param placements at least one
 * @param requests what each of the textures was loaded from
 * @param patches which remembers the texel factors of the meshes
 * @param camera the view that the file asks for, if any
 */
public record Model(
        List<Placement> placements,
        List<TextureRequest> requests,
        List<StreamedTexture> textures,
        Rig rig,
        Patches patches,
        Optional<CameraPose> camera,
        SceneExtras extras) {
    /**
     * An object to be, under the name that it asks for.
     *
     * @param world from the mesh's space to the model's, before any animation
     * @param motion null for what stands still
     */
    public record Placement(
            String name,
            Mesh mesh,
            Material material,
            Matrix4fc world,
            @Nullable Motion motion) {}

    /** Takes one name for each placement. */
    public Model withObjectNames(List<String> names) {
        List<Placement> named = new ArrayList<>();
        for (Placement old : placements) {
            named.add(new Placement(names.get(named.size()), old.mesh(), old.material(), old.world(), old.motion()));
        }
        return new Model(named, requests, textures, rig, patches, camera, extras);
    }

    public void closeTextures() {
        textures.forEach(StreamedTexture::close);
    }
}
