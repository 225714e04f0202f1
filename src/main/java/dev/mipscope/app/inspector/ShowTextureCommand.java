package dev.mipscope.app.inspector;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.runtime.Engine;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The ShowTexture command, which opens or closes the texture viewer, or changes what it shows. */
final class ShowTextureCommand {
    private static final List<String> OPTIONS = List.of("-mip", "-channel", "-zoom", "-center", "-source");

    private final Inspector inspector;
    private final Engine engine;
    private final Viewer viewer;
    private final NameLookup names;

    ShowTextureCommand(Inspector inspector, Engine engine, Viewer viewer) {
        this.inspector = inspector;
        this.engine = engine;
        this.viewer = viewer;
        this.names = viewer.queries().names();
    }

    Command definition() {
        String[] channels = Stream.of(Channels.values()).map(Channels::name).toArray(String[]::new);
        return Command.named("ShowTexture", "Opens or closes the texture viewer")
                .help("It shows every mip, marked as resident, wanted and read by pixels, and makes no demand itself."
                        + " Without a name it opens on the clicked surface, or else on that under the crosshair. While"
                        + " it is open, options alone change what it shows, and ShowTexture alone closes it."
                        + " Screenshot -overlay captures it.")
                .optional(names.textureParam())
                .option(
                        "-mip",
                        "Shows this mip",
                        Param.integer("MIP", "By default the largest that is resident", 0, Integer.MAX_VALUE))
                .option("-channel", "Shows these channels", Param.choice("CHANNEL", "RGB by default", channels))
                .option(
                        "-zoom",
                        "Sets the size, in place of fitting the window",
                        Param.number(
                                "PERCENT",
                                "100 is a pixel for each texel of mip 0",
                                1,
                                100 * TextureViewerState.MOST_ZOOM))
                .option(
                        "-center",
                        "Puts this place in the middle",
                        Param.number("U", "From the left", 0, 1),
                        Param.number("V", "From the top", 0, 1))
                .option("-source", "Shows the source beside the cooked mip")
                .example("ShowTexture sign_01")
                .example("ShowTexture sign_01 -mip 0 -zoom 400 -source")
                .runs(this::run);
    }

    private Result run(Args args) throws CommandException {
        TextureViewer open = args.has("NAME") ? null : inspector.textureViewer();
        if (open != null && OPTIONS.stream().noneMatch(args::has)) {
            inspector.close();
            return Result.line(new JsonFields().put("open", false), "Closed the texture viewer.");
        }
        List<ManagedTexture> textures = open != null
                ? List.of(open.view.texture)
                : names.texturesOrPick(args.optionalText("NAME"), viewer.queries());
        int mipCount = textures.get(0).chain().mipCount();
        if (args.has("-mip") && args.integer("MIP") >= mipCount) {
            throw new CommandException("The smallest mip of " + textures.get(0).name() + " is " + (mipCount - 1) + ".");
        }
        TextureViewer shown = open != null ? open : inspector.show(textures, textures.get(0));
        apply(args, shown.view);
        engine.streamer().countEveryPixel();
        engine.streamer().refresh();
        return answer(shown);
    }

    private static void apply(Args args, TextureViewerState view) {
        if (args.has("-mip")) {
            view.chooseMip(args.integer("MIP"));
        }
        args.optionalText("CHANNEL").ifPresent(name -> view.channels = Channels.valueOf(name));
        if (args.has("-zoom")) {
            view.setZoom(args.number("PERCENT") / 100);
        }
        if (args.has("-center")) {
            view.centerOn(args.number("U"), args.number("V"));
        }
        view.showsSource |= args.has("-source");
    }

    private Result answer(TextureViewer shown) {
        TextureViewerState view = shown.view;
        OptionalDouble zoom = view.chosenZoom();
        List<MipRow> rows = view.texture.isUnopened() ? List.of() : shown.rows();
        JsonFields fields = new JsonFields()
                .put("open", true)
                .put("name", view.texture.name())
                .put("names", view.names)
                .put("mip", view.mip())
                .put("channel", view.channels.name())
                .put("zoomPercent", zoom.isPresent() ? 100 * zoom.getAsDouble() : null)
                .put("source", view.showsSource)
                .putEach("mips", rows, MipRow::fields);
        return Result.line(
                fields,
                "Showing mip " + view.mip() + " of ",
                Style.NAME.of(view.texture.label()),
                view.names.size() > 1 ? ", one of " + view.names.size() + ": " : ": ",
                TextureText.verdict(engine.streamer().status(), view.texture),
                ".",
                Style.DIM.of(viewer.screen().hasWindow() ? "" : " Screenshot FILE -overlay captures it."));
    }
}
