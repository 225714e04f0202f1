package dev.mipscope.streaming.trace;

import static dev.mipscope.streaming.trace.ChangeCodec.start;
import static dev.mipscope.streaming.trace.Fields.mips;
import static dev.mipscope.streaming.trace.Fields.seconds;
import static dev.mipscope.streaming.trace.Fields.texture;
import static dev.mipscope.streaming.trace.Fields.writeText;

import dev.mipscope.config.SavedValue;
import dev.mipscope.streaming.plan.Budget;
import dev.mipscope.streaming.plan.Force;
import dev.mipscope.streaming.plan.PlanSettings;
import dev.mipscope.streaming.plan.Viewpoint;
import dev.mipscope.streaming.transfer.TransferEvent;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The bytes of entries: a letter, and then the fields in order. Capitals are here, and small letters in
 * {@link ChangeCodec}. Stored traces depend on these letters, on this order and on the names of the enums' constants.
 */
final class EntryCodec {
    private EntryCodec() {}

    static void write(DataOutput out, Entry entry) throws IOException {
        if (entry instanceof Entry.Changed changed) {
            ChangeCodec.write(out, changed.change());
        } else if (entry instanceof Entry.Frame frame) {
            timed(out, 'F', frame.seconds());
        } else if (entry instanceof Entry.Views views) {
            start(out, 'V', views.views().size());
            for (Viewpoint view : views.views()) {
                writeView(out, view);
            }
        } else if (entry instanceof Entry.Planned planned) {
            timed(out, 'P', planned.seconds());
            out.writeLong(planned.settings().budget().poolBytes());
            out.writeLong(planned.settings().budget().marginBytes());
            out.writeDouble(planned.settings().orphanSeconds());
            out.writeBoolean(planned.settings().measuredDemand());
        } else if (entry instanceof Entry.Digest digest) {
            start(out, 'D', digest.digest());
        } else if (entry instanceof Entry.Moved moved) {
            timed(out, 'M', moved.seconds());
            out.writeInt(moved.texture());
            out.writeUTF(moved.event().name());
            out.writeByte(moved.fromMips());
            out.writeByte(moved.toMips());
        } else if (entry instanceof Entry.Figures figures) {
            timed(out, 'N', figures.seconds());
            out.writeLong(figures.poolSizeBytes());
            out.writeLong(figures.poolUsedBytes());
            out.writeLong(figures.wantedBytes());
            out.writeDouble(figures.sharpPercent());
        } else {
            writeRare(out, entry);
        }
    }

    /** A value that cannot be gives an {@link IllegalArgumentException}. */
    static Entry read(DataInputStream in) throws IOException {
        int letter = in.readUnsignedByte();
        return switch (letter) {
            case 'F' -> new Entry.Frame(seconds(in));
            case 'V' -> new Entry.Views(Fields.list(in, EntryCodec::view));
            case 'P' ->
                new Entry.Planned(
                        seconds(in),
                        new PlanSettings(new Budget(in.readLong(), in.readLong()), seconds(in), in.readBoolean()));
            case 'D' -> new Entry.Digest(in.readInt());
            case 'M' ->
                new Entry.Moved(seconds(in), texture(in), TransferEvent.valueOf(in.readUTF()), mips(in), mips(in));
            case 'N' -> new Entry.Figures(seconds(in), in.readLong(), in.readLong(), in.readLong(), in.readDouble());
            case 'S' -> new Entry.Configured(Fields.list(in, EntryCodec::value), in.readByte());
            case 'A' ->
                new Entry.TextureAdded(
                        texture(in), in.readUTF(), in.readUTF(), mips(in), Fields.chain(in), in.readBoolean());
            case 'G' -> new Entry.TextureGone(texture(in));
            case 'R' -> new Entry.Forcing(texture(in), Force.valueOf(in.readUTF()), in.readBoolean());
            case 'B' -> new Entry.Settling(seconds(in), in.readDouble());
            case 'O' -> new Entry.Stop(seconds(in), in.readBoolean());
            case 'J' -> new Entry.Cut();
            case 'X' -> new Entry.CountExpired();
            case 'U' -> new Entry.Refreshed(seconds(in));
            case 'W' -> new Entry.Resolution(in.readInt(), in.readInt());
            case 'C' -> new Entry.Command(seconds(in), in.readUTF());
            case 'K' -> new Entry.Camera(in.readUTF());
            case 'E' -> new Entry.End();
            default -> new Entry.Changed(ChangeCodec.read(letter, in));
        };
    }

    private static void writeRare(DataOutput out, Entry entry) throws IOException {
        if (entry instanceof Entry.Configured configured) {
            start(out, 'S', configured.values().size());
            for (SavedValue value : configured.values()) {
                writeText(out, value.section());
                writeText(out, value.owner());
                writeText(out, value.key());
                writeText(out, value.text());
            }
            out.writeByte(configured.anisotropy());
        } else if (entry instanceof Entry.TextureAdded added) {
            start(out, 'A', added.texture());
            writeText(out, added.name());
            writeText(out, added.group());
            out.writeByte(Math.min(added.cinematicMips(), added.chain().mipCount()));
            Fields.writeChain(out, added.chain());
            out.writeBoolean(added.readable());
        } else if (entry instanceof Entry.TextureGone gone) {
            start(out, 'G', gone.texture());
        } else if (entry instanceof Entry.Forcing forcing) {
            start(out, 'R', forcing.texture());
            out.writeUTF(forcing.force().name());
            out.writeBoolean(forcing.cinematic());
        } else if (entry instanceof Entry.Settling settling) {
            timed(out, 'B', settling.seconds());
            out.writeDouble(settling.limitSeconds());
        } else if (entry instanceof Entry.Stop stop) {
            timed(out, 'O', stop.seconds());
            out.writeBoolean(stop.counted());
        } else if (entry instanceof Entry.Cut) {
            out.writeByte('J');
        } else if (entry instanceof Entry.CountExpired) {
            out.writeByte('X');
        } else if (entry instanceof Entry.Refreshed refreshed) {
            timed(out, 'U', refreshed.seconds());
        } else if (entry instanceof Entry.Resolution resolution) {
            start(out, 'W', resolution.width());
            out.writeInt(resolution.height());
        } else if (entry instanceof Entry.Command command) {
            timed(out, 'C', command.seconds());
            writeText(out, command.text());
        } else if (entry instanceof Entry.Camera camera) {
            out.writeByte('K');
            writeText(out, camera.command());
        } else if (entry instanceof Entry.End) {
            out.writeByte('E');
        } else {
            throw new IllegalArgumentException("entry=" + entry + " has no letter");
        }
    }

    private static void timed(DataOutput out, char letter, double seconds) throws IOException {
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

    private static Viewpoint view(DataInputStream in) throws IOException {
        return new Viewpoint(
                in.readUTF(), in.readFloat(), in.readFloat(), in.readFloat(), in.readDouble(), in.readFloat());
    }

    private static SavedValue value(DataInputStream in) throws IOException {
        return new SavedValue(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF());
    }
}
