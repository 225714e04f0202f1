package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a primitive that is compressed with Draco into a plain one. */
public final class Draco {
    static final String EXTENSION = "KHR_draco_mesh_compression";

    private static final Pattern USED_ATTRIBUTES =
            Pattern.compile("POSITION|NORMAL|TANGENT|TEXCOORD_\\d+|COLOR_0|(JOINTS|WEIGHTS)_\\d");
    private static final int MAX_STREAM_BYTES = 1 << 30;

    private record Extension(
            @Nullable Integer bufferView, @Nullable Map<String, Integer> attributes) {}

    private Draco() {}

    /** Points the primitive at accessors that hold its decoded data, unless the file has it uncompressed as well. */
    public static void expand(GltfDocument document, DracoProcess decoder, MeshPrimitive primitive) {
        Extension extension =
                Json.extension(primitive, EXTENSION, Extension.class).orElse(null);
        if (extension == null || primitive.getAttributes() == null) {
            return;
        }
        primitive.removeExtensions(EXTENSION);
        Map<String, Integer> accessors = new HashMap<>(primitive.getAttributes());
        Accessor positions = accessor(document, accessors.get("POSITION"));
        if (positions.getBufferView() != null) {
            return;
        }
        String what = "bufferView " + extension.bufferView();
        ByteBuffer stream = document.bufferView(extension.bufferView()).bytes();
        if (stream.capacity() > MAX_STREAM_BYTES) {
            throw new GltfException(what + "'s Draco data is past the limit of 1 GB");
        }
        DracoHeader header = DracoHeader.read(stream, what);
        Map<String, Integer> ids = extension.attributes() == null ? Map.of() : extension.attributes();
        SchemaFields.size(ids.get("POSITION"), "the Draco id of POSITION");
        if (header.triangles() == 0) {
            accessors.clear();
        }
        document.budget.spendOnDecoded(3L * header.triangles() * Integer.BYTES, what);
        List<String> names = ids.keySet().stream()
                .filter(name -> accessors.containsKey(name)
                        && USED_ATTRIBUTES.matcher(name).matches())
                .toList();
        int statedVertices = SchemaFields.size(positions.getCount(), "the count of POSITION");
        int statedCorners = primitive.getIndices() == null
                ? statedVertices
                : SchemaFields.size(accessor(document, primitive.getIndices()).getCount(), "the count of the indices");
        for (int first = 0; first < names.size(); first += DracoDecoder.MAX_ATTRIBUTES) {
            List<String> batch = names.subList(first, Math.min(names.size(), first + DracoDecoder.MAX_ATTRIBUTES));
            List<DracoDecoder.Attribute> wanted = batch.stream()
                    .map(name -> new DracoDecoder.Attribute(
                            SchemaFields.size(ids.get(name), "the Draco id of " + name),
                            document.accessor(SchemaFields.size(accessors.get(name), name))
                                    .expect(name, 2, 4, 0)
                                    .components))
                    .toList();
            DracoDecoder.Decoded decoded;
            try {
                decoded = decoder.decode(stream, wanted, statedVertices, statedCorners)
                        .orElseThrow(() -> new GltfException(what + "'s Draco data is damaged"));
            } catch (IOException e) {
                throw new GltfException(
                        what + "'s Draco data is damaged or too large: its decoder crashed or ran out of time", e);
            }
            for (int i = 0; i < batch.size(); i++) {
                ByteBuffer values = decoded.attributes().get(i);
                document.budget.spendOnDecoded(values.capacity(), what);
                normalize(values.asFloatBuffer(), accessor(document, accessors.get(batch.get(i))));
                String name = "the " + batch.get(i) + " in " + what;
                accessors.put(
                        batch.get(i),
                        document.adopt(new AccessorData(
                                name, ComponentType.FLOAT, wanted.get(i).components(), values)));
            }
            primitive.setIndices(document.adopt(
                    new AccessorData("the indices in " + what, ComponentType.UNSIGNED_INT, 1, decoded.indices())));
        }
        primitive.setAttributes(accessors);
        // Draco decodes to a triangle list, which is the default mode, even for a strip.
        primitive.setMode(null);
    }

    private static Accessor accessor(GltfDocument document, @Nullable Integer index) {
        return SchemaFields.element(document.gltf.getAccessors(), index, "accessor");
    }

    /**
     * Scales a normalised integer attribute to 0..1 or -1..1, if Draco has left it as whole numbers. Draco does that
     * unless its stream also marks the attribute as normalised.
     */
    private static void normalize(FloatBuffer values, Accessor accessor) {
        if (Boolean.TRUE.equals(accessor.isNormalized())
                && IntStream.range(0, values.limit()).anyMatch(i -> Math.abs(values.get(i)) >= 2)) {
            ComponentType type = ComponentType.of(accessor.getComponentType(), "an accessor");
            for (int i = 0; i < values.limit(); i++) {
                values.put(i, (float) type.normalize(values.get(i)));
            }
        }
    }
}
