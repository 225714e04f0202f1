package dev.mipscope.runtime;

import dev.mipscope.api.Compression;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Config;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.console.output.Output;
import dev.mipscope.runtime.load.ImageKey;
import dev.mipscope.runtime.load.OpenedImage;
import dev.mipscope.runtime.load.TextureLoader;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.TextureInventory;
import dev.mipscope.texture.pack.PackKey;
import dev.mipscope.texture.pack.PackWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The loaded textures, each with the image that it was made from. Requests for the same image share a texture, which lasts
 * until its last handle is closed. Owned by the frame thread.
 */
final class TextureCatalog {
    /** One loaded texture. */
    static final class Entry {
        final ManagedTexture texture;
        OpenedImage image;

        /** The Compression that the image was last cooked with, or is being cooked with, or failed to be cooked with. */
        private Compression compression;

        private int handleCount;

        /**
         * The number of open handles for each key under which a pack would store this texture. Requests that share a
         * texture may have different keys.
         */
        private final Map<PackKey, Integer> packKeys = new HashMap<>(2);

        private Entry(ManagedTexture texture, OpenedImage image) {
            this.texture = texture;
            this.image = image;
            this.compression = image.compression();
        }

        TextureRequest request() {
            return image.request();
        }

        private Compression compressionUnder(Config config) {
            return TextureLoader.compressionOf(request(), texture.name(), config);
        }

        private boolean isStaleUnder(Config config) {
            return request().source().isEmpty() && compression != compressionUnder(config);
        }
    }

    private final Engine engine;
    private final TextureInventory inventory;
    private final Supplier<Config> config;
    private final Output output;
    private final Map<ManagedTexture, Entry> entries = new LinkedHashMap<>();
    private final Map<ImageKey, Entry> byImage = new HashMap<>();
    private final Set<String> givenWarnings = new HashSet<>();

    /** The settings that every entry's Compression is known to agree with, or null if all must be checked. */
    private @Nullable Config checkedConfig;

    private int cookedCount;

    TextureCatalog(Engine engine, Supplier<Config> config, Output output) {
        this.engine = engine;
        this.inventory = engine.streamer().inventory();
        this.config = config;
        this.output = output;
    }

    /** Returns the entries in the order in which they were loaded. */
    Collection<Entry> entries() {
        return entries.values();
    }

    Optional<Entry> entryOf(ManagedTexture texture) {
        return Optional.ofNullable(entries.get(texture));
    }

    /** Returns whether {@link #add} would give a handle to a texture that is already loaded. */
    boolean hasTextureFor(OpenedImage image) {
        return byImage.containsKey(image.key());
    }

    /** Returns how many images had to be decoded because the cache lacked them. */
    int cookedCount() {
        return cookedCount;
    }

    /** Returns a new handle for each image. Throws, having added nothing, if a required image could not be read. */
    List<StreamedTexture> addAll(List<OpenedImage> images) {
        for (OpenedImage image : images) {
            Optional<String> failure = image.readFailure();
            if (image.request().isRequired() && failure.isPresent()) {
                throw new UncheckedIOException(failure.get(), new IOException(failure.get()));
            }
        }
        return images.stream().map(this::add).toList();
    }

    /** Returns a new handle to the image's texture, which is made if there is none yet. */
    StreamedTexture add(OpenedImage image) {
        report(image);
        Entry entry = byImage.computeIfAbsent(image.key(), key -> {
            // The owner decides which suffix a clashing name gets. It leaves out the file's version and the image's
            // offset, so that the textures of a file which was saved since keep their names.
            Object owner = List.of(key.file().toString(), image.spec().look());
            return new Entry(inventory.addTexture(image.spec(), owner), image);
        });
        entries.put(entry.texture, entry);
        entry.handleCount++;
        Optional<PackKey> packKey = TextureLoader.packKeyOf(image);
        packKey.ifPresent(key -> entry.packKeys.merge(key, 1, Integer::sum));
        checkLaterIfStale(entry);
        return new StreamedTextureHandle(
                engine, entry.texture, image.request().sampler(), () -> release(entry, packKey));
    }

    /** Releases one handle, and the texture with the last. Throws, and changes nothing, if an object still uses it. */
    private void release(Entry entry, Optional<PackKey> packKey) {
        if (entry.handleCount == 1) {
            inventory.removeTexture(entry.texture);
            entries.remove(entry.texture);
            byImage.remove(entry.image.key(), entry);
        }
        entry.handleCount--;
        packKey.ifPresent(key -> entry.packKeys.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1));
    }

    /** Gives a texture the same picture in another format. */
    void reformat(Entry entry, OpenedImage image) {
        setImage(entry, image);
        inventory.reformat(entry.texture, image.spec().source());
    }

    /** Starts a texture afresh from another picture. */
    void replace(Entry entry, OpenedImage image) {
        setImage(entry, image);
        inventory.replaceSource(entry.texture, image.spec().source());
    }

    private void setImage(Entry entry, OpenedImage image) {
        report(image);
        byImage.remove(entry.image.key(), entry);
        byImage.putIfAbsent(image.key(), entry);
        entry.image = image;
        entry.compression = image.compression();
        checkLaterIfStale(entry);
    }

    /** Returns the textures whose Compression has changed since the last call. The caller must cook them again. */
    List<Entry> takeStale() {
        Config now = config.get();
        if (now.equals(checkedConfig)) {
            return List.of();
        }
        List<Entry> stale =
                affectedBy(now).filter(entry -> entry.isStaleUnder(now)).toList();
        stale.forEach(entry -> entry.compression = entry.compressionUnder(now));
        checkedConfig = now;
        return stale;
    }

    /**
     * Returns the textures whose Compression may differ from that under {@link #checkedConfig}. If SetTexture made the
     * only changes, these are just the textures that it named, which is quick in a large scene. Otherwise they are all
     * the textures.
     */
    private Stream<Entry> affectedBy(Config now) {
        Optional<Set<String>> names = Optional.ofNullable(checkedConfig)
                .flatMap(earlier -> now.namesRetypedSince(earlier, SettingScope.TEXTURE));
        return names.isEmpty()
                ? entries.values().stream()
                : inventory.textures().allNamed(names.get()).stream().flatMap(texture -> entryOf(texture).stream());
    }

    private void checkLaterIfStale(Entry entry) {
        if (checkedConfig != null && entry.isStaleUnder(checkedConfig)) {
            checkedConfig = null;
        }
    }

    /** Returns the loaded textures as the items of a pack. Throws if the image of any could not be read. */
    List<PackWriter.Item> packItems() throws IOException {
        List<PackWriter.Item> items = new ArrayList<>();
        for (Entry entry : entries.values()) {
            for (PackKey key : entry.packKeys.keySet()) {
                items.add(TextureLoader.packItem(key, entry.image));
            }
        }
        return items;
    }

    /** Counts an image if it was cooked, and logs those of its warnings that have not been logged yet. */
    private void report(OpenedImage image) {
        cookedCount += image.freshlyCooked() ? 1 : 0;
        Stream.concat(image.warnings().stream(), image.request().group().flatMap(this::unknownGroupWarning).stream())
                .filter(givenWarnings::add)
                .forEach(output::warning);
    }

    private Optional<String> unknownGroupWarning(String group) {
        String name = TextureGroup.withoutPrefix(group);
        List<String> known = config.get().groupNames();
        return known.stream().anyMatch(name::equalsIgnoreCase)
                ? Optional.empty()
                : Optional.of("There is no texture group \"" + name + "\", so World stands in for it."
                        + Suggestions.didYouMean(name, known));
    }
}
