package dev.mipscope.scene.assimp;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIString;
import org.lwjgl.system.MemoryUtil;
import org.mozilla.universalchardet.ReaderFactory;

/** Converts Assimp's native lists, matrices and strings to Java values. */
final class AssimpValues {
    private AssimpValues() {}

    static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> element) {
        return pointers == null
                ? List.of()
                : IntStream.range(0, pointers.limit())
                        .mapToObj(i -> element.apply(pointers.get(i)))
                        .toList();
    }

    static Matrix4f matrix(AIMatrix4x4 rows) {
        return new Matrix4f().setTransposed(MemoryUtil.memFloatBuffer(rows.address(), 16));
    }

    static String text(AIString string) {
        return text(string.data());
    }

    /**
     * Decodes UTF-8, or else Latin-1, which keeps every byte of the unknown code page that older Windows tools write.
     */
    static String text(ByteBuffer bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes.duplicate()).toString();
        } catch (CharacterCodingException e) {
            return StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString();
        }
    }

    /**
     * Re-encodes text that has a byte-order mark as plain UTF-8, because Assimp takes the mark for part of the first
     * line and cannot read UTF-16.
     */
    static ByteBuffer withoutByteOrderMark(ByteBuffer file) {
        int first = file.hasRemaining() ? Byte.toUnsignedInt(file.get(0)) : 0;
        return first == 0xEF || first >= 0xFE ? StandardCharsets.UTF_8.encode(decodeMarkedText(file)) : file;
    }

    private static String decodeMarkedText(ByteBuffer bytes) {
        byte[] array = new byte[bytes.remaining()];
        bytes.duplicate().get(array);
        StringWriter text = new StringWriter();
        try (Reader reader = ReaderFactory.createBufferedReader(array, StandardCharsets.UTF_8)) {
            reader.transferTo(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
