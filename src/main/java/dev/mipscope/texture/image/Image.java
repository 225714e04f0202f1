package dev.mipscope.texture.image;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import java.util.List;

/**
 * An image whose header has been read and checked.
 *
 * @param chain the levels that the file has, in the decoder's output format
 * @param levelOffsetsBytes where each level lies in the file, if the GPU can use it as it is; otherwise empty
 * @param isCompressible false when the file is already in a GPU format, so that cooking must be lossless
 * @param wantsMips whether cooking should generate the missing mips
 * @param decodingBytes an estimate of the decoder's peak memory, not counting the levels
 * @param remarks warnings about what will not be shown as the file intends
 */
public record Image(
        MipChain chain,
        List<Long> levelOffsetsBytes,
        boolean isCompressible,
        boolean wantsMips,
        long decodingBytes,
        List<String> remarks,
        Decoder decoder) {

    /** Decodes into one {@link MipLevelData} for each level of the chain. Any thread may call it, more than once. */
    @FunctionalInterface
    public interface Decoder {
        void decode(List<MipLevelData> levels) throws ImageException;
    }

    public static Image read(ImageBytes bytes) throws ImageException {
        return ImageKind.of(bytes).read(bytes);
    }

    /** Describes a single-level image in a format that is not meant for a GPU, such as PNG. */
    static Image picture(TextureFormat format, long width, long height, ImageBytes file, Decoder decoder)
            throws ImageException {
        ImageLimits.checkSides(width, height);
        ImageLimits.checkFile(file);
        MipChain chain = new MipChain(format, (int) width, (int) height, 1);
        ImageLimits.checkLevel(chain.levelBytes(0));
        // The decoder holds a 16-bit PNG twice, inflated and unfiltered.
        long decodingBytes = 2 * file.sizeBytes() + 4 * chain.levelBytes(0);
        return new Image(chain, List.of(), format == TextureFormat.RGBA8, true, decodingBytes, List.of(), decoder);
    }
}
