package dev.mipscope.runtime;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.config.Config;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.runtime.TextureCatalog.Entry;
import dev.mipscope.runtime.load.CookingQueue;
import dev.mipscope.runtime.load.OpenedImage;
import dev.mipscope.runtime.load.TextureLoader;
import dev.mipscope.texture.cook.CookProgress;
import dev.mipscope.texture.pack.PackWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Loads textures into the {@link TextureCatalog}, now or in the background, and cooks them again when their Compression
 * changes. Owned by the frame thread, except where a method says otherwise.
 */
final class TextureLoading implements AutoCloseable {
    private final TextureCatalog catalog;
    private final TextureLoader loader;
    private final Supplier<Config> config;
    private final Output output;
    private final CookingQueue batches = new CookingQueue();
    private CookedImages offered = CookedImages.NONE;

    /** The {@code config} supplier must be safe to call from any thread. */
    TextureLoading(TextureCatalog catalog, TextureLoader loader, Supplier<Config> config, Output output) {
        this.catalog = catalog;
        this.loader = loader;
        this.config = config;
        this.output = output;
    }

    List<StreamedTexture> load(List<TextureRequest> requests) {
        List<OpenedImage> images =
                offered.matching(requests).orElseGet(() -> loader.open(requests, config.get(), this::showProgress));
        List<StreamedTexture> textures = catalog.addAll(images);
        // A texture whose name was taken has only now got its suffix, and the new name may have another Compression.
        recookStale();
        return textures;
    }

    /** Starts cooking a batch, whose future a later {@link #update} completes. Any thread may call this. */
    CompletableFuture<List<StreamedTexture>> loadInBackground(List<TextureRequest> requests) {
        List<TextureRequest> batch = List.copyOf(requests);
        Config settings = config.get();
        return batches.submit(() -> loader.open(batch, settings, (done, total) -> {}), catalog::addAll);
    }

    /** Cooks images without making textures of them. Any thread may call this. */
    CookedImages cook(List<TextureRequest> requests, CookProgress progress) {
        return new CookedImages(loader.open(requests, config.get(), progress));
    }

    /** Makes {@link #load} take these images for their requests, in place of those that were offered before. */
    void offer(CookedImages cooked) {
        offered = cooked;
    }

    /**
     * Makes textures of the batches that have finished cooking, and returns whether more are coming.
     *
     * @param waits whether to wait for all, as a repeatable run does so that they land on a fixed frame
     */
    boolean update(boolean waits) {
        if (batches.isEmpty()) {
            recookStaleInBackground();
        }
        batches.handOver(waits);
        return !batches.isEmpty();
    }

    /** Blocks until a change of Compression has been applied, so that the commands after a Set see it. */
    void recookStale() {
        List<Entry> stale = catalog.takeStale();
        if (!stale.isEmpty()) {
            reformat(stale, openAgain(stale));
        }
    }

    private void recookStaleInBackground() {
        List<Entry> stale = catalog.takeStale();
        if (stale.isEmpty()) {
            return;
        }
        List<TextureRequest> requests = requestsOf(stale);
        List<String> names = namesOf(stale);
        Config settings = config.get();
        CompletableFuture<List<StreamedTexture>> unused =
                batches.submit(() -> loader.open(requests, names, settings, (done, total) -> {}), images -> {
                    reformat(stale, images);
                    return List.of();
                });
    }

    /** Blocks while it opens the images of loaded textures again, and returns them in the same order. */
    List<OpenedImage> openAgain(List<Entry> entries) {
        return loader.open(requestsOf(entries), namesOf(entries), config.get(), this::showProgress);
    }

    private void reformat(List<Entry> stale, List<OpenedImage> recooked) {
        for (int i = 0; i < stale.size(); i++) {
            Entry entry = stale.get(i);
            OpenedImage image = recooked.get(i);
            boolean isStillLoaded = catalog.entryOf(entry.texture).isPresent();
            if (isStillLoaded && entry.image.readFailure().isEmpty()) {
                image.readFailure()
                        .ifPresentOrElse(
                                failure -> output.warning(
                                        failure + " Texture " + entry.texture.name() + " keeps its format."),
                                () -> catalog.reformat(entry, image));
            }
        }
    }

    void writePack(Path folder) throws IOException {
        recookStale();
        PackWriter.Written written = PackWriter.write(catalog.packItems(), folder);
        output.info("Packed " + Formats.count(written.fileCount(), "texture") + " ("
                + Formats.megabytes(written.sizeBytes()) + ") into " + folder + ".");
    }

    @Override
    public void close() {
        batches.close();
    }

    private void showProgress(int done, int total) {
        output.progress("Cooking textures", done, total);
    }

    private static List<TextureRequest> requestsOf(List<Entry> entries) {
        return entries.stream().map(Entry::request).toList();
    }

    private static List<String> namesOf(List<Entry> entries) {
        return entries.stream().map(entry -> entry.texture.name()).toList();
    }
}
