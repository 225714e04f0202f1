package dev.mipscope.app.viewer;

import dev.mipscope.console.command.CommandException;
import dev.mipscope.scene.model.SceneException;

/** Something that a command asks of the scene, which the scene may refuse. */
public interface SceneAction<T> {
    T run() throws SceneException, CommandException;

    /** Runs an action, and turns the scene's refusal into the command's failure. */
    static <T> T inCommand(SceneAction<T> action) throws CommandException {
        try {
            return action.run();
        } catch (SceneException e) {
            throw new CommandException(e);
        }
    }
}
