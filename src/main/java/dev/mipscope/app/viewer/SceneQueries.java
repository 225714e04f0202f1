package dev.mipscope.app.viewer;

import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.Picker;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.streaming.TextureInventory;
import java.util.List;
import java.util.Optional;

/** Answers the commands' questions about the viewer's scene: what an id stands for, and what is at a pixel. */
final class SceneQueries implements SceneIds, Picking {
    private final TextureInventory inventory;
    private final World scene;
    private final Screen screen;
    private final Camera camera;

    SceneQueries(TextureInventory inventory, World scene, Screen screen, Camera camera) {
        this.inventory = inventory;
        this.scene = scene;
        this.screen = screen;
        this.camera = camera;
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
        Picker.Alphas alphas = new ResidentAlpha(inventory.textures());
        return Picker.pick(scene, camera, x, y, width, height, alphas).stream()
                .map(hit -> new Surface(hit.object().name(), Viewer.textureNames(hit.object())))
                .distinct()
                .toList();
    }

    private World.Contents contents(String id) throws CommandException {
        return scene.hasId(id) ? Viewer.refusing(() -> scene.contents(id)) : new World.Contents(List.of(), List.of());
    }
}
