package dev.mipscope.streaming.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Greedily spends bytes where they make the most pixels sharp. Starting from the tails, it repeatedly takes the
 * upgrade, of any surface, that makes the most pixels sharp per byte. Surfaces may share textures, so one upgrade can
 * make others cheaper.
 */
final class Climb {
    /** Is told of each texture that gains mips. {@code pixelsPerByte} never rises from one call to the next. */
    interface Listener {
        void raised(int texture, int fromMips, int toMips, double pixelsPerByte);
    }

    private record Offer(Climber climber, int rung, long bytes, double pixelsPerByte, int version)
            implements Comparable<Offer> {
        @Override
        public int compareTo(Offer other) {
            int order = Double.compare(other.pixelsPerByte, pixelsPerByte);
            return order != 0 ? order : Integer.compare(climber.index, other.climber.index);
        }
    }

    /** A texture, and the mips that it has been given so far. */
    private static final class Held {
        final RuleTable table;
        final List<Climber> climbers = new ArrayList<>(2);
        int mips;

        Held(RuleTable table) {
            this.table = table;
            this.mips = table.floorMips;
        }
    }

    /** A surface's options, and how many of them it has reached so far. */
    private static final class Climber {
        final int index;
        final Ladder ladder;
        final Held[] held;
        int nextRung;

        /** The version of this surface's current offer. Queued offers with an older version are stale. */
        int version;

        /** Whether this surface is already listed as needing a new offer. */
        boolean cheaper;

        Climber(int index, Ladder ladder) {
            this.index = index;
            this.ladder = ladder;
            this.held = new Held[ladder.textures.length];
        }

        long bytesToReach(int rung) {
            long bytes = 0;
            for (int place = 0; place < held.length; place++) {
                Held texture = held[place];
                bytes += texture.table.growthBytes(texture.mips, Math.max(texture.mips, ladder.mips(rung, place)));
            }
            return bytes;
        }
    }

    private final PriorityQueue<Offer> offers = new PriorityQueue<>();
    private final List<Climber> cheaper = new ArrayList<>();
    private long roomBytes;
    private long sharpPixels;

    private Climb(List<Ladder> ladders, long roomBytes) {
        this.roomBytes = roomBytes;
        Map<Integer, Held> byTexture = new HashMap<>(4 * ladders.size());
        for (int index = 0; index < ladders.size(); index++) {
            Climber climber = new Climber(index, ladders.get(index));
            for (int place = 0; place < climber.held.length; place++) {
                RuleTable table = climber.ladder.tables[place];
                climber.held[place] = byTexture.computeIfAbsent(climber.ladder.textures[place], id -> new Held(table));
                climber.held[place].climbers.add(climber);
            }
            offer(climber);
        }
    }

    /**
     * Upgrades until every pixel is sharp or nothing more fits in {@code roomBytes}, which excludes the tails. Returns
     * the number of sharp pixels.
     */
    static long run(List<Ladder> ladders, long roomBytes, Listener listener) {
        Climb climb = new Climb(ladders, roomBytes);
        double pixelsPerByte = Double.POSITIVE_INFINITY;
        while (!climb.offers.isEmpty()) {
            Offer best = climb.offers.remove();
            if (best.version() != best.climber().version) {
                continue;
            }
            if (best.bytes() > climb.roomBytes) {
                climb.offer(best.climber());
            } else {
                pixelsPerByte = Math.min(pixelsPerByte, best.pixelsPerByte());
                climb.take(best, pixelsPerByte, listener);
            }
        }
        return climb.sharpPixels;
    }

    private void take(Offer offer, double pixelsPerByte, Listener listener) {
        Ladder ladder = offer.climber().ladder;
        for (int place = 0; place < ladder.textures.length; place++) {
            Held texture = offer.climber().held[place];
            int mips = ladder.mips(offer.rung(), place);
            if (mips > texture.mips) {
                listener.raised(ladder.textures[place], texture.mips, mips, pixelsPerByte);
                texture.mips = mips;
                noteCheaper(texture);
            }
        }
        roomBytes -= offer.bytes();
        for (Climber climber : cheaper) {
            climber.cheaper = false;
            offer(climber);
        }
        cheaper.clear();
    }

    private void noteCheaper(Held texture) {
        for (Climber climber : texture.climbers) {
            if (!climber.cheaper) {
                climber.cheaper = true;
                cheaper.add(climber);
            }
        }
    }

    /** Takes the surface's options that now cost nothing, and queues the best remaining upgrade that fits. */
    private void offer(Climber climber) {
        int version = ++climber.version;
        Offer best = null;
        for (int rung = climber.nextRung; rung < climber.ladder.rungCount(); rung++) {
            long bytes = climber.bytesToReach(rung);
            long pixels = climber.ladder.pixels(climber.nextRung, rung);
            if (bytes == 0) {
                sharpPixels += pixels;
                climber.nextRung = rung + 1;
            } else if (bytes <= roomBytes && (best == null || (double) pixels / bytes > best.pixelsPerByte())) {
                best = new Offer(climber, rung, bytes, (double) pixels / bytes, version);
            }
        }
        if (best != null) {
            offers.add(best);
        }
    }
}
