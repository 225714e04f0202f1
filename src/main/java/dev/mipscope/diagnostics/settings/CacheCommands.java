package dev.mipscope.diagnostics.settings;

import dev.mipscope.base.FileFaults;
import dev.mipscope.base.Units;
import dev.mipscope.config.Settings;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.texture.cache.TextureCache;
import java.io.IOException;

/** The commands Stat Cache and ClearCache, which show and empty the folder of cooked textures. */
public final class CacheCommands {
    private CacheCommands() {}

    public static Command stat(TextureCache cache, SettingsAccess config) {
        return Command.named("Stat Cache", "Shows where the cooked textures are and how much room they take")
                .runs(args -> {
                    long limitBytes = Units.toBytes(config.current().get(Settings.MAX_CACHE_SIZE));
                    try {
                        TextureCache.Usage usage = cache.usage();
                        return Result.line(
                                fields(cache, usage).put("limitBytes", limitBytes),
                                Style.NAME.of(cache.folder().toString()),
                                " holds " + describe(usage) + ". MaxCacheSize is "
                                        + (limitBytes == 0 ? "0, no limit" : Formats.megabytes(limitBytes)) + ".");
                    } catch (IOException e) {
                        throw failure("read", cache, e);
                    }
                });
    }

    public static Command clear(TextureCache cache) {
        return Command.named("ClearCache", "Deletes every cooked texture from the cache")
                .help("Textures in use, here or in another run, are cooked again when they next stream.")
                .effect(Effect.DELETES_FILES)
                .runs(args -> clearNow(cache));
    }

    public static Result clearNow(TextureCache cache) throws CommandException {
        try {
            TextureCache.Usage deleted = cache.clear();
            return Result.line(
                    fields(cache, deleted),
                    "Deleted " + describe(deleted) + " from ",
                    Style.NAME.of(cache.folder().toString()),
                    ".");
        } catch (IOException e) {
            throw failure("cleared", cache, e);
        }
    }

    private static String describe(TextureCache.Usage usage) {
        return Formats.count(usage.entryCount(), "cooked texture") + " (" + Formats.megabytes(usage.sizeBytes()) + ")";
    }

    private static JsonFields fields(TextureCache cache, TextureCache.Usage usage) {
        return new JsonFields()
                .put("folder", cache.folder())
                .put("entries", usage.entryCount())
                .put("sizeBytes", usage.sizeBytes());
    }

    private static CommandException failure(String participle, TextureCache cache, IOException fault) {
        return new CommandException(
                "The cache folder " + cache.folder() + " cannot be " + participle + ": " + FileFaults.cause(fault)
                        + ".",
                fault);
    }
}
