package dev.mipscope.app.inspector;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An image as its file has it, before cooking. It is decoded at the first read. Owned by the texture viewer's worker
 * thread.
 */
final class SourceTexels implements StoredTexels, AutoCloseable {
    private final ImageSource source;
    private final List<MipLevelData> levels = new ArrayList<>();
    private @Nullable MipChain chain;

    SourceTexels(ImageSource source) {
        this.source = source;
    }

    @Override
    public MipChain chain() throws IOException {
        if (chain == null) {
            Image image = Image.read(ImageBytes.open(source), TextureKind.DATA);
            close();
            int layers = image.chain().layers().count();
            for (int i = 0; i < image.chain().mipCount() * layers; i++) {
                levels.add(MipLevelData.allocate(image.chain(), i / layers));
            }
            image.decoder().decode(levels);
            chain = image.chain();
        }
        return chain;
    }

    @Override
    public void read(int level, int offsetBytes, ByteBuffer destination) throws IOException {
        Objects.checkIndex(level, chain().mipCount());
        destination.put(
                levels.get(level * chain().layers().count()).data().slice(offsetBytes, destination.remaining()));
    }

    @Override
    public void close() {
        levels.forEach(MipLevelData::close);
        levels.clear();
        chain = null;
    }
}
