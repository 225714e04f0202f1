package dev.mipscope.streaming.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Greedily spends bytes where they make the most pixels sharp. Starting from the tails, it repeatedly takes the
 * upgrade, of any surface, that makes the most pixels sharp per byte. A surface is the pixels that read one set of
 * textures, and its possible upgrades are its {@link SurfaceMipOptions}. Surfaces may share textures, so one upgrade
 * can make others cheaper.
 */
final class GreedyMipAllocator {
    /**
     * A listener that is told of each texture that gains mips, and of the pixels that its upgrade makes sharp.
     * {@code pixelsPerByte} never rises from one call to the next.
     */
    interface Listener {
        void raised(int texture, int fromMips, int toMips, long pixels, double pixelsPerByte);
    }

    /** The upgrade of one surface to one of its options, with its cost. The most pixels per byte sort first. */
    private record Offer(SurfaceState surface, int option, long bytes, double pixelsPerByte, int version)
            implements Comparable<Offer> {
        @Override
        public int compareTo(Offer other) {
            int order = Double.compare(other.pixelsPerByte, pixelsPerByte);
            return order != 0 ? order : Integer.compare(surface.index, other.surface.index);
        }
    }

    /** A texture, and the mips that it has been given so far. */
    private static final class TextureState {
        final RuleTable table;
        final List<SurfaceState> surfaces = new ArrayList<>(2);
        int mips;

        TextureState(RuleTable table) {
            this.table = table;
            this.mips = table.fullTailMips;
        }
    }

    /** A surface's options, and how many of them it has reached so far. */
    private static final class SurfaceState {
        final int index;
        final SurfaceMipOptions options;
        final TextureState[] textures;
        int nextOption;

        /** The version of this surface's current offer. Queued offers with an older version are stale. */
        int version;

        /** Whether this surface is already listed as needing a new offer. */
        boolean needsOffer;

        SurfaceState(int index, SurfaceMipOptions options) {
            this.index = index;
            this.options = options;
            this.textures = new TextureState[options.textures.length];
        }

        long bytesToReach(int option) {
            long bytes = 0;
            for (int slot = 0; slot < textures.length; slot++) {
                TextureState texture = textures[slot];
                bytes += texture.table.growthBytes(texture.mips, Math.max(texture.mips, options.mips(option, slot)));
            }
            return bytes;
        }
    }

    private final PriorityQueue<Offer> offers = new PriorityQueue<>();

    /** The surfaces that use a texture which has just gained mips, and so need a new offer. */
    private final List<SurfaceState> cheapened = new ArrayList<>();

    private long roomBytes;
    private long sharpPixels;

    private GreedyMipAllocator(List<SurfaceMipOptions> surfaceOptions, long roomBytes) {
        this.roomBytes = roomBytes;
        Map<Integer, TextureState> byTexture = new HashMap<>(4 * surfaceOptions.size());
        for (int index = 0; index < surfaceOptions.size(); index++) {
            SurfaceState surface = new SurfaceState(index, surfaceOptions.get(index));
            for (int slot = 0; slot < surface.textures.length; slot++) {
                RuleTable table = surface.options.tables[slot];
                surface.textures[slot] =
                        byTexture.computeIfAbsent(surface.options.textures[slot], id -> new TextureState(table));
                surface.textures[slot].surfaces.add(surface);
            }
            offer(surface);
        }
    }

    /**
     * Upgrades until every pixel is sharp or nothing more fits in {@code roomBytes}, which excludes the tails. Returns
     * the number of sharp pixels.
     */
    static long run(List<SurfaceMipOptions> surfaceOptions, long roomBytes, Listener listener) {
        GreedyMipAllocator allocator = new GreedyMipAllocator(surfaceOptions, roomBytes);
        double pixelsPerByte = Double.POSITIVE_INFINITY;
        while (!allocator.offers.isEmpty()) {
            Offer best = allocator.offers.remove();
            if (best.version() != best.surface().version) {
                continue;
            }
            if (best.bytes() > allocator.roomBytes) {
                allocator.offer(best.surface());
            } else {
                pixelsPerByte = Math.min(pixelsPerByte, best.pixelsPerByte());
                allocator.take(best, pixelsPerByte, listener);
            }
        }
        return allocator.sharpPixels;
    }

    private void take(Offer offer, double pixelsPerByte, Listener listener) {
        SurfaceMipOptions options = offer.surface().options;
        long pixels = options.pixels(offer.surface().nextOption, offer.option());
        for (int slot = 0; slot < options.textures.length; slot++) {
            TextureState texture = offer.surface().textures[slot];
            int mips = options.mips(offer.option(), slot);
            if (mips > texture.mips) {
                listener.raised(options.textures[slot], texture.mips, mips, pixels, pixelsPerByte);
                texture.mips = mips;
                markCheapened(texture);
            }
        }
        roomBytes -= offer.bytes();
        for (SurfaceState surface : cheapened) {
            surface.needsOffer = false;
            offer(surface);
        }
        cheapened.clear();
    }

    private void markCheapened(TextureState texture) {
        for (SurfaceState surface : texture.surfaces) {
            if (!surface.needsOffer) {
                surface.needsOffer = true;
                cheapened.add(surface);
            }
        }
    }

    /** Takes the surface's options that now cost nothing, and queues the best remaining upgrade that fits. */
    private void offer(SurfaceState surface) {
        int version = ++surface.version;
        Offer best = null;
        for (int option = surface.nextOption; option < surface.options.optionCount(); option++) {
            long bytes = surface.bytesToReach(option);
            long pixels = surface.options.pixels(surface.nextOption, option);
            if (bytes == 0) {
                sharpPixels += pixels;
                surface.nextOption = option + 1;
            } else if (bytes <= roomBytes && (best == null || (double) pixels / bytes > best.pixelsPerByte())) {
                best = new Offer(surface, option, bytes, (double) pixels / bytes, version);
            }
        }
        if (best != null) {
            offers.add(best);
        }
    }
}
