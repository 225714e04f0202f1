package dev.mipscope.scene.gltf.data;

import dev.mipscope.scene.model.ChildJvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends the Draco streams of one file to a child process, {@link DracoMain}, for decoding. That process starts with the
 * first stream.
 */
public final class DracoProcess implements AutoCloseable {
    private @Nullable Process process;

    /**
     * Decodes one stream. Returns empty if the stream is damaged.
     *
     * @param statedCorners the primitive's number of indices as the file's JSON gives it, which sets the time limit
     * @throws IOException if the decoder could not start, crashed or ran out of time
     */
    Optional<DracoDecoder.Decoded> decode(
            ByteBuffer stream, List<DracoDecoder.Attribute> attributes, int statedVertices, int statedCorners)
            throws IOException {
        if (process == null) {
            process = ChildJvm.start(DracoMain.class);
        }
        DataOutputStream request = new DataOutputStream(process.getOutputStream());
        request.writeInt(statedVertices);
        request.writeInt(statedCorners);
        request.writeInt(attributes.size());
        for (DracoDecoder.Attribute attribute : attributes) {
            request.writeInt(attribute.id());
            request.writeInt(attribute.components());
        }
        ChildJvm.writeBytes(request, stream);
        request.flush();

        DataInputStream answer = new DataInputStream(process.getInputStream());
        if (!answer.readBoolean()) {
            return Optional.empty();
        }
        int vertices = answer.readInt();
        List<ByteBuffer> values = new ArrayList<>();
        while (values.size() < attributes.size()) {
            values.add(ChildJvm.readBytes(answer, answer.readInt()));
        }
        return Optional.of(new DracoDecoder.Decoded(vertices, values, ChildJvm.readBytes(answer, answer.readInt())));
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly();
        }
    }
}
