package dev.mipscope.diagnostics.host;

import dev.mipscope.config.Config;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.command.CommandException;
import java.util.List;

/** Reads and changes the settings of a running engine. */
public interface SettingsAccess {
    /** A change to the settings, which returns what it changed. */
    interface Edit {
        List<ConfigChange> applyTo(ConfigStack settings) throws ConfigException;
    }

    /** Returns the settings that are in effect. */
    Config current();

    /** Returns the layers of the settings, for reading. Changes must go through {@link #edit}. */
    ConfigStack stack();

    /** Makes a change, and applies it before returning. */
    List<ConfigChange> edit(Edit edit) throws ConfigException;

    /** Makes a change for a command, which fails with the reason if the change is refused. */
    default List<ConfigChange> editForCommand(Edit edit) throws CommandException {
        try {
            return edit(edit);
        } catch (ConfigException e) {
            throw new CommandException(e);
        }
    }

    /** Reads the ini files again, and reopens the images that have changed or could not be read. */
    List<ConfigChange> reload() throws ConfigException;
}
