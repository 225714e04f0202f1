package dev.mipscope.scene.gltf.data;

import dev.mipscope.scene.model.SecondJvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has a {@link DracoMain} decode the Draco streams of one file. The process starts with the first of them. */
public final class DracoProcess implements AutoCloseable {
    private @Nullable Process process;

    /**
     * Decodes one stream. Returns empty if the stream is damaged.
     *
     * @param statedCorners the primitive's size as the file's JSON gives it, which sets the time limit
     * @throws IOException if the decoder could not start, crashed or ran out of time
     */
    Optional<DracoDecoder.Decoded> decode(
            ByteBuffer stream, List<DracoDecoder.Attribute> attributes, int statedVertices, int statedCorners)
            throws IOException {
        if (process == null) {
            process = SecondJvm.start(DracoMain.class);
        }
        DataOutputStream request = new DataOutputStream(process.getOutputStream());
        request.writeInt(statedVertices);
        request.writeInt(statedCorners);
        request.writeInt(attributes.size());
        for (DracoDecoder.Attribute attribute : attributes) {
            request.writeInt(attribute.id());
            request.writeInt(attribute.components());
        }
        writeBytes(request, stream);
        request.flush();

        DataInputStream answer = new DataInputStream(process.getInputStream());
        if (!answer.readBoolean()) {
            return Optional.empty();
        }
        int vertices = answer.readInt();
        List<ByteBuffer> values = new ArrayList<>();
        while (values.size() < attributes.size()) {
            values.add(readBytes(answer));
        }
        return Optional.of(new DracoDecoder.Decoded(vertices, values, readBytes(answer)));
    }

    static void writeBytes(DataOutputStream out, ByteBuffer bytes) throws IOException {
        out.writeInt(bytes.capacity());
        Channels.newChannel(out).write(bytes.duplicate().clear());
    }

    static ByteBuffer readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly();
        }
    }
}
