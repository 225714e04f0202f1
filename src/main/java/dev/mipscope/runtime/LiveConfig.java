package dev.mipscope.runtime;

import dev.mipscope.base.ShortLists;
import dev.mipscope.config.Config;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.config.layers.ConfigWatcher;
import dev.mipscope.console.output.Output;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.streaming.Streamer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Applies each change of the settings, whether typed or saved in a file, to the streamer and the GPU layer. */
final class LiveConfig implements SettingsAccess, AutoCloseable {
    private static final int MOST_CHANGES_LOGGED = 8;

    private final ConfigStack stack;
    private final ConfigWatcher watcher;
    private final Streamer streamer;
    private final GpuUpkeep upkeep;
    private final TextureLoading textures;
    private final LoadedImages images;
    private final Output output;
    private Config applied;
    private Consumer<Config> follower = config -> {};

    LiveConfig(
            ConfigStack stack,
            Streamer streamer,
            GpuUpkeep upkeep,
            TextureLoading textures,
            LoadedImages images,
            Output output) {
        this.stack = stack;
        this.watcher = new ConfigWatcher(stack);
        this.streamer = streamer;
        this.upkeep = upkeep;
        this.textures = textures;
        this.images = images;
        this.output = output;
        this.applied = stack.current();
    }

    @Override
    public Config current() {
        return applied;
    }

    /** Applies a file that has been saved since the last call. Call it once a frame. */
    void poll() {
        try {
            List<ConfigChange> changes = watcher.poll();
            if (!changes.isEmpty()) {
                output.info("Applied the saved settings: " + summary(changes));
            }
        } catch (ConfigException e) {
            output.error(e.getMessage() + "\nThe old settings stay.");
        }
        apply();
    }

    Optional<String> savedFault() {
        return watcher.fault();
    }

    /** Sets the one listener that is given each new config, after the streamer and the GPU layer have had it. */
    void followWith(Consumer<Config> newFollower) {
        follower = newFollower;
    }

    @Override
    public List<ConfigChange> edit(Edit edit) throws ConfigException {
        List<ConfigChange> changes = edit.applyTo(stack);
        apply();
        // An edit waits until the textures whose Compression it changed are cooked again. A saved ini file does not,
        // because it must not hold up a frame.
        textures.recookStale();
        return changes;
    }

    @Override
    public ConfigStack stack() {
        return stack;
    }

    @Override
    public List<ConfigChange> reload() throws ConfigException {
        List<ConfigChange> changes = stack.reload();
        apply();
        images.reopenChanged();
        streamer.inventory().retryFaults();
        return changes;
    }

    private void apply() {
        if (stack.current() == applied) {
            return;
        }
        applied = stack.current();
        streamer.configure(applied);
        upkeep.configure(applied);
        follower.accept(applied);
    }

    private static String summary(List<ConfigChange> changes) {
        return ShortLists.of(
                        changes,
                        MOST_CHANGES_LOGGED,
                        change -> change.key() + " " + change.oldValue() + " -> " + change.newValue())
                + ".";
    }

    @Override
    public void close() {
        watcher.close();
    }
}
