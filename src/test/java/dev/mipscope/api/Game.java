package dev.mipscope.api;

import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A small host program on the public API. Its textures are 1024 x 1024 BC1, on points of the Z axis with a texel factor
 * of 2, and its view is at the origin: a texture at z needs 1024 / z texels.
 */
final class Game implements AutoCloseable {
    final List<String> lines = new ArrayList<>();
    final Mipscope mipscope;
    private final Path folder;

    Game(Path folder) {
        this.folder = folder;
        try {
            mipscope = Mipscope.builder()
                    .cacheFolder(folder.resolve("cache"))
                    .set("MaxAnisotropy", "1")
                    .output(lines::add)
                    .openSimulated();
        } catch (MipscopeException e) {
            throw new AssertionError(e);
        }
        mipscope.setView(viewFrom(0));
    }

    static View viewFrom(float z) {
        return new View(0, 0, z, 1024, (float) (Math.PI / 2));
    }

    static Bounds point(float z) {
        return new Bounds(0, 0, z, 0, 0, z);
    }

    static List<TextureUse> at(float z, StreamedTexture texture) {
        return List.of(new TextureUse(texture, "paint", "baseColor", List.of(new Patch(point(z), 2))));
    }

    TextureRequest request(String name) {
        Path file = TestImages.dds(folder.resolve(name + ".dds"), TextureFormat.BC1, 1024, 1024, new int[11]);
        return TextureRequest.ofFile(name, TextureKind.COLOR, file);
    }

    StreamedTexture load(TextureRequest request) {
        return mipscope.loadTextures(List.of(request)).get(0);
    }

    /** A texture on an object whose name is its own with {@code _wall} after it. */
    StreamedTexture placed(String name, float z) {
        StreamedTexture texture = load(request(name));
        mipscope.addObject(name + "_wall", at(z, texture));
        return texture;
    }

    void frames(int count) {
        for (int frame = 0; frame < count; frame++) {
            mipscope.update();
        }
    }

    StreamResult settle() {
        return mipscope.streamAll(Duration.ofMinutes(10));
    }

    /** Runs commands in one update, and returns what was printed, with each run of white space as one blank. */
    String type(String commands) {
        lines.clear();
        mipscope.execute(commands);
        mipscope.update();
        return String.join(" ", lines).replaceAll("\\s+", " ");
    }

    @Override
    public void close() {
        mipscope.close();
    }
}
