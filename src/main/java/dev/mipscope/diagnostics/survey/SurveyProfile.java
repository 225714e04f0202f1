package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.PictureSize;
import dev.mipscope.config.Config;
import dev.mipscope.config.PriceFormat;
import dev.mipscope.config.Settings;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.policy.Pricing;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.texture.MipChain;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A platform for which a survey finds the pool: its resolution, its settings, and how its pixels are counted. */
public record SurveyProfile(String name, PictureSize size, Config config, SamplingSetup setup) {
    /** Makes a profile, which shares the setup of an earlier one if it can. */
    public static SurveyProfile of(String name, PictureSize size, Config config, List<SurveyProfile> earlier) {
        SamplingSetup setup = earlier.stream()
                .map(SurveyProfile::setup)
                .filter(known -> known.suits(size, config))
                .findFirst()
                .orElseGet(() -> new SamplingSetup(size, config));
        return new SurveyProfile(name, size, config, setup);
    }

    /** Returns this profile with other settings, such as cuts. They must filter every texture as these do. */
    public SurveyProfile with(Config other) {
        return new SurveyProfile(name, size, other, setup);
    }

    /** Returns the pool less its margin, or {@code Long.MAX_VALUE} if PoolSize is 0, which means no limit. */
    public long roomBytes() {
        return config.poolSizeBytes() == 0 ? Long.MAX_VALUE : config.poolSizeBytes() - config.memoryMarginBytes();
    }

    public int anisotropy() {
        return TexturePolicy.maxAnisotropy(config);
    }

    /** Returns the mips that a view's pixels read at this profile's size, by {@link SurveyedTexture#id}. */
    public Measurement countOf(SurveyView view) {
        return setup.atHeight(Objects.requireNonNull(view.counts().get(setup)), size.height());
    }

    /**
     * Returns the camera predictions that a running streamer would journal at a view of a walk, at this profile's size.
     */
    List<JournalEntry> predictionsAt(SurveyView view) {
        return view.predictions().getOrDefault(setup, List.of()).stream()
                .map(this::atOwnSize)
                .toList();
    }

    private JournalEntry atOwnSize(JournalEntry entry) {
        if (entry instanceof JournalEntry.PredictionCounted counted) {
            return new JournalEntry.PredictionCounted(
                    counted.camera(), counted.forward(), setup.atHeight(counted.measurement(), size.height()));
        } else if (entry instanceof JournalEntry.Predicted predicted) {
            Prediction old = predicted.prediction();
            Viewpoint eye = old.eye();
            double pixelsPerUnit =
                    eye.pixelsPerUnit() * size.height() / setup.size().height();
            return new JournalEntry.Predicted(new Prediction(
                    new Viewpoint(eye.name(), eye.x(), eye.y(), eye.z(), pixelsPerUnit, eye.boost()),
                    old.forward(),
                    old.halfAngleRadians(),
                    old.course(),
                    old.missRate()));
        }
        return entry;
    }

    /**
     * Returns a texture's mip range and sizes under this profile, with its bytes counted in the format that PriceAs
     * names.
     */
    public TextureRules rulesOf(SurveyedTexture texture, Force force) {
        // The last argument says that no group has its cinematic mips on.
        TextureRules rules = TexturePolicy.of(config, texture.name(), texture.spec(), force, group -> false)
                .rules();
        return new TextureRules(
                priced(rules.chain()),
                rules.fullTailMips(),
                rules.allowedMips(),
                rules.streams(),
                rules.wantsAll(),
                rules.force(),
                rules.boost(),
                rules.measuredBoost());
    }

    /** Returns the format in which bytes are counted, or nothing if they are counted as cooked. */
    public Optional<String> priceAs() {
        return config.get(Settings.PRICE_AS).map(PriceFormat::name);
    }

    /** Returns a chain with its bytes counted in the format that this profile's PriceAs names. */
    private MipChain priced(MipChain chain) {
        return Pricing.price(chain, config.get(Settings.PRICE_AS));
    }

    /** Returns the entry that adds a texture to a trace, with its bytes counted in the format that PriceAs names. */
    public TraceEntry.TextureAdded traceEntryOf(SurveyedTexture texture, boolean isReadable) {
        TextureSpec spec = texture.spec();
        return new TraceEntry.TextureAdded(
                texture.id(),
                texture.name(),
                spec.defaultGroup(),
                spec.defaultCinematicMips(),
                priced(texture.chain()),
                isReadable,
                spec.source().isKeptAsPalette());
    }

    Viewpoint viewpointOf(SurveyView view) {
        SurveyView.Eye eye = view.eye();
        return Viewpoint.of(eye.x(), eye.y(), eye.z(), size.height(), eye.fovYRadians())
                .with(Viewpoint.MAIN, config.screenScale(size.height()));
    }
}
