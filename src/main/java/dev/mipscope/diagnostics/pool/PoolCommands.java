package dev.mipscope.diagnostics.pool;

import dev.mipscope.base.EnumWords;
import dev.mipscope.base.Units;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.memory.ModelledHeap;
import dev.mipscope.streaming.PoolControls;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.StreamingDetails.Share;
import dev.mipscope.streaming.TextureStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The commands TextureGroups, StreamOut, PauseStreaming, CancelStreaming and DefragTexturePool. */
public final class PoolCommands {
    private final Streamer streamer;
    private final PoolControls controls;
    private final SettingsAccess config;

    public PoolCommands(Streamer streamer, SettingsAccess config) {
        this.streamer = streamer;
        this.controls = streamer.controls();
        this.config = config;
    }

    public Command[] all() {
        return new Command[] {
            Command.named("TextureGroups", "Lists each group's limits and what its textures hold and want")
                    .option("-all", "Also prints the groups that have no texture")
                    .runs(args -> groups(args.has("-all"))),
            Command.named("StreamOut", "Frees pool memory at once, as a panic does")
                    .help("Textures go down to their tails: unwanted and unseen ones first, the Character groups last."
                            + " What is still wanted streams back in, unless streaming is paused.")
                    .required(Param.number("MB", "The least to free", 0, 1 << 20))
                    .example("StreamOut 10")
                    .runs(args -> streamOut(args.number("MB"))),
            Command.named("PauseStreaming", "Pauses streaming, or resumes it")
                    .help(
                            "Loads under way finish and demand is still worked out. New textures still get their tails, and"
                                    + " a pool that is made smaller is still obeyed.")
                    .optional(Param.choice("STATE", "Without it, the command toggles", "on", "off"))
                    .example("PauseStreaming off")
                    .runs(args ->
                            pause(args.optionalText("STATE").map("on"::equals).orElse(!controls.isPaused()))),
            Command.named("CancelStreaming", "Cancels every pending request")
                    .help("What is still wanted is asked for again, unless streaming is paused.")
                    .runs(args -> cancel()),
            Command.named("DefragTexturePool", "Closes the holes of the modelled heap that ContiguousPool keeps")
                    .runs(args -> defragment())
        };
    }

    private Result groups(boolean all) {
        streamer.refresh();
        Map<String, Share> shares = new HashMap<>();
        Share total = Share.NONE;
        for (TextureStatus status : streamer.status().statuses()) {
            String group = status.policy().group().name();
            shares.put(group, shares.getOrDefault(group, Share.NONE).plus(status));
            total = total.plus(status);
        }
        Table table = new Table()
                .left("Group")
                .right("Textures", "Resident", "Wanted", "MinLODSize", "MaxLODSize", "LODBias", "Streamed mips")
                .left("Filter", "Cinematic")
                .expendable("Cinematic", "Streamed mips", "MinLODSize", "Filter");
        List<JsonFields> groups = new ArrayList<>();
        for (TextureGroup group : config.current().groups()) {
            Share share = shares.getOrDefault(group.name(), Share.NONE);
            boolean cinematic = streamer.inventory().forces().isCinematic(group.name());
            String minMagFilter = EnumWords.of(group.minMagFilter());
            String mipFilter = EnumWords.of(group.mipFilter());
            if (all || share.textures() > 0) {
                table.row(
                        (share.textures() > 0 ? Style.NAME : Style.DIM).of(group.name()),
                        share.textures(),
                        Formats.megabytes(share.residentBytes()),
                        Formats.megabytes(share.wantedBytes()),
                        group.minLodSize(),
                        group.maxLodSize(),
                        group.lodBias(),
                        group.numStreamedMips() < 0 ? "all" : group.numStreamedMips(),
                        minMagFilter + ", " + mipFilter,
                        cinematic ? "on" : "");
            }
            groups.add(new JsonFields()
                    .put("name", group.name())
                    .putAll(DetailsCommand.fields(share))
                    .put("minLODSize", group.minLodSize())
                    .put("maxLODSize", group.maxLodSize())
                    .put("lodBias", group.lodBias())
                    .put("numStreamedMips", group.numStreamedMips())
                    .put("minMagFilter", minMagFilter)
                    .put("mipFilter", mipFilter)
                    .put("cinematic", cinematic));
        }
        table.total(
                "All",
                total.textures(),
                Formats.megabytes(total.residentBytes()),
                Formats.megabytes(total.wantedBytes()),
                "",
                "",
                "",
                "",
                "",
                "");
        Text text = new Text().table(table);
        if (!all && shares.size() < groups.size()) {
            text.line(Style.DIM.of("Left out: " + Formats.count(groups.size() - shares.size(), "empty group")
                    + ", which -all prints."));
        }
        return Result.of(new JsonFields().put("groups", groups), text);
    }

    private Result streamOut(double megabytes) {
        streamer.refresh();
        long bytes = Units.toBytes(megabytes);
        PoolControls.Evicted evicted = controls.streamOut(bytes);
        return Result.line(
                new JsonFields().put("freedBytes", evicted.bytes()).put("texturesStreamedOut", evicted.textures()),
                "Streamed out " + Formats.megabytes(evicted.bytes()) + " from "
                        + Formats.count(evicted.textures(), "texture"),
                evicted.bytes() < bytes ? "; only tails and non-streaming textures are left." : ".");
    }

    private Result pause(boolean paused) {
        controls.setPaused(paused);
        return Result.line(
                new JsonFields().put("paused", paused),
                paused ? "Streaming is paused. PauseStreaming resumes it." : "Streaming is running.");
    }

    private Result cancel() {
        int cancelled = controls.cancelAll();
        return Result.line(
                new JsonFields().put("cancelled", cancelled), "Cancelled " + Formats.count(cancelled, "request") + ".");
    }

    private Result defragment() throws CommandException {
        if (controls.pool().fragmentation().isEmpty()) {
            throw new CommandException("The pool is a byte budget with no addresses, so it cannot fragment."
                    + " Set ContiguousPool True models a heap.");
        }
        ModelledHeap.Moves moves = controls.pool().defragment();
        return Result.line(
                new JsonFields().put("movedAllocations", moves.blocks()).put("movedBytes", moves.bytes()),
                EventLog.defragmentation(moves.blocks(), moves.bytes()));
    }
}
