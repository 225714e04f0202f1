package dev.mipscope.diagnostics.settings;

import dev.mipscope.base.OutputFile;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.config.layers.SavedConfig;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.streaming.TextureInventory;
import java.io.IOException;

/** The SaveConfig command, which writes the settings that differ from the defaults to an ini file. */
public final class SaveConfigCommand {
    private SaveConfigCommand() {}

    public static Command of(ConfigStack stack, TextureInventory inventory) {
        return Command.named("SaveConfig", "Writes the settings that differ from the defaults, as a file for --ini")
                .required(Param.outputFile("FILE", "Where to write it", SavedConfig.kind(stack)))
                .help(
                        "It keeps what the ini files, --set, Set, SetTexture and SetObject changed. [Profile] sections stay profiles, and"
                                + " under a profile, what Set changed is saved in that one. It replaces a file"
                                + " that it wrote before, unless comments or other sections have been added to it.")
                .example("SaveConfig tuned.ini")
                .runs(args -> {
                    OutputFile file = args.output("FILE");
                    try {
                        SavedConfig saved = stack.save(
                                inventory.textures().names(),
                                inventory.objects().table().names());
                        file.writeText(saved.text());
                        return Result.line(
                                new JsonFields().put("file", file.path()).put("keys", saved.keys()),
                                "Wrote ",
                                Style.NAME.of(file.toString()),
                                " (" + Formats.count(saved.keys().size(), "changed setting") + ").",
                                stack.chosenProfile()
                                        .map(profile -> " It takes --profile " + profile.name()
                                                + " to get these settings again.")
                                        .orElse(""),
                                saved.usesTypedGlobs()
                                        ? " The names were too many to list, so it has the globs that you typed, which also match what is loaded later."
                                        : "");
                    } catch (ConfigException | IOException e) {
                        throw new CommandException(e);
                    }
                });
    }
}
