package dev.mipscope.app.viewer;

import dev.mipscope.console.Console;
import dev.mipscope.console.output.Origin;
import dev.mipscope.scene.load.SceneLoader;
import java.util.List;

/** Turns files that are dropped on the window into an Open command. */
final class DroppedFiles {
    private DroppedFiles() {}

    /**
     * Cancels the running command, and opens the first model among the files, as a model often comes with its images.
     * If there is no model, it opens the first file.
     */
    static void open(List<String> files, Console console) {
        String file =
                files.stream().filter(SceneLoader::isModelName).findFirst().orElse(files.get(0));
        if (file.lines().count() != 1) {
            console.output().error("A file whose name has a line break cannot be opened.");
            return;
        }
        if (files.size() > 1) {
            console.output()
                    .info("Opening one of " + files.size() + " files. To see images together, drop their folder.");
        }
        console.cancel();
        console.submit("Open \"" + file.replace("\"", "\"\"") + "\"", Origin.WINDOW);
    }
}
