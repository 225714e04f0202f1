package dev.mipscope.bench.scale;

import dev.mipscope.console.text.Formats;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The program behind {@code scripts/make-world}. */
@Command(
        name = "scripts/make-world",
        description =
                "Writes a city as a glTF scene with a tour. Every wall, roof and plot has a numbered BC1 texture of its own.")
public final class MakeWorld implements Callable<Integer> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([MGT])B", Pattern.CASE_INSENSITIVE);
    private static final int LARGEST_SIDE = 8192;
    /** The glTF is put together on the heap, and is read onto it. */
    private static final int MOST_TEXTURES = 120_000;

    private static final int PROGRESS_STEPS = 10;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FOLDER", description = "The folder to make. It must not exist.")
    private Path folder;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            defaultValue = "8GB",
            description = "The least texture data, in MB, GB or TB; ${DEFAULT-VALUE} by default.")
    private String size;

    @Option(
            names = "--side",
            paramLabel = "TEXELS",
            defaultValue = "2048",
            description = "The side of each texture, a power of two; ${DEFAULT-VALUE} by default.")
    private int sideTexels;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this and exits.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new MakeWorld()).setExpandAtFiles(false).execute(arguments));
    }

    @Override
    public Integer call() {
        City city = city();
        PrintWriter err = spec.commandLine().getErr();
        int count = city.textureCount();
        try {
            Path scene = WorldFolder.write(city, folder, done -> {
                if (done * PROGRESS_STEPS / count > (done - 1) * PROGRESS_STEPS / count) {
                    err.println("Written " + done + " of " + count + " textures.");
                }
            });
            err.println("The world has " + Formats.megabytes(city.textureBytes())
                    + " of textures. Open it, and type Tour:");
            spec.commandLine().getOut().println(scene);
            return 0;
        } catch (IOException e) {
            err.println("Error: " + e.getMessage());
            return 1;
        }
    }

    private City city() {
        if (folder.toString().isBlank()) {
            throw refusal("The folder's name is empty.");
        }
        if (Integer.bitCount(sideTexels) != 1
                || sideTexels < TexturePainter.SMALLEST_SIDE
                || sideTexels > LARGEST_SIDE) {
            throw refusal(
                    "--side must be a power of two from " + TexturePainter.SMALLEST_SIDE + " to " + LARGEST_SIDE + ".");
        }
        Matcher parts = SIZE.matcher(size);
        if (!parts.matches() || Double.parseDouble(parts.group(1)) == 0) {
            throw refusal("--size must be a number above 0 and a unit, such as 500MB or 8GB.");
        }
        int unitBits = 20 + 10 * "MGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT));
        long sizeBytes = (long) Math.ceil(Math.scalb(Double.parseDouble(parts.group(1)), unitBits));
        if (sizeBytes > MOST_TEXTURES * TexturePainter.chainOf(sideTexels).sizeBytes()) {
            throw refusal(size + " would take more than " + MOST_TEXTURES + " textures. Lower --size or raise --side.");
        }
        return City.holding(sizeBytes, sideTexels);
    }

    private ParameterException refusal(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
