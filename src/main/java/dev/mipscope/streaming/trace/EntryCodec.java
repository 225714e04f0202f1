package dev.mipscope.streaming.trace;

import static dev.mipscope.streaming.trace.FieldCodec.mips;
import static dev.mipscope.streaming.trace.FieldCodec.seconds;
import static dev.mipscope.streaming.trace.FieldCodec.texture;
import static dev.mipscope.streaming.trace.FieldCodec.writeTagged;
import static dev.mipscope.streaming.trace.FieldCodec.writeText;

import dev.mipscope.config.layers.SavedValue;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.transfer.TransferEvent;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Writes and reads a trace's entries. Each is a letter, and then its fields in order. This class handles the upper-case
 * letters, and {@link ChangeCodec} the lower-case ones. Stored traces depend on these letters, on this order and on the
 * names of the enums' constants.
 */
final class EntryCodec {
    private EntryCodec() {}

    static void write(DataOutput out, TraceEntry entry) throws IOException {
        if (entry instanceof TraceEntry.Changed changed) {
            ChangeCodec.write(out, changed.change());
        } else if (entry instanceof TraceEntry.Frame frame) {
            writeTimed(out, 'F', frame.seconds());
        } else if (entry instanceof TraceEntry.Idle idle) {
            writeTimed(out, 'I', idle.seconds());
        } else if (entry instanceof TraceEntry.Views views) {
            boolean anyOrthographic = views.views().stream().anyMatch(view -> view.leastDistance() > 0);
            writeTagged(out, anyOrthographic ? 'Y' : 'V', views.views().size());
            for (Viewpoint view : views.views()) {
                writeView(out, view);
                if (anyOrthographic) {
                    out.writeFloat(view.leastDistance());
                }
            }
        } else if (entry instanceof TraceEntry.Planned planned) {
            int budgetMipBias = planned.settings().budgetMipBias();
            writeTimed(out, budgetMipBias == 0 ? 'P' : 'Q', planned.seconds());
            out.writeLong(planned.settings().budget().poolBytes());
            out.writeLong(planned.settings().budget().marginBytes());
            out.writeDouble(planned.settings().orphanSeconds());
            out.writeBoolean(planned.settings().measuredDemand());
            if (budgetMipBias != 0) {
                out.writeByte(budgetMipBias);
            }
        } else if (entry instanceof TraceEntry.Digest digest) {
            writeTagged(out, 'D', digest.digest());
        } else if (entry instanceof TraceEntry.Moved moved) {
            writeTimed(out, 'M', moved.seconds());
            out.writeInt(moved.texture());
            out.writeUTF(moved.event().name());
            out.writeByte(moved.fromMips());
            out.writeByte(moved.toMips());
        } else if (entry instanceof TraceEntry.Figures figures) {
            writeTimed(out, 'N', figures.seconds());
            out.writeLong(figures.poolSizeBytes());
            out.writeLong(figures.poolUsedBytes());
            out.writeLong(figures.demandBytes());
            out.writeDouble(figures.sharpPercent());
        } else {
            writeRare(out, entry);
        }
    }

    /** Reads one entry. An impossible value throws {@link IllegalArgumentException}. */
    static TraceEntry read(DataInputStream in) throws IOException {
        int letter = in.readUnsignedByte();
        return switch (letter) {
            case 'F' -> new TraceEntry.Frame(seconds(in));
            case 'V' -> new TraceEntry.Views(FieldCodec.list(in, from -> view(from, false)));
            case 'Y' -> new TraceEntry.Views(FieldCodec.list(in, from -> view(from, true)));
            case 'P', 'Q' ->
                new TraceEntry.Planned(
                        seconds(in),
                        new PlanSettings(
                                new Budget(in.readLong(), in.readLong()),
                                seconds(in),
                                in.readBoolean(),
                                letter == 'Q' ? in.readUnsignedByte() : 0));
            case 'D' -> new TraceEntry.Digest(in.readInt());
            case 'M' ->
                new TraceEntry.Moved(seconds(in), texture(in), TransferEvent.valueOf(in.readUTF()), mips(in), mips(in));
            case 'N' ->
                new TraceEntry.Figures(seconds(in), in.readLong(), in.readLong(), in.readLong(), in.readDouble());
            case 'S' -> new TraceEntry.Configured(FieldCodec.list(in, EntryCodec::value), in.readByte());
            case 'A', 'T' ->
                new TraceEntry.TextureAdded(
                        texture(in),
                        in.readUTF(),
                        in.readUTF(),
                        mips(in),
                        FieldCodec.chain(in),
                        in.readBoolean(),
                        letter == 'T');
            case 'G' -> new TraceEntry.TextureGone(texture(in));
            case 'R' -> new TraceEntry.Forcing(texture(in), Force.valueOf(in.readUTF()), in.readBoolean());
            case 'B' -> new TraceEntry.Settling(seconds(in), in.readDouble());
            case 'O' -> new TraceEntry.Stop(seconds(in), in.readBoolean());
            case 'J' -> new TraceEntry.Cut();
            case 'X' -> new TraceEntry.CountExpired();
            case 'L' -> new TraceEntry.SharpnessReported();
            case 'U' -> new TraceEntry.Refreshed(seconds(in));
            case 'W' -> new TraceEntry.Resolution(in.readInt(), in.readInt());
            case 'C' -> new TraceEntry.Command(seconds(in), in.readUTF());
            case 'K' -> new TraceEntry.Camera(in.readUTF());
            case 'H' -> new TraceEntry.Facing(FieldCodec.vector(in));
            case 'I' -> new TraceEntry.Idle(seconds(in));
            case 'E' -> new TraceEntry.End();
            default -> new TraceEntry.Changed(ChangeCodec.read(letter, in));
        };
    }

