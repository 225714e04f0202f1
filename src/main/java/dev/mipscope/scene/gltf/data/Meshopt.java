package dev.mipscope.scene.gltf.data;

import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeFilterColor;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeFilterExp;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeFilterOct;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeFilterQuat;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeIndexBuffer;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeIndexSequence;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_decodeVertexBuffer;

import de.javagl.jgltf.impl.v2.BufferView;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** A buffer view's meshopt compression. The native decoder trusts its sizes and strides, so they are checked first. */
record Meshopt(
        @Nullable Integer buffer,
        @Nullable Integer byteOffset,
        @Nullable Integer byteLength,
        @Nullable Integer byteStride,
        @Nullable Integer count,
        @Nullable String mode,
        @Nullable String filter) {
    static final String EXT = "EXT_meshopt_compression";
    static final String KHR = "KHR_meshopt_compression";
    private static final int MAX_STRIDE_BYTES = 256;

    static Optional<Meshopt> of(BufferView view) {
        return Json.extension(view, EXT, Meshopt.class).or(() -> Json.extension(view, KHR, Meshopt.class));
    }

    /** Decompresses the buffer view. Error messages call it {@code what}. */
    Blob decode(GltfDocument document, String what) {
        Blob source = document.range(buffer, byteOffset, byteLength, what);
        int elements = SchemaFields.size(count, what + "'s meshopt count");
        int stride = SchemaFields.size(byteStride, what + "'s meshopt byteStride");
        checkLayout(elements, stride, what);
        document.budget.spendOnDecoded((long) elements * stride, what);
        byte[] decoded = new byte[elements * stride];
        ByteBuffer input = MemoryUtil.memAlloc(source.sizeBytes());
        ByteBuffer output = null;
        try {
            input.put(0, source.bytes(), 0, source.sizeBytes());
            output = MemoryUtil.memAlloc(decoded.length);
            if (expand(output, elements, stride, input) != 0) {
                throw new GltfException(what + "'s meshopt data is damaged");
            }
            unfilter(output, elements, stride);
            output.get(0, decoded);
        } finally {
            MemoryUtil.memFree(input);
            MemoryUtil.memFree(output);
        }
        return Blob.decoded(document.file, decoded);
    }

    private String filterName() {
        return "ATTRIBUTES".equals(mode) ? Objects.requireNonNullElse(filter, "NONE") : "NONE";
    }

    private void checkLayout(int elements, int stride, String what) {
        boolean suitsMode =
                switch (String.valueOf(mode)) {
                    case "ATTRIBUTES" -> stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE_BYTES;
                    case "TRIANGLES" -> (stride == 2 || stride == 4) && elements % 3 == 0;
                    case "INDICES" -> stride == 2 || stride == 4;
                    default -> throw new GltfException(what + " has the unknown meshopt mode " + mode);
                };
        boolean suitsFilter =
                switch (filterName()) {
                    case "NONE", "EXPONENTIAL" -> true;
                    case "OCTAHEDRAL", "COLOR" -> stride == 4 || stride == 8;
                    case "QUATERNION" -> stride == 8;
                    default -> throw new GltfException(what + " has the unknown meshopt filter " + filter);
                };
        if (!suitsMode || !suitsFilter) {
            throw new GltfException(what + " has " + elements + " elements of " + stride
                    + " bytes, which does not suit the meshopt " + (suitsMode ? "filter " + filter : "mode " + mode));
        }
    }

    private int expand(ByteBuffer output, int elements, int stride, ByteBuffer input) {
        return switch (String.valueOf(mode)) {
            case "TRIANGLES" -> meshopt_decodeIndexBuffer(output, elements, stride, input);
            case "INDICES" -> meshopt_decodeIndexSequence(output, elements, stride, input);
            default -> meshopt_decodeVertexBuffer(output, elements, stride, input);
        };
    }

    private void unfilter(ByteBuffer output, int elements, int stride) {
        switch (filterName()) {
            case "OCTAHEDRAL" -> meshopt_decodeFilterOct(output, elements, stride);
            case "QUATERNION" -> meshopt_decodeFilterQuat(output, elements, stride);
            case "EXPONENTIAL" -> meshopt_decodeFilterExp(output, elements, stride);
            case "COLOR" -> meshopt_decodeFilterColor(output, elements, stride);
            default -> {}
        }
    }
}
