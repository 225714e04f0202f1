package dev.mipscope.streaming.plan;

import dev.mipscope.api.Bounds;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.town.Town;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;

/** One whole plan for a town, beside one for a tenth of it, and beside merely reading what the planner reads. */
public final class PlanBenchmark implements Benchmark {
    private static final String WHAT = "A full plan for 100,000 textures and 1,000,000 instances";
    private static final int PLANS_PER_ROUND = 5;

    /** A planner whose plans are carried out at once, while the eye and some objects move. */
    private static final class Planning {
        private final Town town;
        private final Planner planner = new Planner();
        private final PlanSettings settings;
        private List<JournalEntry> journal = new ArrayList<>();
        private long serial;

        Planning(Town town) {
            this.town = town;
            settings = new PlanSettings(new Budget(town.poolBytes(), 4 << 20), 10, true, 0);
            for (int id = 0; id < town.textures().size(); id++) {
                MipChain chain = town.textures().get(id);
                journal.add(new JournalEntry.TextureSet(
                        id, new TextureRules(chain, Town.TAIL_MIPS, chain.mipCount(), true, false, Force.NONE, 1, 1)));
            }
            for (int id = 0; id < town.instances().size(); id++) {
                journal.add(placed(id, town.instances().get(id).box(), false));
            }
        }

        double planMillis() throws Exception {
            double seconds = ++serial * 0.1;
            town.moving()
                    .forEach(id ->
                            journal.add(placed(id, town.instances().get(id).boxMovedBy(Town.sway(seconds)), true)));
            List<Viewpoint> views = List.of(Viewpoint.of(Town.eyeX(seconds), 1.7f, 0, 1080, 1));
            PlanRequest request = new PlanRequest(serial, seconds, journal, views, settings);
            Plan[] made = new Plan[1];
            double millis = Rounds.cpuMillis(() -> made[0] = planner.plan(request));
            Plan plan = made[0];
            if (settings.budget().excessBytes(plan.wantedBytes()) == 0) {
                throw new IllegalStateException("The town should want more than its pool holds");
            }
            journal = new ArrayList<>();
            plan.work()
                    .forEach(id ->
                            journal.add(new JournalEntry.Held(id, plan.tailMips(id), plan.targetMips(id), false)));
            return millis;
        }

        private JournalEntry placed(int id, Bounds box, boolean dynamic) {
            Town.Instance instance = town.instances().get(id);
            float[] patch = {
                box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), instance.texelFactor()
            };
            ObjectPatches placement = new ObjectPatches(List.of(patch), new int[] {instance.texture()}, new int[] {0});
            return new JournalEntry.ObjectSet(id, placement, 1, false, dynamic);
        }
    }

    /** Keeps the compiler from dropping the plain loop. */
    static volatile long sum;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Planning full = new Planning(Town.of(Town.FULL_TEXTURES));
        Planning tenth = new Planning(Town.of(Town.FULL_TEXTURES / 10));
        List<Samples> sides = Rounds.alternate(
                8,
                21,
                mean(full::planMillis),
                mean(tenth::planMillis),
                mean(() -> Rounds.cpuMillis(() -> sum = read(full.planner.state))));
        Samples plan = sides.get(0);
        return List.of(
                Row.costRatio(
                        WHAT, "The same at a tenth of the size", Target.atMost(13, "x"), plan, sides.get(1), "ms"),
                Row.costRatio(
                        WHAT,
                        "One plain loop that reads the same arrays",
                        Target.atMost(6, "x"),
                        plan,
                        sides.get(2),
                        "ms"));
    }

    private static Rounds.Side mean(Rounds.Side side) {
        return () -> {
            double total = 0;
            for (int i = 0; i < PLANS_PER_ROUND; i++) {
                total += side.measure();
            }
            return total / PLANS_PER_ROUND;
        };
    }

    /** Adds up each number that a plan reads, as integers, so that no addition waits long for the one before. */
    private static long read(PlannerState state) {
        long total = 0;
        for (InstancePage page : state.instances.pages()) {
            for (int use = 0; use < page.useCount(); use++) {
                int at = page.patchStarts[use];
                total += page.patchEnds[use]
                        + bits(page.multipliers[use])
                        + bits(state.boosts[page.texture(use)])
                        + bits(page.patches[at])
                        + bits(page.patches[at + 1])
                        + bits(page.patches[at + 2])
                        + bits(page.patches[at + 3])
                        + bits(page.patches[at + 4])
                        + bits(page.patches[at + 5])
                        + bits(page.patches[at + 6]);
            }
        }
        for (int texture = 0; texture < state.textureCount; texture++) {
            total += state.tableOf(texture).fullTailMips
                    + state.tailMips[texture]
                    + state.residentMips[texture]
                    + (state.frozen[texture] ? 1 : 0)
                    + state.previousWantedMips[texture]
                    + state.previousTargetMips[texture]
                    + Double.doubleToRawLongBits(state.lastDrawnSeconds[texture])
                    + Double.doubleToRawLongBits(state.lastUntrackedSeconds[texture])
                    + Double.doubleToRawLongBits(state.orphanedSeconds[texture])
                    + Double.doubleToRawLongBits(state.demandFellSeconds[texture]);
        }
        return total;
    }

    private static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }
}
