package dev.mipscope.streaming.trace;

import static dev.mipscope.streaming.trace.FieldCodec.mips;
import static dev.mipscope.streaming.trace.FieldCodec.texture;
import static dev.mipscope.streaming.trace.FieldCodec.writeTagged;

import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** Writes and reads the journal entries in a trace. Each is a lower-case letter, and then its fields in order. */
final class ChangeCodec {
    private ChangeCodec() {}

    static void write(DataOutput out, JournalEntry change) throws IOException {
        if (change instanceof JournalEntry.TextureSet set) {
            writeTagged(out, 't', set.texture());
            writeRules(out, set.rules());
        } else if (change instanceof JournalEntry.TextureRemoved removed) {
            writeTagged(out, 'x', removed.texture());
        } else if (change instanceof JournalEntry.Held held) {
            writeTagged(out, 'h', held.texture());
            out.writeByte(held.tailMips());
            out.writeByte(held.residentMips());
            out.writeBoolean(held.frozen());
        } else if (change instanceof JournalEntry.Drawn drawn) {
            writeTagged(out, 'd', drawn.texture());
            out.writeBoolean(drawn.untracked());
            out.writeBoolean(drawn.drawn());
            out.writeDouble(drawn.seconds());
        } else if (change instanceof JournalEntry.Orphaned orphaned) {
            writeTagged(out, 'n', orphaned.texture());
            out.writeDouble(orphaned.seconds());
        } else if (change instanceof JournalEntry.Decided decided) {
            writeTagged(out, 'e', decided.texture());
            out.writeByte(decided.wantedMips());
            out.writeByte(decided.targetMips());
        } else if (change instanceof JournalEntry.ObjectSet set) {
            writeTagged(out, 'o', set.object());
            writePlacement(out, set.placement());
            out.writeFloat(set.multiplier());
            out.writeBoolean(set.forced());
            out.writeBoolean(set.dynamic());
        } else if (change instanceof JournalEntry.ObjectRemoved removed) {
            writeTagged(out, 'r', removed.object());
        } else if (change instanceof JournalEntry.Measured measured) {
            out.writeByte('m');
            writeMeasurement(out, measured.measurement());
        } else if (change instanceof JournalEntry.Predicted predicted) {
            out.writeByte('p');
            writePrediction(out, predicted.prediction());
        } else if (change instanceof JournalEntry.PredictionCounted counted) {
            writeTagged(out, 'c', counted.camera());
            FieldCodec.writeVector(out, counted.forward());
            writeMeasurement(out, counted.measurement());
        } else if (change instanceof JournalEntry.PredictionEnded) {
            out.writeByte('q');
        } else if (change instanceof JournalEntry.MeasurementExpired) {
            out.writeByte('z');
        } else if (change instanceof JournalEntry.PastForgotten) {
            out.writeByte('f');
        } else if (change instanceof JournalEntry.IncumbentsForgotten) {
            out.writeByte('i');
        } else {
            throw new IllegalArgumentException("change=" + change + " has no letter");
        }
    }

    static JournalEntry read(int letter, DataInputStream in) throws IOException {
        return switch (letter) {
            case 't' -> new JournalEntry.TextureSet(texture(in), rules(in));
            case 'x' -> new JournalEntry.TextureRemoved(texture(in));
            case 'h' -> new JournalEntry.Held(texture(in), mips(in), mips(in), in.readBoolean());
            case 'd' -> new JournalEntry.Drawn(texture(in), in.readBoolean(), in.readBoolean(), in.readDouble());
            case 'n' -> new JournalEntry.Orphaned(texture(in), in.readDouble());
            case 'e' -> new JournalEntry.Decided(texture(in), mips(in), mips(in));
            case 'o' ->
                new JournalEntry.ObjectSet(
                        FieldCodec.object(in), placement(in), in.readFloat(), in.readBoolean(), in.readBoolean());
            case 'r' -> new JournalEntry.ObjectRemoved(FieldCodec.object(in));
            case 'm' -> new JournalEntry.Measured(measurement(in));
            case 'p' -> new JournalEntry.Predicted(prediction(in));
            case 'c' ->
                new JournalEntry.PredictionCounted(
                        FieldCodec.below(in.readInt(), Prediction.CAMERAS), FieldCodec.vector(in), measurement(in));
            case 'q' -> new JournalEntry.PredictionEnded();
            case 'z' -> new JournalEntry.MeasurementExpired();
            case 'f' -> new JournalEntry.PastForgotten();
            case 'i' -> new JournalEntry.IncumbentsForgotten();
            default -> throw new IllegalArgumentException("unknown entry " + letter);
        };
    }

