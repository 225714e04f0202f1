package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.base.FileFaults;
import dev.mipscope.base.Units;
import dev.mipscope.texture.cache.CacheEntry;
import dev.mipscope.texture.cache.CookedLevels;
import dev.mipscope.texture.cache.CookedMetadata;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.LevelArena;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A cooked mip chain, stored in the cache or, if the cache cannot be written, in memory. A read that finds the entry
 * missing or damaged cooks it again, so anyone may delete from the cache and entries need no check before use. Any
 * thread may use it.
 */
final class CookedChain {
    /** The memory budget of all images being cooked at once. An image that needs more is cooked alone. */
    private static final int MEMORY_MEGABYTES = 2048;

    private static final Semaphore MEMORY = new Semaphore(MEMORY_MEGABYTES, /* fair= */ true);

    /** Where the chain is stored. {@code cacheFault} says why it is in memory, and is empty if it is in the cache. */
    private record Storage(
            CookedMetadata metadata, @Nullable ByteBuffer memory, Optional<String> cacheFault) {}

    private final CookRecipe recipe;
    private final CacheEntry entry;
    private volatile Storage storage;

    private CookedChain(CookRecipe recipe, CacheEntry entry, Storage storage) {
        this.recipe = recipe;
        this.entry = entry;
        this.storage = storage;
    }

    static Optional<CookedChain> find(CookRecipe recipe, CacheEntry entry) {
        return entry.open()
                .map(metadata -> new CookedChain(recipe, entry, new Storage(metadata, null, Optional.empty())));
    }

    static CookedChain cook(CookRecipe recipe, CacheEntry entry) throws ImageException {
        return new CookedChain(recipe, entry, cookInto(recipe, entry));
    }

    CookedMetadata metadata() {
        return storage.metadata();
    }

    Compression compression() {
        return recipe.compression();
    }

    boolean isCompressedByCooking() {
        return recipe.image().treatment() != Image.Treatment.KEEP;
    }

    /** Returns why the cache could not be written, if it could not. */
    Optional<String> cacheFault() {
        return storage.cacheFault();
    }

    /** Fills the buffer from the packed chain. An exception's message gives the cause without the image's name. */
    void read(long offsetBytes, ByteBuffer destination) throws IOException {
        Storage tried = storage;
        int position = destination.position();
        try {
            read(tried, offsetBytes, destination);
        } catch (IOException e) {
            String loss = "its entry in the cache, " + entry.file() + ", cannot be read (" + FileFaults.cause(e) + ")";
            try {
                read(cookAgain(tried), offsetBytes, destination.position(position));
            } catch (IOException again) {
                throw new IOException(loss + " or cooked again: " + FileFaults.cause(again), again);
            }
        }
    }

    private void read(Storage from, long offsetBytes, ByteBuffer destination) throws IOException {
        ByteBuffer memory = from.memory();
        if (memory == null) {
            entry.read(from.metadata(), offsetBytes, destination);
        } else {
            destination.put(memory.slice((int) offsetBytes, destination.remaining()));
        }
    }

    /** Cooks the chain again. When several reads fail on one entry at once, only the first cooks. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized Storage cookAgain(Storage failed) throws IOException {
        if (storage == failed) {
            Storage fresh = cookInto(recipe, entry);
            if (!fresh.metadata().equals(failed.metadata())) {
                throw new IOException("the image is no longer the same");
            }
            storage = fresh;
        }
        return storage;
    }

    private static Storage cookInto(CookRecipe recipe, CacheEntry entry) throws ImageException {
        int megabytes = (int) Math.min(MEMORY_MEGABYTES, recipe.memoryBytes() / Units.MB + 1);
        MEMORY.acquireUninterruptibly(megabytes);
        try (LevelArena arena = new LevelArena()) {
            CookedLevels cooked = recipe.cook(arena);
            try {
                entry.write(cooked);
                return new Storage(cooked.metadata(), null, Optional.empty());
            } catch (IOException e) {
                // The garbage collector frees this buffer.
                ByteBuffer memory = cooked.copyTo(ByteBuffer.allocateDirect(cooked.sizeBytes()));
                return new Storage(cooked.metadata(), memory, Optional.of(FileFaults.cause(e)));
            }
        } catch (OutOfMemoryError e) {
            // A refused native allocation is reported this way, and leaves the heap and the other images unharmed.
            throw new ImageException("the image is too large for the memory that is free");
        } catch (LinkageError e) {
            throw new ImageException(DecoderLinkErrors.cause(e));
        } finally {
            MEMORY.release(megabytes);
        }
    }
}
