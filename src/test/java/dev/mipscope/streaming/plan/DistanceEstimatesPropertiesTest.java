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
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Objects are points on the X axis at whole numbers, so that estimates are exact and often tie. */
class DistanceEstimatesPropertiesTest {
    private static final int TEXTURES = 5;
    private static final PlanSettings SETTINGS = new PlanSettings(new Budget(0, 0), 10, true, 0);
    private static final List<Viewpoint> VIEWS =
            List.of(new Viewpoint(0, 0, 0, 512), new Viewpoint("far", 8, 0, 0, 512, 2));

    /** Round the edges of pages, with an empty page between. */
    private static final int[] IDS = {0, 1, 1023, 1024, 1025, 3072, 3073, 4095};

    private record Thing(int texture, List<Integer> xs, float multiplier, boolean dynamic) {
        float texels(Viewpoint view) {
            double distance =
                    xs.stream().mapToDouble(x -> Math.abs(x - view.x())).min().orElseThrow();
            return (float) (512 * multiplier * view.boost() / distance);
        }

        Viewpoint neediestView() {
            return VIEWS.get(texels(VIEWS.get(1)) > texels(VIEWS.get(0)) ? 1 : 0);
        }

        float texels() {
            return texels(neediestView());
        }

        JournalEntry set(int id) {
            float[] patches = new float[xs.size() * ObjectPatches.PATCH_FLOATS];
            for (int i = 0; i < xs.size(); i++) {
                float[] patch = {xs.get(i), 0, 0, xs.get(i), 0, 0, 1};
                System.arraycopy(patch, 0, patches, i * patch.length, patch.length);
            }
            ObjectPatches placement = new ObjectPatches(List.of(patches), new int[] {texture}, new int[] {0});
            return new JournalEntry.ObjectSet(id, placement, multiplier, false, dynamic);
        }
    }

    @Property(seed = "1", tries = 100)
    void eachPlanTellsOfItsOwnWorldThroughAnyEdits(@ForAll long seed) {
        Random random = new Random(seed);
        Planner planner = new Planner();
        Map<Integer, Thing> things = new TreeMap<>();
        List<JournalEntry> journal = new ArrayList<>();
        MipChain chain = MipChain.full(TextureFormat.BC1, 1024, 1024);
        for (int texture = 0; texture < TEXTURES; texture++) {
            journal.add(new JournalEntry.TextureSet(
                    texture, new TextureRules(chain, 7, 11, true, false, Force.NONE, 1, 1)));
        }
        List<Runnable> checks = new ArrayList<>();
        for (int serial = 1; serial <= 20; serial++) {
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                journal.add(edit(things, random));
            }
            Plan plan = planner.plan(new PlanRequest(serial, serial, journal, VIEWS, SETTINGS));
            journal = new ArrayList<>();
            Map<Integer, Thing> then = new TreeMap<>(things);
            checks.add(() -> check(plan, then));
        }
        // Only now, since later edits must not reach a plan that has been made.
        checks.forEach(Runnable::run);
    }

    private static JournalEntry edit(Map<Integer, Thing> things, Random random) {
        int id = IDS[random.nextInt(IDS.length)];
        Thing old = things.get(id);
        if (old != null && random.nextInt(5) == 0) {
            things.remove(id);
            return new JournalEntry.ObjectRemoved(id);
        }
        Thing thing = new Thing(
                old == null || random.nextInt(5) == 0 ? random.nextInt(TEXTURES) : old.texture,
                random.ints(old == null || random.nextInt(5) == 0 ? 1 + random.nextInt(3) : old.xs.size(), -4, 12)
                        .boxed()
                        .toList(),
                old == null || random.nextInt(5) == 0 ? 1 << random.nextInt(2) : old.multiplier,
                (old == null || random.nextInt(5) == 0) ? random.nextBoolean() : old.dynamic);
        things.put(id, thing);
        return thing.set(id);
    }

    private static void check(Plan plan, Map<Integer, Thing> things) {
        Map<Integer, Thing> firstNeediest = new TreeMap<>();
        things.forEach((id, thing) -> {
            assertThat(plan.use(id, 0).neededTexels()).isEqualTo(thing.texels());
            assertThat(plan.use(id, 0).view()).isEqualTo(thing.neediestView().name());
            firstNeediest.merge(
                    thing.texture, thing, (first, later) -> later.texels() > first.texels() ? later : first);
        });
        for (int texture = 0; texture < TEXTURES; texture++) {
            Thing thing = firstNeediest.get(texture);
            Decision decision = plan.decision(texture);
            if (thing == null) {
                assertThat(decision.type()).isEqualTo(StreamType.LAST_RENDER_TIME);
            } else {
                assertThat(decision.type()).isEqualTo(thing.dynamic ? StreamType.DYNAMIC : StreamType.STATIC);
                assertThat(decision.neededTexels()).isEqualTo(thing.texels());
                assertThat(plan.inputs(texture).boost())
                        .isEqualTo(thing.multiplier * thing.neediestView().boost());
            }
        }
    }
}
