package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The planner's own copy of the textures' and objects' state, built from the journal. Arrays are indexed by id. */
final class PlannerState {
    private static final double LONG_AGO = Double.NEGATIVE_INFINITY;

    int textureCount;

    @Nullable
    RuleTable[] tables = new RuleTable[0];

    /** Each texture's {@link TextureRules#boost}, which every use reads. */
    float[] boosts = new float[0];

    byte[] tailMips = new byte[0];
    byte[] residentMips = new byte[0];

    /** Whether a failed read or allocation keeps each texture from gaining mips. */
    boolean[] frozen = new boolean[0];

    /** When each texture was last drawn; positive infinity while it is being drawn. */
    double[] lastDrawnSeconds = new double[0];

    /** When each texture was last drawn by something untracked; positive infinity while that goes on. */
    double[] lastUntrackedSeconds = new double[0];

    /** When each texture lost its last tracked object. */
    double[] orphanedSeconds = new double[0];

    // The next plan favours what the previous one decided.
    @Nullable
    StreamType[] previousTypes = new StreamType[0];

    byte[] previousWantedMips = new byte[0];
    byte[] previousTargetMips = new byte[0];

    // When each texture's wanted mips, and its target, last fell.
    double[] demandFellSeconds = new double[0];
    double[] targetFellSeconds = new double[0];

    /**
     * Set for the one plan after {@link JournalEntry.PastForgotten}, in which a fall in demand starts no grace period.
     */
    boolean pastForgotten;

    /**
     * Set for the one plan after {@link JournalEntry.IncumbentsForgotten}, in which mips that were granted before get
     * no bonus.
     */
    boolean incumbentsForgotten;

    @Nullable
    Measurement measurement;

    /** The textures removed since {@link #measurement} was taken, whose ids may have been reused. */
    final BitSet goneSinceMeasured = new BitSet();

    final PredictedDemand predicted = new PredictedDemand();
    final RecentPixelDemand recentPixels = new RecentPixelDemand();

    final InstanceTable instances = new InstanceTable();

    final PlanCache cache;

    PlannerState(PlanCache cache) {
        this.cache = cache;
    }

    void apply(JournalEntry change) {
        if (change instanceof JournalEntry.Held held) {
            tailMips[held.texture()] = (byte) held.tailMips();
            residentMips[held.texture()] = (byte) held.residentMips();
            frozen[held.texture()] = held.frozen();
        } else if (change instanceof JournalEntry.Drawn drawn) {
            double[] lastSeconds = drawn.untracked() ? lastUntrackedSeconds : lastDrawnSeconds;
            lastSeconds[drawn.texture()] = drawn.drawn() ? Double.POSITIVE_INFINITY : drawn.seconds();
        } else if (change instanceof JournalEntry.Orphaned orphaned) {
            orphanedSeconds[orphaned.texture()] = orphaned.seconds();
        } else if (change instanceof JournalEntry.TextureSet set) {
            setTexture(set.texture(), set.rules());
        } else if (change instanceof JournalEntry.TextureRemoved removed) {
            makeRoomFor(removed.texture());
            tables[removed.texture()] = null;
            goneSinceMeasured.set(removed.texture());
            recentPixels.forget(removed.texture());
            // Predicted counts may name the texture's id, which can be reused. A moving camera soon has new ones.
            predicted.forgetCounts();
        } else if (change instanceof JournalEntry.Measured measured) {
            measurement = measured.measurement();
            goneSinceMeasured.clear();
        } else if (change instanceof JournalEntry.MeasurementExpired) {
            measurement = null;
            recentPixels.forgetAll();
        } else if (change instanceof JournalEntry.Predicted next) {
            predicted.prediction = next.prediction();
        } else if (change instanceof JournalEntry.PredictionCounted counted) {
            predicted.counted(counted);
        } else if (change instanceof JournalEntry.PredictionEnded) {
            predicted.end();
        } else if (change instanceof JournalEntry.Decided decided) {
            previousWantedMips[decided.texture()] = (byte) decided.wantedMips();
            previousTargetMips[decided.texture()] = (byte) decided.targetMips();
        } else if (change instanceof JournalEntry.ObjectSet set) {
            instances.set(set);
        } else if (change instanceof JournalEntry.ObjectRemoved removed) {
            instances.remove(removed.object());
        } else if (change instanceof JournalEntry.PastForgotten) {
            forgetPast();
        } else if (change instanceof JournalEntry.IncumbentsForgotten) {
            incumbentsForgotten = true;
        }
    }

    boolean isBeingDrawn(int texture) {
        return lastDrawnSeconds[texture] == Double.POSITIVE_INFINITY;
    }

