package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.config.Config;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.streaming.PlacedObject.Role;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.PlannerThread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The objects of a {@link Streamer}. Showing and hiding are journalled at once. Moves and boosts are journalled only
 * just before a plan is requested, however many frames have changed them since.
 */
public final class PlacedObjects {
    private final NameTable<PlacedObject> table = new NameTable<>();
    private final List<PlacedObject> changed = new ArrayList<>();
    private final Set<PlacedObject> boosted = new LinkedHashSet<>();
    private final Clock clock;
    private final PlannerThread planner;
    private final Consumer<ManagedTexture> forceChanged;
    private Config config;

    PlacedObjects(Clock clock, PlannerThread planner, Config config, Consumer<ManagedTexture> forceChanged) {
        this.clock = clock;
        this.planner = planner;
        this.config = config;
        this.forceChanged = forceChanged;
    }

    public NameTable<PlacedObject> table() {
        return table;
    }

    /** Adds an object that makes no demand until it is {@linkplain #setShown shown}. */
    public PlacedObject add(String wantedName, String level, boolean dynamic, PlacedObject.Covering covering) {
        PlacedObject object = table.add(
                wantedName,
                level.toLowerCase(Locale.ROOT),
                (id, name) -> new PlacedObject(id, name, level, dynamic, covering, config.object(name)));
        object.uses().forEach(use -> use.texture().users.add(object));
        return object;
    }

    public void remove(PlacedObject object) {
        setShown(object, false);
        boosted.remove(object);
        object.uses().forEach(use -> use.texture().users.remove(object));
        table.remove(object.id);
    }

    public void setShown(PlacedObject object, boolean shown) {
        object.shown = shown;
        updateRole(object);
    }

    /** Replaces an object's textures and patches. */
    public void cover(PlacedObject object, PlacedObject.Covering covering) {
        boolean shown = object.shown;
        setShown(object, false);
        object.uses().forEach(use -> use.texture().users.remove(object));
        object.cover(covering);
        object.uses().forEach(use -> use.texture().users.add(object));
        setShown(object, shown);
    }

    /** Moves an object into a box, given as its minimum x, y and z, its maximum, and a scale for the texel factor. */
    public void place(PlacedObject object, float[] boxAndScale) {
        if (object.moveTo(boxAndScale)) {
            noteChange(object);
        }
    }

    /** Sets the 4 x 4 matrix that takes an object's patches into the world. */
    public void transform(PlacedObject object, float[] matrix) {
        if (object.transformBy(matrix)) {
            noteChange(object);
        }
    }

    /** Makes an object dynamic that was added as static and has begun to move. */
    public void makeDynamic(PlacedObject object) {
        if (!object.isDynamic()) {
            object.makeDynamic();
            updateRole(object);
            noteChange(object);
        }
    }

    /** Multiplies the demand of an object's textures by a factor, for the next frame. */
    public void boost(PlacedObject object, float factor) {
        object.boost.set(factor);
        boosted.add(object);
        noteChange(object);
    }

    /** Multiplies the demand of an object's textures by a factor, for some seconds. 0 seconds ends its boost. */
    public void boost(PlacedObject object, float factor, double seconds) {
        object.boost.hold(factor, clock.seconds(), seconds);
        boosted.add(object);
        noteChange(object);
    }

    void beginFrame(double seconds) {
        if (!boosted.isEmpty()) {
            boosted.removeIf(object -> {
                boolean ended = !object.boost.beginFrame(seconds);
                if (ended) {
                    noteChange(object);
                }
                return ended;
            });
        }
    }

    void configure(Config newConfig) {
        Collection<PlacedObject> affected = newConfig
                .namesRetypedSince(config, SettingScope.OBJECT)
                .map(table::allNamed)
                .orElseGet(table::all);
        config = newConfig;
        for (PlacedObject object : affected) {
            object.options = config.object(object.name());
            updateRole(object);
            noteChange(object);
        }
    }

    /** Journals the moves and boosts since the last call. */
    void flush() {
        for (int i = 0; i < changed.size(); i++) {
            PlacedObject object = changed.get(i);
            object.changed = false;
            if (object.isTracked()) {
                journal(object);
            }
        }
        changed.clear();
    }

    private void noteChange(PlacedObject object) {
        if (!object.changed) {
            object.changed = true;
            changed.add(object);
        }
    }

    /** Brings the journal and the textures' counters into line with whether an object is shown, tracked and forcing. */
    private void updateRole(PlacedObject object) {
        boolean untracked = object.isDynamic() && !config.get(Settings.USE_DYNAMIC_STREAMING);
        Role roleIfShown = untracked ? Role.UNTRACKED : Role.TRACKED;
        Role role = object.shown ? roleIfShown : Role.ABSENT;
        if (role != object.role) {
            countUses(object, -1);
            if (object.isTracked()) {
                planner.record(new JournalEntry.ObjectRemoved(object.id));
                object.journalled = null;
            }
            object.role = role;
            countUses(object, 1);
            if (object.isTracked()) {
                object.firstPlan = planner.nextSerial();
                journal(object);
            }
        }
        boolean forces = object.shown && object.options.forceMipStreaming();
        if (forces != object.forces) {
            object.forces = forces;
            for (PlacedObject.Use use : object.uses()) {
                use.texture().forces.forcingObjects += forces ? 1 : -1;
                forceChanged.accept(use.texture());
            }
        }
    }

    private void countUses(PlacedObject object, int change) {
        for (PlacedObject.Use use : object.uses()) {
            ManagedTexture texture = use.texture();
            if (object.role == Role.UNTRACKED) {
                texture.untrackedUses += change;
            } else if (object.role == Role.TRACKED) {
                texture.trackedUses += change;
                if (texture.trackedUses == 0) {
                    planner.record(new JournalEntry.Orphaned(texture.id, clock.seconds()));
                }
            }
        }
    }

    private void journal(PlacedObject object) {
        double player = object.options.isPlayer() ? config.get(Settings.BOOST_PLAYER_TEXTURES) : 1;
        float multiplier = (float) (object.options.streamingDistanceMultiplier() * player * object.boost.factor());
        JournalEntry.ObjectSet change = new JournalEntry.ObjectSet(
                object.id, object.placement(), multiplier, object.options.forceMipStreaming(), object.isDynamic());
        if (!change.equals(object.journalled)) {
            object.journalled = change;
            planner.record(change);
        }
    }
}
