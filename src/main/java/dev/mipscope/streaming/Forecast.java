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
    private final BitSet read = new BitSet();
    private final boolean measured;
    private long pixels;
    private long sharpPixels;
    private long sourceSharpPixels;

    /** The sum over all pixels of the levels that they lack of the sources. It tells blurry from blurrier. */
    private long missingLevels;

    Forecast(TextureInventory inventory, Plan plan, List<JournalEntry> journal) {
        this.inventory = inventory;
        this.plan = plan;
        @Nullable Measurement measurement = null;
        BitSet goneSinceMeasured = new BitSet();
        for (JournalEntry entry : journal) {
            if (entry instanceof JournalEntry.Measured latest) {
                measurement = latest.measurement();
                goneSinceMeasured.clear();
            } else if (entry instanceof JournalEntry.TextureRemoved removed) {
                goneSinceMeasured.set(removed.texture());
            }
        }
        measured = measurement != null;
        if (measurement != null) {
            measurement
                    .renumbered(id -> goneSinceMeasured.get(id) ? -1 : id)
                    .surfaces()
                    .forEach(this::count);
        }
    }

    public Decision decision(ManagedTexture texture) {
        return plan.decision(texture.id);
    }

    /** Whether pixels were counted. Without that, a forecast can only tell which textures gain and which lose. */
    public boolean isMeasured() {
        return measured;
    }

    /** Against the sources, so that forecasts under different caps can be compared. */
    public double sourceSharpPercent() {
        return pixels == 0 ? 100 : 100.0 * sourceSharpPixels / pixels;
    }

    /** Whether the whole picture is worse by any measure or, with no pixels counted, any texture in it is. */
    public boolean isWorseThan(Forecast other) {
        return measured
                ? sharpPixels < other.sharpPixels
                        || sourceSharpPixels < other.sourceSharpPixels
                        || missingLevels > other.missingLevels
                : !losersSince(other).isEmpty();
    }

    /** The textures in the picture that still want a mip which they had in the other forecast, and lack it in this. */
    public List<ManagedTexture> losersSince(Forecast other) {
        return inventory.textures().all().stream()
                .filter(texture -> isInPicture(texture) && isShortOfRoom(texture))
                .filter(texture -> plan.targetMips(texture.id) < other.plan.targetMips(texture.id))
                .toList();
    }

    /** Whether the pool denies it what its pixels ask for or, if they ask for nothing, what it wants. */
    public boolean isShortOfRoom(ManagedTexture texture) {
        Decision decision = decision(texture);
        return decision.targetMips() < (decision.visibleMips() > 0 ? decision.visibleMips() : decision.wantedMips());
    }

    /** The budget, margin aside, under which it would not be {@linkplain #isShortOfRoom short of room}. */
    public long neededBudgetBytes(ManagedTexture texture) {
        Decision decision = decision(texture);
        return decision.visibleMips() > 0 && decision.sharpeningBytes() > 0
                ? decision.sharpeningBytes()
                : decision.visibleMips() > 0 && !isShortOfRoom(texture) ? 0 : decision.satisfyingBytes();
    }

    /** The same for every texture in the picture at once. */
    public long neededBudgetBytes() {
        return inventory.textures().all().stream()
                .filter(this::isInPicture)
                .mapToLong(this::neededBudgetBytes)
                .max()
                .orElse(0);
    }

    private boolean isInPicture(ManagedTexture texture) {
        return measured ? read.get(texture.id) : inventory.drawn.isDrawn(texture.id);
    }

    private void count(Measurement.Surface surface) {
        for (int row = 0; row < surface.rows(); row++) {
            boolean sharp = true;
            int missing = 0;
            for (int column = 0; column < surface.columns(); column++) {
                int texture = surface.texture(column);
                TextureRules rules = plan.premises(texture).rules();
                int neededMips = Measurement.mipsFor(rules.chain().mipCount(), surface.lod(row, column));
                sharp &= plan.targetMips(texture) >= Math.min(neededMips, rules.allowedMips());
                missing = Math.max(missing, neededMips - plan.targetMips(texture));
                read.set(texture);
            }
            pixels += surface.pixels(row);
            sharpPixels += sharp ? surface.pixels(row) : 0;
            sourceSharpPixels += missing == 0 ? surface.pixels(row) : 0;
            missingLevels += (long) missing * surface.pixels(row);
        }
    }
}