    /** Keeps a plan's decisions for the next plan, and clears the flags that last for one plan. */
    void remember(Demand demand, PoolAllocation allocation, double seconds) {
        for (int texture = 0; texture < textureCount && !pastForgotten; texture++) {
            if (allocation.targetMips[texture] < previousTargetMips[texture]) {
                targetFellSeconds[texture] = seconds;
            }
        }
        pastForgotten = false;
        incumbentsForgotten = false;
        System.arraycopy(demand.types, 0, previousTypes, 0, textureCount);
        System.arraycopy(demand.wantedMips, 0, previousWantedMips, 0, textureCount);
        System.arraycopy(allocation.targetMips, 0, previousTargetMips, 0, textureCount);
    }

    /** Returns a copy of the textures' tables, with null for an id that is not in use. */
    List<@Nullable RuleTable> tableList() {
        return Arrays.asList(Arrays.copyOf(tables, textureCount));
    }

    RuleTable tableOf(int texture) {
        return Objects.requireNonNull(tables[texture]);
    }

    /** Returns a journal that rebuilds this state, except for its grace periods and its prediction. */
    List<JournalEntry> snapshot() {
        List<JournalEntry> changes = new ArrayList<>();
        if (measurement != null) {
            changes.add(new JournalEntry.Measured(measurement));
        }
        for (int texture = 0; texture < textureCount; texture++) {
            RuleTable table = tables[texture];
            if (table == null || goneSinceMeasured.get(texture)) {
                changes.add(new JournalEntry.TextureRemoved(texture));
            }
            if (table != null) {
                changes.add(new JournalEntry.TextureSet(texture, table.rules));
                changes.add(new JournalEntry.Held(texture, tailMips[texture], residentMips[texture], frozen[texture]));
                changes.add(
                        new JournalEntry.Decided(texture, previousWantedMips[texture], previousTargetMips[texture]));
                changes.add(new JournalEntry.Orphaned(texture, orphanedSeconds[texture]));
                changes.add(drawn(texture, false, lastDrawnSeconds[texture]));
                changes.add(drawn(texture, true, lastUntrackedSeconds[texture]));
            }
        }
        instances.objects().forEach(changes::add);
        return changes;
    }

    private static JournalEntry drawn(int texture, boolean untracked, double lastSeconds) {
        return new JournalEntry.Drawn(texture, untracked, lastSeconds == Double.POSITIVE_INFINITY, lastSeconds);
    }

    private void makeRoomFor(int texture) {
        textureCount = Math.max(textureCount, texture + 1);
        if (textureCount > tables.length) {
            growTextures(textureCount * 2);
        }
    }

    private void setTexture(int texture, TextureRules newRules) {
        makeRoomFor(texture);
        if (tables[texture] == null) {
            tailMips[texture] = 0;
            residentMips[texture] = 0;
            frozen[texture] = false;
            lastDrawnSeconds[texture] = LONG_AGO;
            lastUntrackedSeconds[texture] = LONG_AGO;
            orphanedSeconds[texture] = LONG_AGO;
            previousTypes[texture] = null;
            previousWantedMips[texture] = 0;
            previousTargetMips[texture] = 0;
            targetFellSeconds[texture] = LONG_AGO;
            demandFellSeconds[texture] = LONG_AGO;
        }
        tables[texture] = cache.table(newRules);
        boosts[texture] = newRules.boost();
    }

    private void forgetPast() {
        pastForgotten = true;
        predicted.end();
        recentPixels.forgetAll();
        for (int texture = 0; texture < textureCount; texture++) {
            if (!isBeingDrawn(texture)) {
                lastDrawnSeconds[texture] = LONG_AGO;
            }
            targetFellSeconds[texture] = LONG_AGO;
            demandFellSeconds[texture] = LONG_AGO;
        }
    }

    private void growTextures(int capacity) {
        tables = Arrays.copyOf(tables, capacity);
        boosts = Arrays.copyOf(boosts, capacity);
        recentPixels.grow(capacity);
        tailMips = Arrays.copyOf(tailMips, capacity);
        residentMips = Arrays.copyOf(residentMips, capacity);
        frozen = Arrays.copyOf(frozen, capacity);
        lastDrawnSeconds = Arrays.copyOf(lastDrawnSeconds, capacity);
        lastUntrackedSeconds = Arrays.copyOf(lastUntrackedSeconds, capacity);
        orphanedSeconds = Arrays.copyOf(orphanedSeconds, capacity);
        previousTypes = Arrays.copyOf(previousTypes, capacity);
        previousWantedMips = Arrays.copyOf(previousWantedMips, capacity);
        previousTargetMips = Arrays.copyOf(previousTargetMips, capacity);
        demandFellSeconds = Arrays.copyOf(demandFellSeconds, capacity);
        targetFellSeconds = Arrays.copyOf(targetFellSeconds, capacity);
    }
}
