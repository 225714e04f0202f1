package dev.mipscope.streaming.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.base.Units;
import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private static final int TEXTURES = 6;
    private static final Vec3[] DIRECTIONS = {new Vec3(1, 0, 0), new Vec3(-1, 0, 0)};

    @Test
    void plannersThatShareACacheDecideAsEachWouldAlone() {
        PlanCache cache = new PlanCache(64 * Units.MB);
        for (int run = 0; run < 12; run++) {
            // Every run has the same objects. All else is drawn from few values, so that runs often nearly agree.
            Random objects = new Random(1);
            Random own = new Random(run);
            PlanSettings settings = new PlanSettings(new Budget((1L + run) * Units.MB, 0), 10, run % 4 != 3, 0);
            Planner sharing = new Planner(cache);
            Planner alone = new Planner();
            List<JournalEntry> journal = scene();
            for (int serial = 1; serial <= 300; serial++) {
                if (objects.nextInt(30) == 0) {
                    journal.add(object(objects.nextInt(TEXTURES), 2 + objects.nextInt(40)));
                }
                journal.add(change(own));
                List<Viewpoint> views = List.of(eye(own.nextInt(2)).with(Viewpoint.MAIN, 1 + own.nextInt(2)));
                PlanRequest request = new PlanRequest(serial, serial * 0.1, journal, views, settings);
                Plan actual = sharing.plan(request);
                Plan expected = alone.plan(request);
                journal = new ArrayList<>();
                assertThat(actual.detailDistance()).isEqualTo(expected.detailDistance());
                for (int texture = 0; texture < TEXTURES; texture++) {
                    assertThat(actual.decision(texture)).isEqualTo(expected.decision(texture));
                    assertThat(actual.inputs(texture)).isEqualTo(expected.inputs(texture));
                    journal.add(new JournalEntry.Held(
                            texture, expected.tailMips(texture), expected.targetMips(texture), false));
                }
            }
        }
    }

    @Test
    void aFullCacheKeepsItsFirstResultsAndTakesNoMore() {
        PlanCache cache = new PlanCache(10_000);
        List<DistanceEstimates> first = new ArrayList<>();
        for (int x = 0; x < 100; x++) {
            first.add(estimatesAt(x, cache));
        }

        assertThat(estimatesAt(0, cache)).isSameAs(first.get(0));
        assertThat(estimatesAt(99, cache)).isNotSameAs(first.get(99));
    }

    private static DistanceEstimates estimatesAt(float x, PlanCache cache) {
        PlannerState state = new PlannerState(cache);
        scene().forEach(state::apply);
        return cache.estimates(state, new InstanceEstimates(state.instances.pages(), List.of(eye(x)), null));
    }

    private static List<JournalEntry> scene() {
        List<JournalEntry> journal = new ArrayList<>();
        for (int id = 0; id < TEXTURES; id++) {
            journal.add(texture(id, 1));
            journal.add(object(id, 5 * id - 12));
        }
        return journal;
    }

    private static JournalEntry change(Random random) {
        Vec3 direction = DIRECTIONS[random.nextInt(2)];
        return switch (random.nextInt(7)) {
            case 0 -> texture(0, 1 + random.nextInt(2));
            case 1 -> new JournalEntry.Predicted(new Prediction(eye(10), direction, 0.5, direction, 0));
            case 2 -> new JournalEntry.PredictionCounted(random.nextInt(2), direction, measurement(random));
            case 3 -> new JournalEntry.PredictionEnded();
            case 4 -> new JournalEntry.IncumbentsForgotten();
            default -> new JournalEntry.Measured(measurement(random));
        };
    }

    private static Measurement measurement(Random random) {
        Measurement.Builder builder = new Measurement.Builder();
        builder.read(random.nextInt(2), 1 + random.nextInt(2), random.nextInt(2) * Measurement.QUARTERS_PER_LEVEL);
        builder.add(128);
        return builder.build(random.nextBoolean());
    }

    private static JournalEntry texture(int id, float boost) {
        MipChain chain = new MipChain(TextureFormat.RGBA8, 1024, 1024, 11);
        return new JournalEntry.TextureSet(id, new TextureRules(chain, 5, 11, true, false, Force.NONE, boost, boost));
    }

    private static JournalEntry object(int id, float x) {
        float[] patch = {x, 1, 0, x + 1, 2, 1, 1};
        return new JournalEntry.ObjectSet(
                id, new ObjectPatches(List.of(patch), new int[] {id}, new int[] {0}), 1, false, false);
    }

    private static Viewpoint eye(float x) {
        return new Viewpoint(x, 0, 0, 1000);
    }
}
