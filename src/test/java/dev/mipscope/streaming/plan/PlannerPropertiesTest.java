package dev.mipscope.streaming.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What must hold for any world. Bytes and wanted mips are worked out here in a way of their own. */
class PlannerPropertiesTest {
    private static final Viewpoint ORIGIN = new Viewpoint(0, 0, 0, 500);

    /** A square BC1 texture of 2^(mipCount - 1) texels on one point of the Z axis. */
    private record Item(
            int mipCount, int floor, int allowed, boolean forced, boolean drawn, float distance, float factor) {
        /** The fewest mips whose largest has the texels that the view needs. */
        int wanted() {
            int mips = floor;
            while (mips < allowed && (forced || (1 << (mips - 1)) < factor * 500.0 / distance)) {
                mips++;
            }
            return mips;
        }

        long cost(int mips) {
            return mips == 0 ? 0 : chainBytes(floor) + (mips > floor ? chainBytes(mips) : 0);
        }

        private static long chainBytes(int mips) {
            return IntStream.range(0, mips)
                    .mapToLong(i -> 8L * Math.max(1, (1L << (2 * i)) / 16))
                    .sum();
        }
    }

    private record Case(List<Item> items, Budget budget) {
        static Case of(long seed) {
            Random random = new Random(seed);
            List<Item> items = new ArrayList<>();
            for (int i = 1 + random.nextInt(40); i > 0; i--) {
                int mipCount = 3 + random.nextInt(11);
                int allowed = mipCount - random.nextInt(2);
                items.add(new Item(
                        mipCount,
                        Math.min(allowed, 7),
                        allowed,
                        random.nextInt(12) == 0,
                        random.nextBoolean(),
                        0.5f + 60 * random.nextFloat(),
                        0.5f + 30 * random.nextFloat()));
            }
            long pool = 1 + (long) Math.pow(2, 13 + 13 * random.nextDouble());
            return new Case(items, new Budget(pool, random.nextBoolean() ? 0 : pool / 8));
        }

        PlanRequest firstRequest(Budget pool) {
            List<JournalEntry> changes = new ArrayList<>();
            for (int id = 0; id < items.size(); id++) {
                Item item = items.get(id);
                int side = 1 << (item.mipCount - 1);
                MipChain chain = MipChain.full(TextureFormat.BC1, side, side);
                changes.add(new JournalEntry.TextureSet(
                        id,
                        new TextureRules(
                                chain,
                                item.floor,
                                item.allowed,
                                true,
                                false,
                                item.forced ? Force.FORCED : Force.NONE,
                                1,
                                1)));
                float[] patch = {0, 0, item.distance, 0, 0, item.distance, item.factor};
                changes.add(new JournalEntry.ObjectSet(
                        id, new ObjectPatches(List.of(patch), new int[] {id}, new int[] {0}), 1, false, false));
                if (item.drawn) {
                    changes.add(new JournalEntry.Drawn(id, false, true, 0));
                }
            }
            return new PlanRequest(1, 0, changes, List.of(ORIGIN), new PlanSettings(pool, 10, true, 0));
        }

        Plan coldPlan(Budget pool) {
            return new Planner().plan(firstRequest(pool));
        }

        IntStream ids() {
            return IntStream.range(0, items.size());
        }

        long plannedBytes(Plan plan) {
            return ids().mapToLong(id -> items.get(id).cost(plan.targetMips(id)))
                    .sum();
        }

        List<Integer> targets(Plan plan) {
            return ids().map(plan::targetMips).boxed().toList();
        }

        PlanRequest carriedOut(Plan plan, double seconds, Viewpoint view) {
            List<JournalEntry> held = ids().<JournalEntry>mapToObj(
                            id -> new JournalEntry.Held(id, plan.tailMips(id), plan.targetMips(id), false))
                    .toList();
            return new PlanRequest(
                    plan.serial() + 1, seconds, held, List.of(view), new PlanSettings(budget, 10, true, 0));
        }
    }

