package dev.mipscope.app;

import dev.mipscope.app.commands.CameraCommands;
import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.base.PictureSize;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Numbers;
import dev.mipscope.console.output.Origin;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.texture.cache.TextureCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The program's command-line options, whose fields picocli fills in. */
@CommandLine.Command(
        name = "mipscope",
        mixinStandardHelpOptions = true,
        versionProvider = Options.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description =
                "Streams a scene's textures through a fixed pool, and explains what it does. Type Help at the prompt.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Success",
            "1:A scripted command failed (later ones still ran), --strict met a warning, memory ran out, the output"
                    + " could not be written, or the program had to stop, as for a shader that does not compile",
            "2:Bad usage, or a scene, ini file or script that cannot be read",
            "3:The device asked for is not available"
        })
final class Options {
    /** The commands of one --exec or --script option. */
    interface Commands {
        void submitTo(Console console) throws CommandException;
    }

    @Parameters(
            paramLabel = "SCENE",
            arity = "0..1",
            description =
                    "A glTF, OBJ or FBX model, an image, or a folder of images. Without it, the demo world opens.")
    @Nullable
    Path scene;

    @Option(
            names = "--ini",
            paramLabel = "FILE",
            description = "Reads settings over the defaults, and watches the file. Repeatable; later wins.")
    List<Path> iniFiles = new ArrayList<>();

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "Lays one of the files' profiles over the rest of them, and under --set.")
    @Nullable
    String profile;

    @Option(names = "--set", paramLabel = "Key=Value", description = "One setting, over the files. Repeatable.")
    List<String> settings = new ArrayList<>();

    @Option(
            names = "--camera",
            paramLabel = "\"x y z tx ty tz\"",
            converter = PoseConverter.class,
            description = "The eye and its target from the start, with an optional vertical field of view in degrees."
                    + " It also takes the line that Camera prints.")
    @Nullable
    CameraPose camera;

    @Option(
            names = "--device",
            paramLabel = "window|offscreen|none",
            converter = DeviceConverter.class,
            description = "offscreen is OpenGL with no display; none needs no GPU. Default: the first that works.")
    @Nullable
    DeviceKind device;

    @Option(
            names = "--size",
            paramLabel = "WxH",
            converter = SizeConverter.class,
            description = "The picture in pixels, up to " + PictureSize.MAX_SIDE
                    + " a side. Its height decides which mips are"
                    + " wanted, on none too. Default: the Resolution setting, or 1280x720.")
    @Nullable
    PictureSize size;

    @Option(names = "--fixed-step", description = "Each frame is 1/60 s and the run repeats exactly. none implies it.")
    boolean fixedStep;

    @Option(names = "--json", description = "One JSON object a line on standard output; logs go to standard error.")
    boolean json;

    @Option(names = "--strict", description = "Any warning fails the run, which still goes on to its end.")
    boolean strict;

    @Option(
            names = "--survey",
            paramLabel = "DIR",
            description =
                    "Surveys the scene, writes survey.json and report.html there, prints each platform's pool and exits. It runs"
                            + " offscreen on a fixed step, after any --exec and --script.")
    @Nullable
    Path surveyFolder;

    @Option(
            names = "--cook",
            description =
                    "Fills the cache, for the levels that the scene names too, and exits. It needs no GPU and runs"
                            + " no commands.")
    boolean cook;

    @Option(
            names = "--pack",
            paramLabel = "DIR",
            description =
                    "Does as --cook, and writes the textures there as a pack, which a game ships in place of their"
                            + " sources.")
    @Nullable
    Path packFolder;

    @Option(
            names = "--clear-cache",
            description = "Deletes the cooked textures and exits; with --cook, before cooking.")
    boolean clearCache;

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            description = "Where cooked textures and the demo world are kept. Default: your cache folder.")
    Path cacheFolder = TextureCache.defaultFolder();

    @Option(
            names = "--write-ini",
            paramLabel = "FILE",
            description = "Writes the default settings, each with its comment, to a new file and exits.")
    @Nullable
    Path defaultIniFile;

    @Option(
            names = "--self-test",
            description = "Checks this machine's OpenGL driver, prints one row for each check, and exits: with 1 if any"
                    + " failed.")
    boolean selfTest;

    /** The --exec and --script options, in the order in which they were given. */
    final List<Commands> commands = new ArrayList<>();

    @Option(
            names = "--exec",
            paramLabel = "\"A; B\"",
            description = "Commands to run once the scene is loaded, before those from standard input. Repeatable.")
    void exec(String text) {
        commands.add(console -> console.submit(text, Origin.SCRIPT));
    }

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description = "A file of commands, run in order with --exec. Repeatable.")
    void script(Path file) {
        commands.add(console -> console.submitScript(file));
    }

    /** Returns whether the run only cooks, with no GPU and no commands. */
    boolean onlyCooks() {
        return cook || packFolder != null;
    }

    /** Returns whether the options name a scene, or something to do in the demo world. */
    boolean asksForScene() {
        return scene != null || !commands.isEmpty() || surveyFolder != null;
    }

    static String version() {
        String version = Options.class.getPackage().getImplementationVersion();
        return "Mipscope " + Objects.requireNonNullElse(version, "(not packaged)");
    }

    static final class SizeConverter implements CommandLine.ITypeConverter<PictureSize> {
        @Override
        public PictureSize convert(String text) {
            try {
                return PictureSize.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class DeviceConverter implements CommandLine.ITypeConverter<DeviceKind> {
        @Override
        public DeviceKind convert(String text) {
            for (DeviceKind kind : DeviceKind.values()) {
                if (kind.toString().equalsIgnoreCase(text)) {
                    return kind;
                }
            }
            throw new TypeConversionException("'" + text + "' is not window, offscreen or none");
        }
    }

    /** Parses the line that {@code Camera} prints, with or without its first word. */
    static final class PoseConverter implements CommandLine.ITypeConverter<CameraPose> {
        @Override
        public CameraPose convert(String text) {
            List<String> words = CameraLines.words(text.strip().replaceFirst("(?i)^camera\\s+", ""));
            if (words.size() != 6 && words.size() != 7) {
                throw new TypeConversionException(
                        "'" + text + "' is not six numbers in quotes, such as \"0 2 5 0 1 0\"");
            }
            try {
                double[] numbers = {0, 0, 0, 0, 0, 0, CameraPose.DEFAULT_FOV_Y_DEGREES};
                for (int i = 0; i < words.size(); i++) {
                    numbers[i] = Numbers.parse(
                            CameraCommands.POSE_NAMES.get(i),
                            words.get(i),
                            Double.NEGATIVE_INFINITY,
                            Double.POSITIVE_INFINITY);
                }
                return CameraCommands.pose(numbers);
            } catch (CommandException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {version()};
        }
    }
}
