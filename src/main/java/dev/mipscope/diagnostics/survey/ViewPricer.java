package dev.mipscope.diagnostics.survey;

import dev.mipscope.config.Settings;
import dev.mipscope.diagnostics.trace.PoolSizing;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.SettledNeeds;
import dev.mipscope.streaming.replay.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Prices views under one profile: it finds the smallest pool that makes each sharp. Owned by one thread at a time. */
public final class ViewPricer {
    /**
     * What one view needs.
     *
     * @param bytes the pool, less its margin, in which the view is 99% sharp once streaming has settled. Where no pool
     *     is that sharp, it is the pool that comes within a percentage point of an unlimited one
     * @param estimateOnlyBytes the same with {@code UseMeasuredDemand=False}
     * @param estimateReaches whether some pool is 99% sharp by the estimate alone
     * @param isBlank whether the view has no textured pixel, and so says nothing of the pool
     * @param sourcePercent the view's sharpness against the sources, in the profile's own pool
     */
    public record Need(
            long bytes, long estimateOnlyBytes, boolean estimateReaches, boolean isBlank, double sourcePercent) {}

    private final SurveyProfile profile;
    private final IntFunction<SurveyedTexture> textures;
    private @Nullable LoadedWorld world;
    private @Nullable SettledNeeds needs;

    public ViewPricer(SurveyProfile profile, IntFunction<SurveyedTexture> textures) {
        this.profile = profile;
        this.textures = textures;
    }

    /** Prices a view. It is quickest when the views of one {@link LoadedWorld} come together. */
    public Need price(SurveyView view) {
        SettledNeeds settled = needsIn(view.world());
        Measurement count = profile.countOf(view);
        Viewpoint eye = profile.viewpointOf(view);
        List<JournalEntry.Drawn> drawn = view.sightings();
        SettledNeeds.Curve estimated = settled.at(eye, drawn, count, /* measuredDemand= */ false);
        SettledNeeds.Curve asSet =
                profile.config().get(Settings.USE_MEASURED_DEMAND) ? settled.at(eye, drawn, count, true) : estimated;
        return new Need(
                bytesFor(asSet),
                bytesFor(estimated),
                estimated.unlimitedPercent() >= PoolSizing.USUAL_SHARP_PERCENT,
                count.surfaces().isEmpty(),
                asSet.sourcePercentIn(profile.roomBytes()));
    }

    /** Returns the mips that each texture has once a view is 99% sharp. One that needs only its tail may get 0. */
    public IntUnaryOperator mipsWhenSharp(SurveyView view) {
        SettledNeeds.Curve curve = needsIn(view.world())
                .at(
                        profile.viewpointOf(view),
                        view.sightings(),
                        profile.countOf(view),
                        profile.config().get(Settings.USE_MEASURED_DEMAND));
        long bytes = bytesFor(curve);
        return texture -> curve.grantedMips(texture, bytes);
    }

    /**
     * Returns the bytes that make every pixel sharp, which Measure prints as Needed. The count must be at the profile's
     * size.
     */
    public long bytesForEveryPixel(LoadedWorld loaded, Measurement count) {
        return needsIn(loaded).bytesForEveryPixel(count);
    }

    private static long bytesFor(SettledNeeds.Curve curve) {
        return curve.bytesFor(Judgement.goal(PoolSizing.USUAL_SHARP_PERCENT, curve.unlimitedPercent()));
    }

    private SettledNeeds needsIn(LoadedWorld next) {
        if (needs == null || !next.equals(world)) {
            List<JournalEntry> scene = new ArrayList<>();
            for (int id : next.textures()) {
                scene.add(new JournalEntry.TextureSet(id, profile.rulesOf(textures.apply(id), next.forceOf(id))));
            }
            scene.addAll(next.objects());
            world = next;
            needs = new SettledNeeds(scene, profile.config().budgetMipBias());
        }
        return needs;
    }
}
