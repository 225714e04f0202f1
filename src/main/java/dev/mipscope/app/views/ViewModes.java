package dev.mipscope.app.views;

import dev.mipscope.config.TextureGroup;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.Panels;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.render.tint.Tint;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.World;
import dev.mipscope.scene.mesh.TextureSlot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ViewMode command. It tells the renderer how to tint the scene, and has it highlight the textures that
 * TrackTexture follows.
 */
public final class ViewModes {
    private static final String NORMAL = "Normal";
    private static final String[] NAMES = {
        NORMAL, "MipBalance", "ResidentMip", "StreamType", "TextureGroup", "TexelDensity", "TexelsPerPixel", "Activity"
    };
    private static final double DEFAULT_TEXELS_PER_UNIT = 512;

    private final Engine engine;
    private final World world;
    private final Panels panels;
    private final ActivityMode activity;
    private String name = NORMAL;
    private @Nullable ViewMode mode;

    /** The one texture slot that the mode looks at, or null if {@code -slot} was not given. */
    private @Nullable String slot;

    public ViewModes(Engine engine, World world, Panels panels, DoubleSupplier seconds) {
        this.engine = engine;
        this.world = world;
        this.panels = panels;
        activity = new ActivityMode(engine.streamer().inventory(), seconds);
    }

    public Command command() {
        return Command.named("ViewMode", "Colours the scene by what streaming does to it, and prints the legend")
                .help("MipBalance shows how many mips each pixel is short of or has spare, ResidentMip the size of the"
                        + " largest resident mip, TexelDensity the source's texels for each unit of the scene, and"
                        + " Activity what has lately gained or lost mips. MipBalance and Activity look at all of a"
                        + " material's textures, and the others at its first, usually the base colour. Normal goes"
                        + " back. Screenshot shows the mode, and with -overlay its legend.")
                .optional(Param.choice("MODE", "Without it, the present legend is printed", NAMES))
                .option(
                        "-slot",
                        "Looks at this texture of each material alone",
                        Param.word("SLOT", "Such as baseColor, normal or specular")
                                .completing(this::slotNames))
                .option(
                        "-target",
                        "For TexelDensity, the middle of the scale; 512 by default",
                        Param.number("TEXELS", "For each unit of the scene", 0.001, 1e9))
                .example("ViewMode MipBalance")
                .runs(this::choose);
    }

    public DebugColoring coloring(boolean withHighlights) {
        ViewMode shown = mode;
        boolean highlights = withHighlights && !engine.tracked().isEmpty();
        if (shown == null && !highlights) {
            return DebugColoring.NONE;
        }
        return new DebugColoring(
                shown == null ? null : sampled -> paint(shown, sampled),
                highlights ? texture -> engine.tracked().contains(engine.binding(texture)) : null);
    }

    private Result choose(Args args) throws CommandException {
        if (!engine.gpu().device().caps().drawsPixels()) {
            throw new CommandException("The none device draws no pixels. Run with --device offscreen.");
        }
        String asked = args.optionalText("MODE").orElse(NORMAL);
        if (args.has("-target") && !asked.equals("TexelDensity")) {
            throw new CommandException("-target goes with ViewMode TexelDensity alone.");
        } else if (args.has("-slot") && asked.equals(NORMAL)) {
            throw new CommandException("-slot needs a mode other than Normal, such as ViewMode ResidentMip.");
        }
        if (args.has("MODE")) {
            slot = args.has("-slot") ? slotNamed(args.text("SLOT")) : null;
            name = asked;
            ViewMode chosen = create(args.number("TEXELS", DEFAULT_TEXELS_PER_UNIT));
            mode = chosen;
            panels.setLegend(chosen == null ? null : () -> onScreen(chosen));
        }
        engine.streamer().refresh();
        return answer();
    }

    /**
     * Returns the names of the texture slots that the viewer's shaders read, and then any others that the scene's
     * materials have.
     */
    private List<String> slotNames() {
        return Stream.concat(
                        BoundMaterial.SHADED_SLOTS.stream(),
                        world.objects().stream()
                                .flatMap(object -> object.material().otherMaps().stream())
                                .map(TextureSlot::name))
                .distinct()
                .toList();
    }

    private String slotNamed(String typed) throws CommandException {
        List<String> names = slotNames();
        return names.stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "SLOT must be one of " + String.join(", ", names) + ", not \"" + typed + "\"."));
    }

    private @Nullable ViewMode create(double texelsPerUnit) {
        return switch (name) {
            case "MipBalance" -> new MipBalanceMode();
            case "ResidentMip" -> new ResidentMipMode();
            case "StreamType" -> new StreamTypeMode();
            case "TextureGroup" -> new GroupMode(groupsInUse());
            case "TexelDensity" -> DensityMode.perUnit(texelsPerUnit);
            case "TexelsPerPixel" -> DensityMode.perPixel();
            case "Activity" -> activity;
            default -> null;
        };
    }

    private Result answer() {
        JsonFields fields = new JsonFields().put("mode", name).put("slot", slot);
        if (mode == null) {
            return Result.line(
                    fields.put("legend", List.of()),
                    "The view is normal. ",
                    Style.DIM.of("Modes: " + String.join(", ", List.of(NAMES).subList(1, NAMES.length)) + "."));
        }
        List<LegendEntry> entries = entries(mode);
        int columns = entries.stream()
                .mapToInt(entry -> entry.onScreen().columns())
                .max()
                .orElse(0);
        List<Line> lines = new ArrayList<>(List.of(heading(mode)));
        entries.forEach(entry -> lines.add(entry.withColorName(columns)));
        return new Result(fields.putEach("legend", entries, LegendEntry::fields), lines);
    }

    private List<Line> onScreen(ViewMode shown) {
        return Stream.concat(Stream.of(heading(shown)), entries(shown).stream().map(LegendEntry::onScreen))
                .toList();
    }

    private Line heading(ViewMode shown) {
        return Line.of(Style.HEADING.of(shown.title()), Style.DIM.of(slot == null ? "" : "  " + slot));
    }

    private static List<LegendEntry> entries(ViewMode shown) {
        return Stream.concat(Stream.of(LegendEntry.NO_TEXTURE), shown.legend().stream())
                .toList();
    }

    private Tint paint(ViewMode shown, List<Tint.Sampled> sampled) {
        List<ViewMode.Use> uses = sampled.stream()
                .filter(read -> includesSlot(read.slot()))
                .map(read -> new ViewMode.Use(read.slot(), engine.binding(read.texture())))
                .toList();
        return uses.isEmpty() ? LegendEntry.NO_TEXTURE.paint() : shown.paint(uses);
    }

    private List<String> groupsInUse() {
        Set<String> used = world.objects().stream()
                .flatMap(object -> object.material().slots().stream()
                        .filter(read -> includesSlot(read.name()))
                        .limit(1))
                .map(read -> engine.binding(read.texture()).policy().group().name())
                .collect(Collectors.toSet());
        return engine.config().groups().stream()
                .map(TextureGroup::name)
                .filter(used::contains)
                .toList();
    }

    private boolean includesSlot(String slotName) {
        return slot == null || slot.equals(slotName);
    }
}
