package dev.mipscope.scene.gltf.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DracoProcessTest {
    /** The sequential form with nothing compressed: one triangle, whose 9 coordinates follow as floats. */
    private static final byte[] HEAD = {
        'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 1, 3, 1, 2, 0, 1, 1, 1, 0, 9, 3, 0, 0, 0
    };

    private static final int HEADER_BYTES = 13;

    @Test
    void oneProcessRefusesAStreamThatIsCutShortAtAnyLengthAndThenDecodesIt() throws IOException {
        int wholeBytes = HEAD.length + 9 * Float.BYTES;
        try (DracoProcess process = new DracoProcess()) {
            for (int length = HEADER_BYTES; length <= wholeBytes; length++) {
                ByteBuffer stream = ByteBuffer.wrap(Arrays.copyOf(HEAD, length));

                assertThat(process.decode(stream, List.of(new DracoDecoder.Attribute(0, 3)), 3, 3)
                                .isPresent())
                        .as("%d bytes", length)
                        .isEqualTo(length == wholeBytes);
            }
        }
    }
}
