package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Force;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Keeps the timers that force textures to be resident, prestream them (load them before they are seen), or turn on a
 * group's cinematic mips. Those are a texture's largest mips, which {@code NumCinematicMipLevels} withholds at other
 * times. A <em>hold</em> forces a texture with no timer, for the program's own needs, such as a survey's.
 */
public final class ForceTimers {
    /** The timers of one texture, and whatever else forces it. */
    static final class State {
        double forcedUntilSeconds = Timers.OFF;
        double prestreamedUntilSeconds = Timers.OFF;
        /** Whether the timed force includes the texture's cinematic mips, whatever its group. */
        boolean cinematic;
        /** The number of the texture's uses on shown objects that have bForceMipStreaming, plus its holds. */
        int forcingObjects;

        Force force() {
            if (forcingObjects > 0 || forcedUntilSeconds != Timers.OFF) {
                return Force.FORCED;
            }
            return prestreamedUntilSeconds == Timers.OFF ? Force.NONE : Force.PRESTREAMED;
        }
    }

    private final Clock clock;
    private final NameTable<ManagedTexture> textures;
    private final Consumer<ManagedTexture> changed;
    private final Set<ManagedTexture> timed = new LinkedHashSet<>();

    /** A texture is listed once for each hold on it. */
    private final List<ManagedTexture> held = new ArrayList<>();

    private final Map<String, Double> cinematicUntilSeconds = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** No timer ends before this time, so earlier frames need not look at any. */
    private double nextEndSeconds = Double.POSITIVE_INFINITY;

    /** {@code changed} is called for each texture whose force or cinematic mips may have changed. */
    ForceTimers(Clock clock, NameTable<ManagedTexture> textures, Consumer<ManagedTexture> changed) {
        this.clock = clock;
        this.textures = textures;
        this.changed = changed;
    }

    /** Forces a texture for some seconds from now, replacing an earlier timed force. 0 seconds releases it. */
    public void force(ManagedTexture texture, double seconds, boolean cinematic) {
        texture.forces.forcedUntilSeconds = endOfTimer(seconds);
        texture.forces.cinematic = cinematic && seconds > 0;
        timed.add(texture);
        changed.accept(texture);
    }

    /** Returns whether any texture is held. */
    boolean holdsAny() {
        return !held.isEmpty();
    }

    /** Starts or ends a hold on a texture, and leaves its timers as they are. */
    public void hold(ManagedTexture texture, boolean holds) {
        texture.forces.forcingObjects += holds ? 1 : -1;
        if (holds) {
            held.add(texture);
        } else {
            held.remove(texture);
        }
        changed.accept(texture);
    }

    /** Prestreams a texture for at least some seconds from now. 0 seconds releases it. */
    public void prestream(ManagedTexture texture, double seconds) {
        State state = texture.forces;
        state.prestreamedUntilSeconds =
                seconds > 0 ? Math.max(state.prestreamedUntilSeconds, endOfTimer(seconds)) : Timers.OFF;
        timed.add(texture);
        changed.accept(texture);
    }

    /** Lets a group's forced textures have their cinematic mips for at least some seconds. 0 seconds ends that. */
    public void allowCinematicMips(String group, double seconds) {
        if (seconds > 0) {
            cinematicUntilSeconds.merge(group, endOfTimer(seconds), Math::max);
        } else {
            cinematicUntilSeconds.remove(group);
        }
        groupChanged(group);
    }

    public boolean isCinematic(String group) {
        return cinematicUntilSeconds.containsKey(group);
    }

    /** Sets a texture's force without a timer, for replaying a trace. */
    public void impose(ManagedTexture texture, Force force, boolean cinematic) {
        texture.forces.forcedUntilSeconds = force == Force.FORCED ? Double.POSITIVE_INFINITY : Timers.OFF;
        texture.forces.prestreamedUntilSeconds = force == Force.PRESTREAMED ? Double.POSITIVE_INFINITY : Timers.OFF;
        texture.forces.cinematic = cinematic;
        changed.accept(texture);
    }

    /** Returns how long a texture's timers have left to run, or 0 if it has none. */
    double secondsLeft(ManagedTexture texture) {
        State state = texture.forces;
        return Math.max(0, Math.max(state.forcedUntilSeconds, state.prestreamedUntilSeconds) - clock.seconds());
    }

    void endCinematics() {
        List.copyOf(cinematicUntilSeconds.keySet()).forEach(group -> allowCinematicMips(group, 0));
    }

    void remove(ManagedTexture texture) {
        timed.remove(texture);
        held.removeIf(texture::equals);
    }

    /** Ends the timers that have run out. */
    void beginFrame(double seconds) {
        if (!Timers.isOver(nextEndSeconds, seconds)) {
            return;
        }
        nextEndSeconds = Double.POSITIVE_INFINITY;
        for (ManagedTexture texture : List.copyOf(timed)) {
            State state = texture.forces;
            state.forcedUntilSeconds = keepIfRunning(state.forcedUntilSeconds, seconds);
            state.prestreamedUntilSeconds = keepIfRunning(state.prestreamedUntilSeconds, seconds);
            state.cinematic &= state.forcedUntilSeconds != Timers.OFF;
            if (state.forcedUntilSeconds == Timers.OFF && state.prestreamedUntilSeconds == Timers.OFF) {
                timed.remove(texture);
            }
            changed.accept(texture);
        }
        new TreeMap<>(cinematicUntilSeconds).forEach((group, untilSeconds) -> {
            if (keepIfRunning(untilSeconds, seconds) == Timers.OFF) {
                allowCinematicMips(group, 0);
            }
        });
    }

    private void groupChanged(String group) {
        textures.all().stream()
                .filter(texture -> texture.policy.group().name().equalsIgnoreCase(group))
                .forEach(changed);
    }

    private double endOfTimer(double seconds) {
        return seconds > 0 ? scheduleEnd(clock.seconds() + seconds) : Timers.OFF;
    }

    private double keepIfRunning(double untilSeconds, double nowSeconds) {
        return Timers.isOver(untilSeconds, nowSeconds) ? Timers.OFF : scheduleEnd(untilSeconds);
    }

    private double scheduleEnd(double untilSeconds) {
        nextEndSeconds = Math.min(nextEndSeconds, untilSeconds);
        return untilSeconds;
    }
}
