package dev.mipscope.scene.assimp;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An FBX file's objects and the connections between them. Assimp drops much of this, such as nested maps. */
final class FbxGraph {
    /** Stands for the scene's root, which is no object of the file but has the id 0. */
    static final FbxRecord ROOT = new FbxRecord("Model", List.of(0L), List.of());

    /**
     * An object that is connected to another, as a texture is to a material.
     *
     * @param property the property of the other object that it is connected to, or "" for that object as a whole
     */
    record Input(FbxRecord object, String property) {}

    private final List<FbxRecord> objects;
    private final String creator;
    private final Map<Long, List<Input>> inputs = new HashMap<>();

    FbxGraph(ByteBuffer file) {
        FbxRecord top = new FbxRecord(
                "", List.of(), FbxBinaryReader.isBinary(file) ? FbxBinaryReader.read(file) : FbxTextReader.read(file));
        creator = top.child("FBXHeaderExtension").child("Creator").text(0);
        objects = top.child("Objects").children();
        Map<Long, FbxRecord> byId = new HashMap<>();
        objects.forEach(object -> byId.put(object.id(0), object));
        for (FbxRecord connection : top.child("Connections").children()) {
            // A connection's values are its kind, the source's id, the target's id, and perhaps the target's property.
            FbxRecord source = byId.get(connection.id(1));
            if (source != null) {
                inputs.computeIfAbsent(connection.id(2), id -> new ArrayList<>())
                        .add(new Input(source, connection.text(3)));
            }
        }
    }

    /** Returns the name and version of the program that wrote the file, or "". */
    String creator() {
        return creator;
    }

    /** Returns the objects of a class, such as {@code Material}. */
    Stream<FbxRecord> all(String type) {
        return objects.stream().filter(object -> object.name().equals(type));
    }

    /** Returns what is connected to an object, in the file's order. */
    List<Input> inputs(FbxRecord object) {
        return inputs.getOrDefault(object.id(0), List.of());
    }

    /** Returns the objects of one class that are connected to an object as a whole, such as a node's children. */
    List<FbxRecord> parts(FbxRecord object, String type) {
        return inputs(object).stream()
                .filter(input -> input.property().isEmpty())
                .map(Input::object)
                .filter(part -> part.name().equals(type))
                .toList();
    }
}