    @Property(seed = "1")
    void wantsTheFewestMipsThatHoldTheNeededTexels(@ForAll long seed) {
        Case world = Case.of(seed);
        Plan plan = world.coldPlan(world.budget);
        world.ids()
                .forEach(id -> assertThat(plan.decision(id).wantedMips())
                        .isEqualTo(world.items.get(id).wanted()));
        assertThat(plan.wantedBytes())
                .isEqualTo(world.items.stream()
                        .mapToLong(item -> item.cost(item.wanted()))
                        .sum());
    }

    @Property(seed = "2")
    void staysWithinThePoolAndLeavesTheMarginToTailsAlone(@ForAll long seed) {
        Case world = Case.of(seed);
        Plan plan = world.coldPlan(world.budget);
        boolean onlyTails = world.ids().allMatch(id -> plan.targetMips(id) <= world.items.get(id).floor);
        assertThat(world.plannedBytes(plan))
                .isLessThanOrEqualTo(world.budget.poolBytes() - (onlyTails ? 0 : world.budget.marginBytes()));
        world.ids()
                .forEach(id -> assertThat(plan.targetMips(id))
                        .isLessThanOrEqualTo(world.items.get(id).wanted()));
    }

    @Property(seed = "3")
    void refusesNoStepThatWouldStillFit(@ForAll long seed) {
        Case world = Case.of(seed);
        Plan plan = world.coldPlan(world.budget);
        long room = world.budget.poolBytes() - world.budget.marginBytes() - world.plannedBytes(plan);
        world.ids()
                .filter(id -> plan.targetMips(id) < world.items.get(id).wanted())
                .forEach(id -> {
                    Item item = world.items.get(id);
                    int target = plan.targetMips(id);
                    assertThat(item.cost(Math.max(item.floor, target + 1)) - item.cost(target))
                            .isGreaterThan(room);
                });
    }

    @Property(seed = "4")
    void theBudgetThatItNamesForATextureSatisfiesIt(@ForAll long seed) {
        Case world = Case.of(seed);
        long satisfying = world.coldPlan(world.budget).decision(0).satisfyingBytes();
        assertThat(world.coldPlan(new Budget(satisfying, 0)).targetMips(0))
                .isEqualTo(world.items.get(0).wanted());
    }

    @Property(seed = "5")
    void forcedTexturesComeBeforeAllOthers(@ForAll long seed) {
        Case world = Case.of(seed);
        long justEnough = world.items.stream()
                .mapToLong(item -> item.cost(item.forced ? item.allowed : item.floor))
                .sum();
        assertThat(world.targets(world.coldPlan(new Budget(justEnough, 0))))
                .isEqualTo(world.items.stream()
                        .map(item -> item.forced ? item.allowed : item.floor)
                        .toList());
    }

    @Property(seed = "6")
    void aLargerPoolNeverHoldsLess(@ForAll long seed) {
        Case world = Case.of(seed);
        long before = 0;
        for (long pool = 1 << 12; pool < 1L << 34; pool = pool * 3 / 2) {
            long planned = world.plannedBytes(world.coldPlan(new Budget(pool, 0)));
            assertThat(planned).isGreaterThanOrEqualTo(before);
            before = planned;
        }
    }

    @Property(seed = "7")
    void aStillViewGivesNoWorkOnceThePlanIsCarriedOut(@ForAll long seed) {
        Case world = Case.of(seed);
        Planner planner = new Planner();
        Plan first = planner.plan(world.firstRequest(world.budget));
        Plan later = planner.plan(world.carriedOut(first, 100, ORIGIN));
        assertThat(world.targets(later)).isEqualTo(world.targets(first));
        assertThat(later.work()).isEmpty();
        assertThat(later.changesWithTime()).isFalse();
    }

    @Property(seed = "8")
    void aTremblingViewStopsCausingWork(@ForAll long seed) {
        Case world = Case.of(seed);
        Planner planner = new Planner();
        Plan plan = planner.plan(world.firstRequest(world.budget));
        for (int i = 1; i <= 60; i++) {
            plan = planner.plan(world.carriedOut(plan, i * 0.1, new Viewpoint(0, 0, 0, i % 2 == 0 ? 500 : 505)));
            if (i > 2) {
                assertThat(plan.work()).isEmpty();
            }
        }
    }
}