    private static void writeRules(DataOutput out, TextureRules rules) throws IOException {
        FieldCodec.writeChain(out, rules.chain());
        out.writeByte(rules.fullTailMips());
        out.writeByte(rules.allowedMips());
        out.writeBoolean(rules.streams());
        out.writeBoolean(rules.wantsAll());
        out.writeUTF(rules.force().name());
        out.writeFloat(rules.boost());
        out.writeFloat(rules.measuredBoost());
    }

    private static TextureRules rules(DataInputStream in) throws IOException {
        return new TextureRules(
                FieldCodec.chain(in),
                mips(in),
                mips(in),
                in.readBoolean(),
                in.readBoolean(),
                Force.valueOf(in.readUTF()),
                in.readFloat(),
                in.readFloat());
    }

    private static void writePlacement(DataOutput out, ObjectPatches placement) throws IOException {
        out.writeInt(placement.surfaces.length);
        for (float[] patches : placement.surfaces) {
            out.writeInt(patches.length / ObjectPatches.PATCH_FLOATS);
            for (float value : patches) {
                out.writeFloat(value);
            }
        }
        out.writeInt(placement.uses());
        for (int use = 0; use < placement.uses(); use++) {
            out.writeInt(placement.texture(use));
            out.writeInt(placement.surface(use));
        }
    }

    private static ObjectPatches placement(DataInputStream in) throws IOException {
        List<float[]> surfaces = FieldCodec.list(in, ChangeCodec::patches);
        int[] textures = new int[FieldCodec.count(in, 2 * Integer.BYTES)];
        int[] useSurfaces = new int[textures.length];
        for (int use = 0; use < textures.length; use++) {
            textures[use] = texture(in);
            useSurfaces[use] = FieldCodec.below(in.readInt(), surfaces.size());
        }
        return new ObjectPatches(surfaces, textures, useSurfaces);
    }

    private static float[] patches(DataInputStream in) throws IOException {
        float[] patches =
                new float[FieldCodec.count(in, ObjectPatches.PATCH_FLOATS * Float.BYTES) * ObjectPatches.PATCH_FLOATS];
        for (int i = 0; i < patches.length; i++) {
            patches[i] = in.readFloat();
        }
        return patches;
    }

    private static void writePrediction(DataOutput out, Prediction prediction) throws IOException {
        out.writeFloat(prediction.eye().x());
        out.writeFloat(prediction.eye().y());
        out.writeFloat(prediction.eye().z());
        out.writeDouble(prediction.eye().pixelsPerUnit());
        FieldCodec.writeVector(out, prediction.forward());
        out.writeDouble(prediction.halfAngleRadians());
        FieldCodec.writeVector(out, prediction.course());
        out.writeFloat(prediction.missRate());
    }

    private static Prediction prediction(DataInputStream in) throws IOException {
        return new Prediction(
                new Viewpoint(Viewpoint.AHEAD, in.readFloat(), in.readFloat(), in.readFloat(), in.readDouble(), 1),
                FieldCodec.vector(in),
                in.readDouble(),
                FieldCodec.vector(in),
                in.readFloat());
    }

    private static void writeMeasurement(DataOutput out, Measurement measurement) throws IOException {
        out.writeBoolean(measurement.exact());
        out.writeInt(measurement.surfaces().size());
        for (Measurement.Surface surface : measurement.surfaces()) {
            writeSurface(out, surface);
        }
    }

    private static Measurement measurement(DataInputStream in) throws IOException {
        return new Measurement(in.readBoolean(), FieldCodec.list(in, ChangeCodec::surface));
    }

    /** Writes values of one kind together, which compresses better. */
    private static void writeSurface(DataOutput out, Measurement.Surface surface) throws IOException {
        out.writeInt(surface.columns());
        for (int column = 0; column < surface.columns(); column++) {
            out.writeInt(surface.texture(column));
            out.writeFloat(surface.scale(column));
        }
        out.writeInt(surface.rows());
        for (int row = 0; row < surface.rows(); row++) {
            out.writeInt(surface.pixels(row));
        }
        for (int row = 0; row < surface.rows(); row++) {
            for (int column = 0; column < surface.columns(); column++) {
                out.writeByte(surface.lod(row, column));
            }
        }
    }

    private static Measurement.Surface surface(DataInputStream in) throws IOException {
        int[] textures = new int[FieldCodec.count(in, Integer.BYTES + Float.BYTES)];
        float[] scales = new float[textures.length];
        for (int column = 0; column < textures.length; column++) {
            textures[column] = texture(in);
            scales[column] = in.readFloat();
        }
        int[] pixels = new int[FieldCodec.count(in, Integer.BYTES + textures.length)];
        for (int row = 0; row < pixels.length; row++) {
            pixels[row] = FieldCodec.below(in.readInt(), Integer.MAX_VALUE);
        }
        byte[] lods = new byte[pixels.length * textures.length];
        in.readFully(lods);
        return new Measurement.Surface(textures, scales, pixels, lods);
    }
}
