package dev.mipscope.diagnostics.pool;

import static dev.mipscope.console.text.Formats.megabytes;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.diagnostics.pool.PoolMap.Holder;
import dev.mipscope.diagnostics.pool.PoolMap.Run;
import dev.mipscope.diagnostics.pool.PoolMap.Use;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.overlay.PanelFigure;
import dev.mipscope.overlay.Panels;
import dev.mipscope.streaming.Streamer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The Stat Pool command, which draws a map of the pool and lists the textures that hold most of it. */
public final class PoolMapCommand {
    private PoolMapCommand() {}

    public static Command of(Streamer streamer, Supplier<Panels> panels) {
        return Command.named("Stat Pool", "Maps the pool, and lists the textures that hold most of it")
                .help("In a window it also toggles the live panel. With ContiguousPool=True the map goes by address"
                        + " and shows the holes; otherwise the textures are laid end to end, largest first. The JSON"
                        + " has every texture and every run of bytes.")
                .runs(args -> {
                    streamer.refresh();
                    panels.get().toggleFigure("Pool", () -> figure(PoolMap.of(streamer)));
                    PoolMap map = PoolMap.of(streamer);
                    List<Line> lines = new ArrayList<>(List.of(heading(map)));
                    lines.addAll(new PoolPicture(map).forTerminal());
                    lines.addAll(holders(map));
                    return new Result(fields(map), lines);
                });
    }

    private static PanelFigure figure(PoolMap map) {
        List<Line> lines = new ArrayList<>(List.of(heading(map)));
        List<PanelFigure.Box> boxes = new ArrayList<>();
        new PoolPicture(map).draw(lines, boxes);
        lines.add(Line.of(key(Use.NON_STREAMING), key(Use.WANTED), key(Use.SPARE)));
        lines.add(Line.of(key(Use.FILLING), key(Use.RETIRED), Style.DIM.of("  ░░ free")));
        lines.addAll(holders(map));
        return new PanelFigure(lines, boxes);
    }

    private static Line key(Use use) {
        return Line.of("  ", Span.colored("██", use.color.rgb()), Style.DIM.of(" " + use.meaning));
    }

    private static Line heading(PoolMap map) {
        long poolBytes = map.budget().poolBytes();
        return Line.of(
                Style.HEADING.of("Pool"),
                PanelCells.amount(map.usedBytes()),
                PanelCells.remark((poolBytes == 0 ? "no limit" : "of " + megabytes(poolBytes))
                        + (map.byAddress() ? ", by address" : ", largest first")));
    }

    private static List<Line> holders(PoolMap map) {
        List<Holder> holders = map.holders();
        if (holders.isEmpty()) {
            return List.of(Line.of(Style.DIM.of("  No texture holds any of it.")));
        }
        Table table = new Table().left("", "Texture").right("Mips", "Holds", "Spare");
        int listed = Math.min(PoolPicture.LETTERS, holders.size());
        for (int rank = 0; rank < listed; rank++) {
            Holder holder = holders.get(rank);
            table.row(
                    Style.HEADING.of(Formats.letter(rank)),
                    Style.NAME.of(holder.texture().label()),
                    holder.texture().residentMips(),
                    megabytes(holder.sizeBytes()),
                    megabytes(holder.spareBytes()));
        }
        List<Holder> rest = holders.subList(listed, holders.size());
        if (!rest.isEmpty()) {
            table.row(
                    "",
                    Style.DIM.of(Formats.count(rest.size(), "other")),
                    "",
                    megabytes(rest.stream().mapToLong(Holder::sizeBytes).sum()),
                    megabytes(rest.stream().mapToLong(Holder::spareBytes).sum()));
        }
        return table.lines().stream().map(line -> Line.of("  ", line)).toList();
    }

    private static JsonFields fields(PoolMap map) {
        return new JsonFields()
                .put("poolSizeBytes", map.budget().poolBytes())
                .put("poolUsedBytes", map.usedBytes())
                .put("byAddress", map.byAddress())
                .put(
                        "textures",
                        map.holders().stream().map(PoolMapCommand::fields).toList())
                .put("runs", map.runs().stream().map(PoolMapCommand::fields).toList());
    }

    private static JsonFields fields(Holder holder) {
        return new JsonFields()
                .put("name", holder.texture().name())
                .put("residentMips", holder.texture().residentMips())
                .put("sizeBytes", holder.sizeBytes())
                .put("spareBytes", holder.spareBytes());
    }

    private static JsonFields fields(Run run) {
        return new JsonFields()
                .put("texture", run.use() == Use.RETIRED ? null : run.texture())
                .put("use", run.use().label)
                .put("offsetBytes", run.offsetBytes())
                .put("sizeBytes", run.sizeBytes());
    }
}
