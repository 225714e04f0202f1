package dev.mipscope.runtime;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureShape;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.runtime.TextureCatalog.Entry;
import dev.mipscope.runtime.load.OpenedImage;
import dev.mipscope.runtime.load.TextureLoader;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.cook.CookProgress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Opens the images of loaded textures again when their files change, and lets the viewer cook a scene's images while
 * frames go on. Only {@link #cook} may be called away from the frame thread.
 */
public final class LoadedImages {
    /** A temporary state, set up on the frame thread, that lasts until this is closed. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    private final TextureCatalog catalog;
    private final TextureLoading textures;
    private final TextureLoader loader;
    private final Streamer streamer;
    private final Output output;

    LoadedImages(
            TextureCatalog catalog, TextureLoading textures, TextureLoader loader, Streamer streamer, Output output) {
        this.catalog = catalog;
        this.textures = textures;
        this.loader = loader;
        this.streamer = streamer;
        this.output = output;
    }

    /** Keeps sRGB colour in BC4 and BC5 as it is, for a renderer whose shaders decode it themselves. */
    public void leaveSrgbToShaders() {
        loader.leaveSrgbToShaders();
    }

    /** Returns how many images had to be decoded because the cache lacked them. */
    public int cookedCount() {
        return catalog.cookedCount();
    }

    /** Returns whether a cooked image could not be written to the cache. */
    public boolean cacheFailed() {
        return loader.cacheFailed();
    }

    /** Cooks images, and blocks until all are done. */
    public CookedImages cook(List<TextureRequest> requests, CookProgress progress) {
        return textures.cook(requests, progress);
    }

    /**
     * Makes texture loads use these images and read no file, until the scope is closed. It applies only to a load whose
     * request objects were all passed to {@link #cook}; equal copies do not count.
     */
    public Scope offer(CookedImages cooked) {
        textures.offer(cooked);
        return () -> textures.offer(CookedImages.NONE);
    }

    /**
     * Keeps loaded, until the scope is closed, each texture that was made from one of these images. A scene that is
     * replaced by its next version thus keeps the mips of the images that have not changed.
     */
    public Scope keepShared(CookedImages cooked) {
        List<StreamedTexture> held = cooked.all().stream()
                .filter(catalog::hasTextureFor)
                .map(catalog::add)
                .toList();
        return () -> held.forEach(StreamedTexture::close);
    }

    /**
     * Returns the error of the first of these images that could not be read although its texture loaded well earlier,
     * as happens after a bad save.
     */
    public Optional<String> firstSpoiled(CookedImages cooked) {
        return cooked.all().stream()
                .filter(image -> image.readFailure().isPresent() && isLoadedSoundly(image.request()))
                .findFirst()
                .flatMap(OpenedImage::readFailure);
    }

    /**
     * Returns the requests of the loaded textures whose image is a whole file, and whose path passes {@code isSaved}.
     */
    public List<TextureRequest> requestsOf(Predicate<Path> isSaved) {
        return catalog.entries().stream()
                .map(Entry::request)
                .filter(request -> request.source().isEmpty()
                        && TextureLoader.imageOf(request) instanceof ImageSource.File
                        && isSaved.test(request.file()))
                .toList();
    }

    /**
     * Gives loaded textures the images that were cooked again from their requests, and returns the names of the
     * textures that changed. A texture stays as it is if its image is the same, and with a warning if the image could
     * not be read or has another shape.
     */
    public List<String> replace(CookedImages cooked) {
        List<String> names = replaceChanged(cooked);
        if (!names.isEmpty()) {
            streamer.loadTails();
        }
        return names;
    }

    /** Blocks while it opens afresh the images whose files have changed or failed, as ReloadConfig does. */
    void reopenChanged() {
        List<Entry> changed =
                catalog.entries().stream().filter(LoadedImages::needsReopening).toList();
        if (changed.isEmpty()) {
            return;
        }
        List<String> names = replaceChanged(new CookedImages(textures.openAgain(changed)));
        if (!names.isEmpty()) {
            output.info("Opened " + Formats.count(names.size(), "texture") + " afresh.");
            streamer.loadTails();
        }
    }

    private static boolean needsReopening(Entry entry) {
        TextureRequest request = entry.request();
        boolean isInMemory = request.source().isPresent() || request.bytes().isPresent();
        return !isInMemory
                && (entry.texture.hasReadError() || !entry.image.key().isCurrent(request));
    }

    private List<String> replaceChanged(CookedImages cooked) {
        List<String> names = new ArrayList<>();
        for (Entry entry : catalog.entries()) {
            OpenedImage image = cooked.of(entry.request()).orElse(null);
            if (image == null) {
                continue;
            }
            String name = entry.texture.name();
            Optional<String> failure = image.readFailure();
            TextureShape newShape = image.spec().source().chain().layers().shape();
            if (failure.isPresent()) {
                output.warning(failure.get() + " Texture " + name + " stays as it is.");
            } else if (newShape != entry.texture.chain().layers().shape()) {
                // The shaders that sample the texture were made for its old shape.
                output.warning("Texture " + name + " stays as it is: its file has changed between a plain image, a cube"
                        + " map and an array. Load it afresh, as Open does.");
            } else if (entry.texture.hasReadError() || !image.key().equals(entry.image.key())) {
                catalog.replace(entry, image);
                names.add(name);
            }
        }
        return names;
    }

    /** Returns the image that a texture was cooked from, which must not be a host's own {@code MipSource}. */
    public ImageSource sourceOf(ManagedTexture texture) {
        return TextureLoader.imageOf(catalog.entryOf(texture).orElseThrow().request());
    }

    private boolean isLoadedSoundly(TextureRequest request) {
        return catalog.entries().stream()
                .anyMatch(loaded -> loaded.request().name().equals(request.name())
                        && loaded.request().file().equals(request.file())
                        && loaded.image.readFailure().isEmpty());
    }
}
