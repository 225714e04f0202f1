package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.output.Output;

/** Resizes the picture whenever the {@code Resolution} setting changes, as {@code SetRes} would. */
public final class ResolutionSetting {
    private final Viewer viewer;
    private final Output output;

    /** The setting's value when it was last read, whether or not the picture could take that size. */
    private PictureSize followed;

    public ResolutionSetting(Viewer viewer, PictureSize initial, Output output) {
        this.viewer = viewer;
        this.followed = initial;
        this.output = output;
    }

    public static PictureSize of(Config config) {
        return config.get(Settings.RESOLUTION).orElse(PictureSize.DEFAULT);
    }

    public void follow(Config config) {
        if (of(config).equals(followed)) {
            return;
        }
        followed = of(config);
        try {
            viewer.resize(followed, viewer.screen().isFullscreen());
        } catch (CommandException e) {
            output.warning("Resolution=" + followed + " is not applied. " + e.getMessage());
        }
    }
}
