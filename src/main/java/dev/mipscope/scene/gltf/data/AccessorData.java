package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.AccessorSparseIndices;
import de.javagl.jgltf.impl.v2.AccessorSparseValues;
import de.javagl.jgltf.impl.v2.BufferView;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A glTF accessor whose range has been checked, read in place. Nothing is decoded ahead, so primitives that share one
 * large accessor each pay only for the elements that they use.
 */
public final class AccessorData {
    private static final Map<String, Integer> COMPONENTS =
            Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

    private record Sparse(int count, ComponentType indexType, ByteBuffer indices, ByteBuffer values) {
        double index(int position) {
            return indexType.read(indices, position * indexType.sizeBytes);
        }

        /** Returns the position of an element's sparse value, or -1 if it has none. */
        int find(int element) {
            int low = 0;
            int high = count;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (index(middle) < element) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low < count && index(low) == element ? low : -1;
        }
    }

    public final String name;
    public final int count;
    public final int components;
    private final ComponentType type;
    private final boolean normalized;
    private final int elementBytes;
    private final int strideBytes;

    /** The elements, or null if the accessor has no buffer view, so that all but the sparse ones are zero. */
    private final @Nullable ByteBuffer dense;

    private final @Nullable Sparse sparse;

    AccessorData(GltfDocument document, int index) {
        Accessor accessor = SchemaFields.element(document.gltf.getAccessors(), index, "accessor");
        name = "accessor " + index;
        count = SchemaFields.size(accessor.getCount(), name + "'s count");
        type = ComponentType.of(accessor.getComponentType(), name);
        normalized = Boolean.TRUE.equals(accessor.isNormalized());
        components = COMPONENTS.getOrDefault(String.valueOf(accessor.getType()), 0);
        if (components == 0) {
            throw new GltfException(name + " has the type " + accessor.getType() + ", which no mesh can use");
        }
        elementBytes = components * type.sizeBytes;
        Integer view = accessor.getBufferView();
        strideBytes = view == null ? elementBytes : stride(document, view);
        long sizeBytes = count == 0 ? 0 : (count - 1L) * strideBytes + elementBytes;
        dense = view == null ? null : range(document, view, accessor.getByteOffset(), sizeBytes);
        sparse = accessor.getSparse() == null ? null : sparse(document, accessor.getSparse());
    }

    /** Wraps tightly packed elements, such as a decoder's output. */
    AccessorData(String name, ComponentType type, int components, ByteBuffer elements) {
        this.name = name;
        this.type = type;
        this.components = components;
        normalized = false;
        elementBytes = components * type.sizeBytes;
        strideBytes = elementBytes;
        count = elements.capacity() / elementBytes;
        dense = elements;
        sparse = null;
    }

    /** Checks that the accessor has the components and at least the count that {@code use} needs. */
    public AccessorData expect(String use, int minComponents, int maxComponents, int minCount) {
        if (components < minComponents || components > maxComponents) {
            throw new GltfException(name + " has " + components + " components, which does not suit " + use);
        }
        if (count < minCount) {
            throw new GltfException(name + " has " + count + " elements, but " + use + " needs " + minCount);
        }
        return this;
    }

    public double get(int element, int component) {
        int replacement = sparse == null ? -1 : sparse.find(element);
        double value = 0;
        if (sparse != null && replacement >= 0) {
            value = type.read(sparse.values(), replacement * elementBytes + component * type.sizeBytes);
        } else if (dense != null) {
            value = type.read(dense, element * strideBytes + component * type.sizeBytes);
        }
        return normalized ? type.normalize(value) : value;
    }

    private int stride(GltfDocument document, int viewIndex) {
        BufferView view = SchemaFields.element(document.gltf.getBufferViews(), viewIndex, "bufferView");
        int stride = SchemaFields.offset(view.getByteStride(), "bufferView " + viewIndex + "'s byteStride");
        if (stride != 0 && stride < elementBytes) {
            throw new GltfException(
                    name + " has elements of " + elementBytes + " bytes, but its byteStride is " + stride);
        }
        return Math.max(stride, elementBytes);
    }

    private ByteBuffer range(GltfDocument document, @Nullable Integer view, @Nullable Integer offset, long sizeBytes) {
        return document.bufferView(view)
                .slice(SchemaFields.offset(offset, name + "'s byteOffset"), sizeBytes, name, "bufferView " + view)
                .bytes();
    }

    private Sparse sparse(GltfDocument document, AccessorSparse source) {
        AccessorSparseIndices indices = source.getIndices();
        AccessorSparseValues values = source.getValues();
        if (indices == null || values == null) {
            throw new GltfException(name + " is sparse, but lacks its indices or values");
        }
        int replaced = SchemaFields.size(source.getCount(), name + "'s sparse count");
        ComponentType indexType = ComponentType.of(indices.getComponentType(), name + "'s sparse indices");
        Sparse result = new Sparse(
                replaced,
                indexType,
                range(
                        document,
                        indices.getBufferView(),
                        indices.getByteOffset(),
                        (long) replaced * indexType.sizeBytes),
                range(document, values.getBufferView(), values.getByteOffset(), (long) replaced * elementBytes));
        for (int i = 0; i < replaced; i++) {
            if (!(result.index(i) > (i == 0 ? -1 : result.index(i - 1)) && result.index(i) < count)) {
                throw new GltfException(name + "'s sparse indices must rise and stay below " + count);
            }
        }
        return result;
    }
}
