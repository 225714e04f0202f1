package dev.mipscope.streaming;

import dev.mipscope.config.Config;
import dev.mipscope.streaming.clock.Boost;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The viewpoints that textures are streamed for: the main view, which is drawn, and extra views, which are not drawn
 * but load mips as if they were.
 */
public final class Views {
    /** Extra views are limited because each costs a pass over all objects in every plan. */
    public static final int MOST_EXTRA_VIEWS = 32;

    /** An extra view, which lasts until a time, and at least through the frame after {@code frame}. */
    private record Extra(Viewpoint view, double untilSeconds, long frame) {}

    private final Clock clock;
    private final Boost boost = new Boost();
    private final List<Extra> extras = new ArrayList<>();
    private @Nullable Viewpoint main;
    private Config config;
    private int heightPixels;
    private long frame;
    private long added;
    /** The cached result of {@link #all()}, or null after a change. */
    private @Nullable List<Viewpoint> all;

    Views(Clock clock, Config config) {
        this.clock = clock;
        this.config = config;
    }

    void configure(Config newConfig) {
        changeScreen(newConfig, heightPixels);
    }

    /** Sets the picture's height. Where it exceeds MaxEffectiveScreenSize, every view's demand is scaled down. */
    public void setHeight(int pixels) {
        changeScreen(config, pixels);
    }

    private void changeScreen(Config newConfig, int newHeightPixels) {
        if (newConfig.screenScale(newHeightPixels) != config.screenScale(heightPixels)) {
            all = null;
        }
        config = newConfig;
        heightPixels = newHeightPixels;
    }

    /** Returns the views as they would be under other settings. */
    List<Viewpoint> under(Config other) {
        return scaled(all(), other.screenScale(heightPixels) / config.screenScale(heightPixels));
    }

    private static List<Viewpoint> scaled(List<Viewpoint> views, float scale) {
        return scale == 1
                ? List.copyOf(views)
                : views.stream()
                        .map(view -> view.with(view.name(), view.boost() * scale))
                        .toList();
    }

    public Optional<Viewpoint> main() {
        return Optional.ofNullable(main);
    }

    public void setMain(Viewpoint view) {
        if (!view.equals(main)) {
            main = view;
            all = null;
        }
    }

    /** Multiplies the main view's demand by a factor, for the next frame. */
    public void boost(float factor) {
        boost.set(factor);
        all = null;
    }

    /** Multiplies the main view's demand by a factor, for some seconds. 0 seconds ends its boost. */
    public void boost(float factor, double seconds) {
        boost.hold(factor, clock.seconds(), seconds);
        all = null;
    }

    public boolean isFull() {
        return extras.size() >= MOST_EXTRA_VIEWS;
    }

    /** Adds a view for some seconds, and at least through the next frame, or renews an equal one. Returns its name. */
    public String add(Viewpoint view, float viewBoost, double seconds) {
        double until = clock.seconds() + seconds;
        for (int i = 0; i < extras.size(); i++) {
            Extra extra = extras.get(i);
            if (extra.view().equals(view.with(extra.view().name(), viewBoost))) {
                extras.set(i, new Extra(extra.view(), Math.max(until, extra.untilSeconds()), frame));
                return extra.view().name();
            }
        }
        // A host that adds a moving view every frame leaves the last frame's behind.
        removeExpired(clock.seconds());
        if (isFull()) {
            extras.remove(extras.stream()
                    .filter(extra -> extra.frame() < frame)
                    .min(Comparator.comparingDouble(Extra::untilSeconds))
                    .orElseThrow(() -> new IllegalStateException(
                            "there are already " + MOST_EXTRA_VIEWS + " extra views, which is the limit")));
        }
        String name = "view" + ++added;
        extras.add(new Extra(view.with(name, viewBoost), until, frame));
        all = null;
        return name;
    }

    /** Ends the extra views and the main view's boost. */
    void keepOnlyMain() {
        extras.clear();
        boost.set(1);
        all = null;
    }

    /** Sets every view at once, for replaying a trace. */
    public void replace(List<Viewpoint> views) {
        all = views;
    }

    void beginFrame(double seconds) {
        float before = boost.factor();
        boost.beginFrame(seconds);
        if (removeExpired(seconds) || boost.factor() != before) {
            all = null;
        }
        frame++;
    }

    private boolean removeExpired(double seconds) {
        return !extras.isEmpty()
                && extras.removeIf(extra -> extra.frame() < frame && Timers.isOver(extra.untilSeconds(), seconds));
    }

    /** Returns all views, the main one first, as the same list until something changes. */
    public List<Viewpoint> all() {
        if (all == null) {
            List<Viewpoint> views = new ArrayList<>();
            main().ifPresent(view -> views.add(view.with(Viewpoint.MAIN, boost.factor())));
            extras.forEach(extra -> views.add(extra.view()));
            all = scaled(views, config.screenScale(heightPixels));
        }
        return all;
    }
}
