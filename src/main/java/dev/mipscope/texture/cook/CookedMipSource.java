package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;

/**
 * Streams a cooked mip chain for one request. Requests can share the chain, and each gives its own colour space and the
 * file name for messages.
 */
record CookedMipSource(CookedChain cooked, CookRequest request) implements MipChainSource {
    @Override
    public MipChain chain() {
        return cooked.metadata().chain();
    }

    @Override
    public boolean isSrgb() {
        return request.isSrgb(chain().format());
    }

    @Override
    public Optional<CompressionError> compressionError() {
        return cooked.isCompressedByCooking()
                ? Optional.of(cooked.metadata().error())
                : MipChainSource.super.compressionError();
    }

    @Override
    public boolean isKeptAsPalette() {
        return cooked.isCompressedByCooking()
                && cooked.compression() != Compression.NONE
                && chain().format() == TextureFormat.RGBA8;
    }

    @Override
    public String origin() {
        return ImageSource.nameOf(request.source().origin());
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain().sizeBytes());
        try {
            cooked.read(offsetBytes, destination);
        } catch (IOException | UncheckedIOException e) {
            throw new IOException(request.source().describe() + ": " + e.getMessage() + ".", e);
        }
    }
}
