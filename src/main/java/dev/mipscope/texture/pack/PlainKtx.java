package dev.mipscope.texture.pack;

import dev.mipscope.api.TextureShape;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.image.Ktx2Header;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A pack's texture file, which is a KTX 2 without supercompression. Unlike the reader of users' images, this takes the
 * texels exactly as they are, because they have been corrected and cooked already.
 */
record PlainKtx(MipChain chain, List<Long> levelOffsetsBytes) {
    private static final byte[] IDENTIFIER = "«KTX 20»\r\n\u001a\n".getBytes(StandardCharsets.ISO_8859_1);
    private static final int COPY_BYTES = 1 << 18;

    /** Writes a chain. {@code flipped} only tells other programs that the first row is the picture's lowest. */
    static void write(MipChainSource source, boolean flipped, OutputStream out) throws IOException {
        MipChain chain = source.chain();
        out.write(header(chain, source.isSrgb() && chain.format().hasSrgbForm(), flipped));
        ByteBuffer piece = ByteBuffer.allocate(COPY_BYTES);
        for (int level = chain.mipCount() - 1; level >= 0; level--) {
            for (long done = 0; done < chain.levelBytes(level); done += COPY_BYTES) {
                int count = (int) Math.min(COPY_BYTES, chain.levelBytes(level) - done);
                source.read(chain.levelOffsetBytes(level) + done, piece.clear().limit(count));
                out.write(piece.array(), 0, count);
            }
        }
    }

    /** Reads a file's header. An exception's message gives the cause without the file's name. */
    static PlainKtx read(PackFiles files, String name) throws IOException {
        ByteBuffer header = bytes(files, name, 0, Ktx2Header.HEADER_BYTES);
        if (!header.slice(0, IDENTIFIER.length).equals(ByteBuffer.wrap(IDENTIFIER))) {
            throw new IOException("it is not a KTX 2");
        }
        TextureFormat format = VulkanFormat.formatOf(header.getInt(Ktx2Header.FORMAT))
                .filter(known -> header.getInt(Ktx2Header.SCHEME) == 0)
                .orElseThrow(() -> new IOException("it has been converted or supercompressed since it was packed"));
        MipChain chain;
        try {
            Layers layers = header.getInt(Ktx2Header.FACE_COUNT) == Layers.CUBE_FACES
                    ? Layers.CUBE
                    : header.getInt(Ktx2Header.LAYER_COUNT) == 0
                            ? Layers.FLAT
                            : Layers.array(header.getInt(Ktx2Header.LAYER_COUNT));
            chain = new MipChain(
                            format,
                            header.getInt(Ktx2Header.WIDTH),
                            header.getInt(Ktx2Header.HEIGHT),
                            header.getInt(Ktx2Header.MIP_COUNT))
                    .withLayers(layers);
        } catch (IllegalArgumentException e) {
            throw new IOException("its header is damaged", e);
        }
        ByteBuffer entries =
                bytes(files, name, Ktx2Header.HEADER_BYTES, chain.mipCount() * Ktx2Header.LEVEL_ENTRY_BYTES);
        List<Long> offsetsBytes = new ArrayList<>();
        for (int level = 0; level < chain.mipCount(); level++) {
            long offsetBytes = entries.getLong(level * Ktx2Header.LEVEL_ENTRY_BYTES);
            long sizeBytes = entries.getLong(level * Ktx2Header.LEVEL_ENTRY_BYTES + Long.BYTES);
            if (sizeBytes != chain.levelBytes(level)
                    || offsetBytes < Ktx2Header.HEADER_BYTES
                    || offsetBytes + sizeBytes < 0) {
                throw new IOException("its header is damaged");
            }
            offsetsBytes.add(offsetBytes);
        }
        return new PlainKtx(chain, offsetsBytes);
    }

    private static ByteBuffer bytes(PackFiles files, String name, int offsetBytes, int sizeBytes) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
        files.read(name, offsetBytes, bytes);
        return bytes.flip();
    }

    /** Returns the header, the level index, the descriptor and the keys. The levels follow them, smallest first. */
    private static byte[] header(MipChain chain, boolean isSrgb, boolean flipped) {
        VulkanFormat format = new VulkanFormat(chain.format(), isSrgb);
        byte[] descriptor = format.descriptor();
        byte[] orientation = keyValuePair("KTXorientation", flipped ? "ru" : "rd");
        byte[] writer = keyValuePair("KTXwriter", "Mipscope");
        int descriptorAt = Ktx2Header.HEADER_BYTES + chain.mipCount() * Ktx2Header.LEVEL_ENTRY_BYTES;
        int keysAt = descriptorAt + descriptor.length;
        int keysBytes = orientation.length + writer.length;
        // Each level must start at a multiple of the block's size, and it is a whole number of blocks long.
        int levelsAt = roundUp(keysAt + keysBytes, chain.format().blockBytes());
        TextureShape shape = chain.layers().shape();
        ByteBuffer out = ByteBuffer.allocate(levelsAt)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(IDENTIFIER)
                .putInt(format.number())
                .putInt(format.typeSizeBytes())
                .putInt(chain.width())
                .putInt(chain.height())
                .putInt(0)
                .putInt(shape == TextureShape.ARRAY ? chain.layers().count() : 0)
                .putInt(shape == TextureShape.CUBE ? chain.layers().count() : 1)
                .putInt(chain.mipCount())
                .putInt(0)
                .putInt(descriptorAt)
                .putInt(descriptor.length)
                .putInt(keysAt)
                .putInt(keysBytes)
                .position(Ktx2Header.HEADER_BYTES);
        for (int level = 0; level < chain.mipCount(); level++) {
            out.putLong(levelsAt + chain.bytesOfSmallest(chain.mipCount() - 1 - level))
                    .putLong(chain.levelBytes(level))
                    .putLong(chain.levelBytes(level));
        }
        return out.put(descriptor).put(orientation).put(writer).array();
    }

    private static byte[] keyValuePair(String key, String value) {
        byte[] text = (key + '\0' + value + '\0').getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(Integer.BYTES + roundUp(text.length, Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(text.length)
                .put(text)
                .array();
    }

    private static int roundUp(int sizeBytes, int multiple) {
        return (sizeBytes + multiple - 1) / multiple * multiple;
    }
}
