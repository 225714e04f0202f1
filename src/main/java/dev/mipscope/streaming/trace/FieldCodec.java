package dev.mipscope.streaming.trace;

import dev.mipscope.api.TextureShape;
import dev.mipscope.base.Vec3;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes and reads the fields of entries. A count that is read is checked before anything is allocated for it. */
final class FieldCodec {
    private static final int MOST_TEXTURES = 1 << 20;
    private static final int MOST_OBJECTS = 1 << 23;
    private static final double MOST_SECONDS = 1e12;

    /** At three bytes a character, this many still fit the length that {@link DataOutput#writeUTF} allows. */
    private static final int MOST_CHARACTERS = 20_000;

    interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private FieldCodec() {}

    /** Writes an entry's letter and its first field, which is an id or a count. */
    static void writeTagged(DataOutput out, char letter, int number) throws IOException {
        out.writeByte(letter);
        out.writeInt(number);
    }

    static void writeText(DataOutput out, String text) throws IOException {
        out.writeUTF(text.substring(0, Math.min(text.length(), MOST_CHARACTERS)));
    }

    static void writeChain(DataOutput out, MipChain chain) throws IOException {
        Layers layers = chain.layers();
        out.writeUTF(chain.format().name()
                + (layers.equals(Layers.FLAT) ? "" : " " + layers.shape() + " " + layers.count()));
        out.writeShort(chain.width());
        out.writeShort(chain.height());
        out.writeByte(chain.mipCount());
    }

    static MipChain chain(DataInputStream in) throws IOException {
        String[] words = in.readUTF().split(" ", -1);
        Layers layers = words.length == 3
                ? new Layers(TextureShape.valueOf(words[1]), Integer.parseInt(words[2]))
                : Layers.FLAT;
        return new MipChain(TextureFormat.valueOf(words[0]), in.readShort(), in.readShort(), in.readByte())
                .withLayers(layers);
    }

    static int texture(DataInputStream in) throws IOException {
        return below(in.readInt(), MOST_TEXTURES);
    }

    static int object(DataInputStream in) throws IOException {
        return below(in.readInt(), MOST_OBJECTS);
    }

    static int mips(DataInputStream in) throws IOException {
        return below(in.readByte(), MipChain.fullMipCount(MipChain.MAX_SIDE, 1) + 1);
    }

    static double seconds(DataInputStream in) throws IOException {
        double seconds = in.readDouble();
        if (!(seconds >= 0 && seconds < MOST_SECONDS)) {
            throw new IllegalArgumentException("seconds=" + seconds);
        }
        return seconds;
    }

    /** Reads a count of items, and checks that they fit in what is left of the chunk at {@code bytesEach}. */
    static int count(DataInputStream in, int bytesEach) throws IOException {
        return below(in.readInt(), in.available() / bytesEach + 1);
    }

    static <T> List<T> list(DataInputStream in, Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = count(in, 1); left > 0; left--) {
            items.add(reader.read(in));
        }
        return items;
    }

    /** Returns the value, or throws {@link IllegalArgumentException} if it is negative or not below the limit. */
    static int below(int value, int limit) {
        if (value < 0 || value >= limit) {
            throw new IllegalArgumentException(value + " is not from 0 to " + (limit - 1));
        }
        return value;
    }

    static void writeVector(DataOutput out, Vec3 vector) throws IOException {
        out.writeDouble(vector.x());
        out.writeDouble(vector.y());
        out.writeDouble(vector.z());
    }

    static Vec3 vector(DataInputStream in) throws IOException {
        return new Vec3(in.readDouble(), in.readDouble(), in.readDouble());
    }
}
