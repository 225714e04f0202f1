package dev.mipscope.app.viewer;

import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.Picker;
import dev.mipscope.scene.Projection;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Optional;

/**
 * Answers the commands' questions about the viewer's scene: what the id of a level or a spawned object stands for, and
 * what is at a pixel.
 */
public final class SceneQueries implements SceneIds, Picking {
    private final Engine engine;
    private final World scene;
    private final Screen screen;
    private final Camera camera;
    private final SurfacePick pick;

    SceneQueries(Engine engine, World scene, Screen screen, Camera camera, SurfacePick pick) {
        this.engine = engine;
        this.scene = scene;
        this.screen = screen;
        this.camera = camera;
        this.pick = pick;
    }

    @Override
    public List<String> ids() {
        return scene.ids();
    }

    @Override
    public List<String> texturesOf(String id) throws CommandException {
        return contents(id).textures().stream().map(StreamedTexture::name).toList();
    }

    @Override
    public List<String> objectsOf(String id) throws CommandException {
        return contents(id).objects().stream().map(StreamedObject::name).toList();
    }

    @Override
    public List<String> failedLevels() {
        return scene.levels().stream()
                .filter(level -> level.state() == Level.State.FAILED)
                .map(Level::id)
                .toList();
    }

    @Override
    public List<Surface> surfacesAt(Optional<Pixel> pixel) throws CommandException {
        int width = screen.width();
        int height = screen.height();
        if (pixel.filter(at -> at.x() >= width || at.y() >= height).isPresent()) {
            throw new CommandException("The picture is " + width + "x" + height + ", so X must be below " + width
                    + " and Y below " + height + ".");
        }
        double x = pixel.map(at -> at.x() + 0.5).orElse(width / 2.0);
        double y = pixel.map(at -> at.y() + 0.5).orElse(height / 2.0);
        List<SceneObject> objects = pixel.isEmpty() && hasPick() ? pick.objects() : objectsOf(hitsAt(x, y));
        return objects.stream()
                .map(object -> new Surface(object.name(), object.textureNames()))
                .distinct()
                .toList();
    }

    @Override
    public boolean hasPick() {
        return !pick.objects().isEmpty();
    }

    /** Picks the surface at a pixel, or nothing if there is none. */
    public void pickAt(int x, int y) {
        List<Picker.Hit> hits = hitsAt(x + 0.5, y + 0.5);
        double distance = hits.isEmpty() ? 1 : hits.get(0).distance();
        Projection projection = new Projection(camera, screen.width(), screen.height());
        pick.set(objectsOf(hits), projection.pointAt(x + 0.5, y + 0.5, distance));
    }

    /** Returns the alpha of textures as the picture shows it, for picking. */
    public Picker.Alphas alphas() {
        return new ResidentAlpha(engine);
    }

    public NameLookup names() {
        return new NameLookup(engine.streamer().inventory(), () -> this);
    }

    private static List<SceneObject> objectsOf(List<Picker.Hit> hits) {
        return hits.stream().map(Picker.Hit::object).toList();
    }

    private List<Picker.Hit> hitsAt(double x, double y) {
        return Picker.pick(scene, camera, x, y, screen.width(), screen.height(), alphas());
    }

    private World.Contents contents(String id) throws CommandException {
        return scene.hasId(id)
                ? SceneAction.inCommand(() -> scene.contents(id))
                : new World.Contents(List.of(), List.of());
    }
}
