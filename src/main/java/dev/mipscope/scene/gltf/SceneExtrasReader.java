package dev.mipscope.scene.gltf;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.gltf.data.Uris;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.SceneExtras;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3f;

/** Reads {@code extras.mipscope} of the shown scene. */
final class SceneExtrasReader {
    private static final double MAX_LENGTH = 1e9;
    private static final double MIN_FOG_DISTANCE = 0.001;
    private static final double MAX_BRIGHTNESS = 1000;

    private SceneExtrasReader() {}

    static SceneExtras read(GltfDocument document) {
        if (SchemaFields.list(document.gltf.getScenes()).isEmpty()) {
            return SceneExtras.NONE;
        }
        int index = document.gltf.getScene() == null ? 0 : document.gltf.getScene();
        var scene = SchemaFields.element(document.gltf.getScenes(), index, "scene");
        Extras extras = Extras.of(document, scene, "scenes", index, "fog", "interior", "levels", "tour", "shortTour");
        return new SceneExtras(
                extras.object("fog", "color", "distance").map(SceneExtrasReader::fog),
                extras.object("interior", "within", "opening").map(SceneExtrasReader::interior),
                levels(document, extras),
                extras.texts("tour"),
                extras.texts("shortTour"));
    }

    private static Fog fog(Extras fog) {
        if (!fog.has("distance")) {
            throw fog.fault("distance", "is missing");
        }
        return new Fog(fog.vector("color", 0, MAX_BRIGHTNESS), fog.number("distance", 1, MIN_FOG_DISTANCE, MAX_LENGTH));
    }

    private static Interior.Shape interior(Extras interior) {
        return new Interior.Shape(requiredBox(interior, "within"), requiredBox(interior, "opening"));
    }

    private static Bounds requiredBox(Extras owner, String name) {
        return box(owner.object(name, "min", "max").orElseThrow(() -> owner.fault(name, "is missing")));
    }

    private static List<SceneExtras.SubLevel> levels(GltfDocument document, Extras extras) {
        Set<String> ids = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        ids.add(SceneExtras.MAIN_LEVEL);
        List<SceneExtras.SubLevel> levels = new ArrayList<>();
        for (Extras level : extras.objects("levels", "id", "uri", "loadWithin")) {
            String id = level.text("id");
            if (!ids.add(id)) {
                throw level.fault("id", "is " + id + ", which another level has");
            }
            levels.add(new SceneExtras.SubLevel(
                    id,
                    file(document, level),
                    level.object("loadWithin", "min", "max").map(SceneExtrasReader::box)));
        }
        return levels;
    }

    private static Path file(GltfDocument document, Extras level) {
        String uri = level.text("uri");
        if (Uris.isData(uri)) {
            throw level.fault("uri", "is a data URI, and a level must be a file");
        }
        if (Uris.isRemote(uri)) {
            throw level.fault("uri", "is " + uri + ", and Mipscope reads only local files");
        }
        return Uris.file(document.file, uri);
    }

    private static Bounds box(Extras box) {
        Vector3f min = box.vector("min", -MAX_LENGTH, MAX_LENGTH);
        Vector3f max = box.vector("max", -MAX_LENGTH, MAX_LENGTH);
        if (min.x > max.x || min.y > max.y || min.z > max.z) {
            throw box.fault("min", "must not be above max on any axis");
        }
        return Boxes.of(min, max);
    }
}
