package dev.mipscope.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What {@link Mipscope#streamIn} should bring in. Start with {@link #lasting}. With neither objects nor a view, a request
 * is for what the present views want. Immutable.
 */
public final class StreamInRequest {
    private final Duration time;
    private final List<StreamedObject> objects;
    private final Optional<View> view;
    private final List<String> cinematicGroups;

    private StreamInRequest(
            Duration time, List<StreamedObject> objects, Optional<View> view, List<String> cinematicGroups) {
        this.time = time;
        this.objects = objects;
        this.view = view;
        this.cinematicGroups = cinematicGroups;
    }

    /** Starts a request whose demand lasts for a time, which is also its time limit. */
    public static StreamInRequest lasting(Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException("time=" + time + " must be positive");
        }
        return new StreamInRequest(time, List.of(), Optional.empty(), List.of());
    }

    /** Returns a copy that {@linkplain StreamedObject#prestream prestreams} the textures of these objects. */
    public StreamInRequest withObjects(List<? extends StreamedObject> prestreamed) {
        return new StreamInRequest(time, List.copyOf(prestreamed), view, cinematicGroups);
    }

    /** Returns a copy that streams for this view too. */
    public StreamInRequest withView(View extraView) {
        return new StreamInRequest(time, objects, Optional.of(extraView), cinematicGroups);
    }

    /**
     * Returns a copy that lets the forced and prestreamed textures of these groups, such as {@code Cinematic}, have their
     * cinematic mips.
     */
    public StreamInRequest withCinematicGroups(List<String> groups) {
        return new StreamInRequest(time, objects, view, List.copyOf(groups));
    }

    /** Returns how long the demand lasts. */
    public Duration time() {
        return time;
    }

    /** Returns the objects to prestream. */
    public List<StreamedObject> objects() {
        return objects;
    }

    /** Returns the extra view, if any. */
    public Optional<View> view() {
        return view;
    }

    /** Returns the groups whose cinematic mips may load while the request lasts. */
    public List<String> cinematicGroups() {
        return cinematicGroups;
    }
}
