package dev.mipscope.jme;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.asset.StreamAssetInfo;
import com.jme3.asset.TextureKey;
import com.jme3.texture.Image;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An image file that the engine has asked for, which all the images made from it share. Any thread may use it. */
final class ImageAsset {
    final Thread loadingThread = Thread.currentThread();

    private final TextureKey key;
    private final AssetManager manager;
    private final String name;
    private final TextureRequest.StreamSource source;
    private final boolean fileHasMipmaps;
    private @Nullable Image decoded;
    private volatile int edits;
    private volatile boolean unreadable;

    /** {@code name} is what Mipscope's commands and packs know the texture by. */
    ImageAsset(
            TextureKey key,
            AssetManager manager,
            String name,
            TextureRequest.StreamSource source,
            boolean fileHasMipmaps) {
        // The engine's cache keeps a texture for as long as its key is held, so this must not be that key.
        this.key = new TextureKey(key.getName(), key.isFlipY());
        this.manager = manager;
        this.name = name;
        this.source = source;
        this.fileHasMipmaps = fileHasMipmaps;
    }

    /** Returns a file's name without its folder and its extension. */
    static String nameOf(AssetKey<?> key) {
        String file = key.getName().substring(key.getName().lastIndexOf('/') + 1);
        return file.substring(0, Math.max(0, file.lastIndexOf('.')));
    }

    TextureRequest request(TextureKind kind) {
        TextureRequest request = TextureRequest.ofStream(name, kind, source, Path.of(key.getName()));
        return key.isFlipY() ? request.flipped() : request;
    }

    /** Returns the image as the engine's own loader gives it, which the first call decodes. */
    synchronized Image decoded() {
        if (decoded == null) {
            try (InputStream in = source.open()) {
                decoded = (Image) ImageLoading.engineLoader(key).load(new StreamAssetInfo(manager, key, in));
            } catch (IOException e) {
                throw new AssetLoadException("An exception has occurred while loading asset: " + key, e);
            }
        }
        return decoded;
    }

    synchronized boolean hasMipmaps() {
        return decoded == null ? fileHasMipmaps : decoded.hasMipmaps();
    }

    /** Notes that the game has changed the decoded texels, which then differ from the file's. */
    synchronized void edited() {
        edits++;
    }

    int edits() {
        return edits;
    }

    /** Leaves an image that Mipscope cannot read to the engine, and returns false if that cannot read it either. */
    boolean leaveToEngine() {
        try {
            unreadable = decoded() != null;
        } catch (RuntimeException e) {
            // Mipscope has warned of the image, and its placeholder is better than an exception in mid-frame.
            return false;
        }
        return unreadable;
    }

    boolean canStream() {
        return edits == 0 && !unreadable;
    }

    @Override
    public String toString() {
        return key.getName();
    }
}
