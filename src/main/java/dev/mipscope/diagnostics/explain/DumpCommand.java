package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.OutputFile;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.PngFiles;
import dev.mipscope.texture.ReservedPoolSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;
import org.lwjgl.system.MemoryUtil;

/** The DumpTexture command, which reads a texture's largest resident mip back from the GPU and saves it as a PNG. */
public final class DumpCommand {
    private static final int MOST_NAMES_SHOWN = 8;

    private final Gpu gpu;
    private final NameLookup names;

    public DumpCommand(Gpu gpu, NameLookup names) {
        this.gpu = gpu;
        this.names = names;
    }

    public Command command() {
        return Command.named("DumpTexture", "Saves a texture's largest resident mip as a PNG, as the GPU holds it")
                .required(names.textureParam(), Param.outputFile("FILE", "Where to write it", PngFiles.KIND))
                .help(
                        "Signed values run from black at -1 to white at 1. Floating-point values are cut to 0 and 1 and"
                                + " stay linear. Faces and layers lie one below another. For mip 0, run ForceMipsResident and StreamAllResources first.")
                .example("DumpTexture sign_* sign.png")
                .runs(this::run);
    }

    private Result run(Args args) throws CommandException {
        if (!gpu.device().caps().drawsPixels()) {
            throw new CommandException("DumpTexture needs a GPU's storage. Run with --device offscreen.");
        }
        ManagedTexture texture = only(args.text("NAME"));
        if (texture.spec().source() instanceof ReservedPoolSpace) {
            throw new CommandException(
                    texture.label() + " is room that the host has reserved, and has no texels here.");
        }
        if (texture.residentMips() == 0) {
            throw new CommandException(texture.label() + " has no resident mips. InvestigateTexture says why.");
        }
        OutputFile file = args.output("FILE");
        MipChain resident = texture.chain().smallest(texture.residentMips());
        int height = resident.height() * resident.layers().count();
        if (4L * resident.width() * height > Integer.MAX_VALUE) {
            throw new CommandException(
                    "The layers of " + texture.label() + " make a picture of over 2 GB. Give it a LODBias first.");
        }
        ByteBuffer rgba = MemoryUtil.memAlloc(4 * resident.width() * height);
        try {
            read(gpu.descriptors().shaderResources().get(texture.view()), rgba);
            if (gpu.device().isLost()) {
                throw new CommandException("The device was lost while it was read. It is back in the next frame.");
            }
            PngFiles.writeWithAlpha(file, resident.width(), height, rgba);
        } catch (IOException e) {
            throw new CommandException(e);
        } finally {
            NativeBuffers.free(rgba);
        }
        int level = texture.chain().mipCount() - resident.mipCount();
        return Result.line(
                new JsonFields()
                        .put("name", texture.name())
                        .put("file", file.path())
                        .put("format", resident.format().toString())
                        .put("level", level)
                        .put("width", resident.width())
                        .put("height", height),
                "Wrote ",
                Style.NAME.of(file.toString()),
                " (PNG, " + resident.width() + "x" + height + "): mip " + level + " of " + texture.label()
                        + ", held as " + resident.format() + resident.layers().suffix() + ".");
    }

    private void read(TextureHandle storage, ByteBuffer rgba) {
        CommandList commands = new CommandList();
        commands.transition(storage, ResourceState.COPY_SOURCE);
        gpu.submit(commands);
        gpu.device().readPixels(storage, rgba);
        commands.transition(storage, ResourceState.SHADER_READ);
        gpu.submit(commands);
    }

    private ManagedTexture only(String typed) throws CommandException {
        List<ManagedTexture> found = names.textures(typed);
        if (found.size() > 1) {
            throw new CommandException("\"" + typed + "\" matches " + found.size() + " textures. Name one: "
                    + found.stream()
                            .limit(MOST_NAMES_SHOWN)
                            .map(ManagedTexture::label)
                            .collect(Collectors.joining(", "))
                    + (found.size() > MOST_NAMES_SHOWN ? " and more." : "."));
        }
        return found.get(0);
    }
}
