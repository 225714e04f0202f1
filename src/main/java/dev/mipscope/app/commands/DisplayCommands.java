package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Screen;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.platform.Adapter;
import dev.mipscope.platform.Monitor;
import dev.mipscope.platform.PlatformException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The commands that list the GPUs and monitors (ListDisplays), and set the resolution and fullscreen (SetRes). */
final class DisplayCommands {
    private final Viewer viewer;
    private final Screen screen;
    private final Gpu gpu;

    DisplayCommands(Viewer viewer, Gpu gpu) {
        this.viewer = viewer;
        this.screen = viewer.screen();
        this.gpu = gpu;
    }

    Command[] all() {
        return new Command[] {
            Command.named("ListDisplays", "Lists the adapter in use, those that EGL knows, and each monitor's modes")
                    .runs(args -> list()),
            Command.named("SetRes", "Sets the size of the picture, and whether the window fills a monitor")
                    .help("Fullscreen takes one of the modes in ListDisplays. Without a window it sets the size of"
                            + " screenshots and of the view that textures stream for. Alt+Enter switches between the"
                            + " window and the whole monitor.")
                    .required(Param.word("WxH", "Width and height"))
                    .optional(Param.choice("MODE", "Without it, the mode stays", "windowed", "fullscreen"))
                    .example("SetRes 1920x1080 fullscreen")
                    .runs(this::setResolution)
        };
    }

    private Result setResolution(Args args) throws CommandException {
        PictureSize size;
        try {
            size = PictureSize.parse(args.text("WxH"));
        } catch (IllegalArgumentException e) {
            throw new CommandException("WxH: " + e.getMessage() + ".", e);
        }
        viewer.resize(size, args.optionalText("MODE").map("fullscreen"::equals).orElse(screen.isFullscreen()));
        boolean granted = screen.size().equals(size);
        return Result.line(picture(), "The picture is " + describePicture(), granted ? "." : ", as the desktop chose.");
    }

    private JsonFields picture() {
        return new JsonFields()
                .put("width", screen.width())
                .put("height", screen.height())
                .put("fullscreen", screen.isFullscreen());
    }

    private String describePicture() {
        String where = !screen.hasWindow() ? "" : screen.isFullscreen() ? ", fullscreen" : ", windowed";
        return screen.size() + where;
    }

    private Result list() {
        DeviceCaps caps = gpu.device().caps();
        Text text = new Text()
                .heading("Adapters")
                .row("In use", caps.description())
                .row("Multisampling", caps.maxSamples() > 1 ? "up to " + caps.maxSamples() + "x" : "none")
                .row("Picture", describePicture());
        List<JsonFields> adapters = new ArrayList<>();
        for (Adapter adapter : Adapter.all()) {
            text.row(adapters.isEmpty() ? "EGL lists" : "", adapter.name());
            adapters.add(new JsonFields().put("name", adapter.name()).put("software", adapter.software()));
        }
        if (adapters.isEmpty()) {
            text.row("EGL lists", Style.DIM.of("none"));
        }
        List<JsonFields> monitors = new ArrayList<>();
        try {
            Monitor.all().forEach(monitor -> monitors.add(describe(monitor, text)));
        } catch (PlatformException e) {
            text.line(Style.DIM.of("No monitors: " + e.getMessage() + "."));
        }
        return Result.of(
                picture()
                        .put("adapter", caps.description())
                        .put("maxSamples", caps.maxSamples())
                        .put("adapters", adapters)
                        .put("monitors", monitors),
                text);
    }

    private static JsonFields describe(Monitor monitor, Text text) {
        text.heading("Monitor " + monitor.name() + (monitor.primary() ? " (primary)" : ""));
        Map<String, List<String>> ratesBySize = new LinkedHashMap<>();
        for (Monitor.Mode mode : monitor.modes()) {
            String rate = mode.refreshHz() > 0 ? mode.refreshHz() + " Hz" : "rate unknown";
            ratesBySize
                    .computeIfAbsent(mode.width() + "x" + mode.height(), size -> new ArrayList<>())
                    .add(mode.equals(monitor.current()) ? rate + " (current)" : rate);
        }
        ratesBySize.forEach((size, rates) -> text.row(size, String.join(", ", rates)));
        return new JsonFields()
                .put("name", monitor.name())
                .put("primary", monitor.primary())
                .put("current", fields(monitor.current()))
                .putEach("modes", monitor.modes(), DisplayCommands::fields);
    }

    private static JsonFields fields(Monitor.Mode mode) {
        return new JsonFields()
                .put("width", mode.width())
                .put("height", mode.height())
                .put("refreshHz", mode.refreshHz() > 0 ? mode.refreshHz() : null);
    }
}
