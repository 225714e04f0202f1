package dev.mipscope.app.flight;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.base.FileFaults;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.PathNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The views that the user has named, for every scene, in one JSON file. Each call reads the file afresh, so that several
 * running programs keep each other's bookmarks. A file that it cannot make sense of is left alone. Any thread may call it.
 */
public final class BookmarkFile {
    private static final String VERSION_KEY = "mipscopeBookmarksVersion";
    private static final int VERSION = 1;
    private static final int POSE_NUMBERS = 7;
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Path file;

    public BookmarkFile(Path file) {
        this.file = file;
    }

    /** Returns a scene's bookmarks by name, in a map that ignores case. */
    public NavigableMap<String, CameraPose> of(Path scene) throws CommandException {
        NavigableMap<String, CameraPose> poses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<String, JsonNode> mark :
                read().path("scenes").path(keyOf(scene)).properties()) {
            poses.put(mark.getKey(), pose(mark.getKey(), mark.getValue()));
        }
        return poses;
    }

    /** Replaces a scene's bookmarks, and keeps those of the other scenes. */
    public void save(Path scene, Map<String, CameraPose> poses) throws CommandException {
        ObjectNode root = read();
        ObjectNode scenes = (ObjectNode) root.get("scenes");
        ObjectNode marks = scenes.putObject(keyOf(scene));
        poses.forEach((name, pose) -> {
            ArrayNode numbers = marks.putArray(name);
            CameraLines.coordinates(pose.eye()).forEach(numbers::add);
            CameraLines.coordinates(pose.target()).forEach(numbers::add);
            numbers.add(pose.fovYDegrees());
        });
        if (poses.isEmpty()) {
            scenes.remove(keyOf(scene));
        }
        CommandException.wrapping(() -> WholeFiles.write(
                file, out -> JSON.writerWithDefaultPrettyPrinter().writeValue(out, root)));
    }

    private static String keyOf(Path scene) {
        return PathNames.real(scene).toString();
    }

    private ObjectNode read() throws CommandException {
        if (Files.notExists(file)) {
            ObjectNode empty = JSON.createObjectNode().put(VERSION_KEY, VERSION);
            empty.putObject("scenes");
            return empty;
        }
        JsonNode root;
        try {
            root = JSON.readTree(Files.readAllBytes(file));
        } catch (JsonProcessingException e) {
            throw refusal("it is not valid JSON");
        } catch (IOException e) {
            throw refusal(FileFaults.cause(e));
        }
        if (!root.path(VERSION_KEY).equals(IntNode.valueOf(VERSION))
                || !root.path("scenes").isObject()) {
            throw refusal("it is not a bookmarks file of version " + VERSION);
        }
        return (ObjectNode) root;
    }

    private CameraPose pose(String name, JsonNode numbers) throws CommandException {
        if (!numbers.isArray()
                || numbers.size() != POSE_NUMBERS
                || !numbers.valueStream().allMatch(JsonNode::isNumber)) {
            throw refusal("the bookmark " + name + " is not " + POSE_NUMBERS + " numbers");
        }
        try {
            return CameraLines.pose(
                    numbers.valueStream().mapToDouble(JsonNode::doubleValue).toArray());
        } catch (IllegalArgumentException e) {
            throw refusal("in the bookmark " + name + ", " + e.getMessage());
        }
    }

    private CommandException refusal(String cause) {
        return new CommandException("Cannot use " + file + ": " + cause + ". It is left as it is.");
    }
}
