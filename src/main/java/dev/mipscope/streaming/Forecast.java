package dev.mipscope.streaming;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.Plan;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present view as it would be once every texture had the mips that a {@link Forecaster}'s plan gives it. */
public final class Forecast {
    private final TextureInventory inventory;
    private final Plan plan;
    private final BitSet readTextures = new BitSet();
    private final boolean measured;
    private long pixels;
    private long sharpPixels;
    private long sourceSharpPixels;

    /** The mips that each pixel lacks, summed over all pixels. It ranks pictures with equally many blurry pixels. */
    private long missingLevels;

    Forecast(TextureInventory inventory, Plan plan, List<JournalEntry> journal) {
        this.inventory = inventory;
        this.plan = plan;
        Measurement measurement = latestMeasurement(journal);
        measured = measurement != null;
        if (measurement != null) {
            measurement.surfaces().forEach(this::count);
        }
    }

    /** Returns the journal's last measurement without the textures that were removed since, or null if it has none. */
    private static @Nullable Measurement latestMeasurement(List<JournalEntry> journal) {
        BitSet removedSince = new BitSet();
        for (int i = journal.size() - 1; i >= 0; i--) {
            if (journal.get(i) instanceof JournalEntry.Measured latest) {
                return latest.measurement().renumbered(id -> removedSince.get(id) ? -1 : id);
            } else if (journal.get(i) instanceof JournalEntry.TextureRemoved removed) {
                removedSince.set(removed.texture());
            }
        }
        return null;
    }

    public Decision decision(ManagedTexture texture) {
        return plan.decision(texture.id);
    }

    /** Returns whether pixels were counted. If not, a forecast can only tell which textures gain and which lose. */
    public boolean isMeasured() {
        return measured;
    }

    /**
     * Returns the percentage of pixels that have every mip which they read, allowed or not, so that forecasts under
     * different mip caps can be compared.
     */
    public double sourceSharpPercent() {
        return pixels == 0 ? 100 : 100.0 * sourceSharpPixels / pixels;
    }

    /** Returns whether the picture is blurrier by any measure or, with no pixels counted, any texture loses a mip. */
    public boolean isWorseThan(Forecast other) {
        return measured
                ? sharpPixels < other.sharpPixels
                        || sourceSharpPixels < other.sourceSharpPixels
                        || missingLevels > other.missingLevels
                : !losersSince(other).isEmpty();
    }

    /** Returns the visible textures that lack a wanted mip which the other forecast gave them. */
    public List<ManagedTexture> losersSince(Forecast other) {
        return inventory.textures().all().stream()
                .filter(texture -> isInPicture(texture) && isShortOfRoom(texture))
                .filter(texture -> plan.targetMips(texture.id) < other.plan.targetMips(texture.id))
                .toList();
    }

    /** Returns whether a texture gets fewer mips than its pixels read or, if no pixel reads it, fewer than it wants. */
    public boolean isShortOfRoom(ManagedTexture texture) {
        Decision decision = decision(texture);
        return decision.targetMips() < (decision.visibleMips() > 0 ? decision.visibleMips() : decision.wantedMips());
    }

    /** Returns the pool size, less the margin, at which a texture is not {@linkplain #isShortOfRoom short of room}. */
    public long neededBudgetBytes(ManagedTexture texture) {
        Decision decision = decision(texture);
        boolean isRead = decision.visibleMips() > 0;
        if (isRead && decision.sharpeningBytes() > 0) {
            return decision.sharpeningBytes();
        }
        return isRead && !isShortOfRoom(texture) ? 0 : decision.satisfyingBytes();
    }

    /** Returns the pool size, less the margin, at which no visible texture is short of room. */
    public long neededBudgetBytes() {
        return inventory.textures().all().stream()
                .filter(this::isInPicture)
                .mapToLong(this::neededBudgetBytes)
                .max()
                .orElse(0);
    }

    private boolean isInPicture(ManagedTexture texture) {
        return measured ? readTextures.get(texture.id) : inventory.drawn.isDrawn(texture.id);
    }

    private void count(Measurement.Surface surface) {
        for (int row = 0; row < surface.rows(); row++) {
            boolean sharp = true;
            int missing = 0;
            for (int column = 0; column < surface.columns(); column++) {
                int texture = surface.texture(column);
                TextureRules rules = plan.inputs(texture).rules();
                int neededMips = Measurement.mipsFor(rules.chain().mipCount(), surface.lod(row, column));
                sharp &= surface.lod(row, column) >= rules.finestSharpLod(plan.targetMips(texture));
                missing = Math.max(missing, neededMips - plan.targetMips(texture));
                readTextures.set(texture);
            }
            pixels += surface.pixels(row);
            sharpPixels += sharp ? surface.pixels(row) : 0;
            sourceSharpPixels += missing == 0 ? surface.pixels(row) : 0;
            missingLevels += (long) missing * surface.pixels(row);
        }
    }
}