    private static void writeRare(DataOutput out, TraceEntry entry) throws IOException {
        if (entry instanceof TraceEntry.Configured configured) {
            writeTagged(out, 'S', configured.values().size());
            for (SavedValue value : configured.values()) {
                writeText(out, value.section());
                writeText(out, value.owner());
                writeText(out, value.key());
                writeText(out, value.text());
            }
            out.writeByte(configured.anisotropy());
        } else if (entry instanceof TraceEntry.TextureAdded added) {
            writeTagged(out, added.isKeptAsPalette() ? 'T' : 'A', added.texture());
            writeText(out, added.name());
            writeText(out, added.group());
            out.writeByte(Math.min(added.cinematicMips(), added.chain().mipCount()));
            FieldCodec.writeChain(out, added.chain());
            out.writeBoolean(added.readable());
        } else if (entry instanceof TraceEntry.TextureGone gone) {
            writeTagged(out, 'G', gone.texture());
        } else if (entry instanceof TraceEntry.Forcing forcing) {
            writeTagged(out, 'R', forcing.texture());
            out.writeUTF(forcing.force().name());
            out.writeBoolean(forcing.cinematic());
        } else if (entry instanceof TraceEntry.Settling settling) {
            writeTimed(out, 'B', settling.seconds());
            out.writeDouble(settling.limitSeconds());
        } else if (entry instanceof TraceEntry.Stop stop) {
            writeTimed(out, 'O', stop.seconds());
            out.writeBoolean(stop.counted());
        } else if (entry instanceof TraceEntry.Cut) {
            out.writeByte('J');
        } else if (entry instanceof TraceEntry.CountExpired) {
            out.writeByte('X');
        } else if (entry instanceof TraceEntry.SharpnessReported) {
            out.writeByte('L');
        } else if (entry instanceof TraceEntry.Refreshed refreshed) {
            writeTimed(out, 'U', refreshed.seconds());
        } else if (entry instanceof TraceEntry.Resolution resolution) {
            writeTagged(out, 'W', resolution.width());
            out.writeInt(resolution.height());
        } else if (entry instanceof TraceEntry.Command command) {
            writeTimed(out, 'C', command.seconds());
            writeText(out, command.text());
        } else if (entry instanceof TraceEntry.Camera camera) {
            out.writeByte('K');
            writeText(out, camera.command());
        } else if (entry instanceof TraceEntry.Facing facing) {
            out.writeByte('H');
            FieldCodec.writeVector(out, facing.forward());
        } else if (entry instanceof TraceEntry.End) {
            out.writeByte('E');
        } else {
            throw new IllegalArgumentException("entry=" + entry + " has no letter");
        }
    }

    private static void writeTimed(DataOutput out, char letter, double seconds) throws IOException {
        out.writeByte(letter);
        out.writeDouble(seconds);
    }

    private static void writeView(DataOutput out, Viewpoint view) throws IOException {
        writeText(out, view.name());
        out.writeFloat(view.x());
        out.writeFloat(view.y());
        out.writeFloat(view.z());
        out.writeDouble(view.pixelsPerUnit());
        out.writeFloat(view.boost());
    }

    private static Viewpoint view(DataInputStream in, boolean hasLeastDistance) throws IOException {
        return new Viewpoint(
                in.readUTF(),
                in.readFloat(),
                in.readFloat(),
                in.readFloat(),
                in.readDouble(),
                in.readFloat(),
                hasLeastDistance ? in.readFloat() : 0);
    }

    private static SavedValue value(DataInputStream in) throws IOException {
        return new SavedValue(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF());
    }
}
