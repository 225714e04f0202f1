package dev.mipscope.texture.image;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.mipscope.base.Scalars;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelCorrections;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Objects;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes through ImageIO: WebP with TwelveMonkeys, and BMP, GIF and TIFF with the JDK. An animation gives its first frame. */
final class ImageIoDecoder {
    @FunctionalInterface
    private interface ReaderTask<T> {
        T run(ImageReader reader) throws IOException;
    }

    private record Size(int width, int height) {}

    private ImageIoDecoder() {}

    static Image read(ImageKind kind, ImageBytes image) throws ImageException {
        ImageLimits.checkFile(image);
        if (kind == ImageKind.WEBP) {
            long statedBytes = 8
                    + Integer.toUnsignedLong(
                            image.peek(4, 4, ByteOrder.LITTLE_ENDIAN).getInt());
            image.require(statedBytes, kind);
        }
        Size size = withReader(kind, image, reader -> {
            if (kind == ImageKind.TIFF) {
                refuseMisreadColors(TIFFDirectory.createFromMetadata(reader.getImageMetadata(0)));
            }
            return new Size(reader.getWidth(0), reader.getHeight(0));
        });
        return Image.picture(TextureFormat.RGBA8, size.width(), size.height(), image, levels -> {
            BufferedImage picture = withReader(kind, image, reader -> reader.read(0));
            if (!size.equals(new Size(picture.getWidth(), picture.getHeight()))) {
                throw kind.damaged("it states two sizes");
            }
            copy(picture, levels.get(0));
            // Many writers of BMP give a mask for alpha and never fill it.
            if (kind == ImageKind.BMP && !levels.get(0).hasAlphaOtherThan(0)) {
                TexelCorrections.NONE.withSwizzle("rgb1").apply(levels.get(0));
            }
        });
    }

    /** Refuses CMYK, and JPEG compression with alpha. The JDK reads both in the wrong colours, with no error. */
    private static void refuseMisreadColors(TIFFDirectory tags) throws ImageException {
        if (has(
                tags,
                BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION,
                BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_CMYK)) {
            throw new ImageException("the TIFF is in CMYK; save it as RGB");
        }
        if (has(tags, BaselineTIFFTagSet.TAG_COMPRESSION, BaselineTIFFTagSet.COMPRESSION_JPEG)
                && has(tags, BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL, 4)) {
            throw new ImageException("the TIFF has alpha and JPEG compression; save it with LZW or ZIP, or as PNG");
        }
    }

    private static boolean has(TIFFDirectory tags, int tag, int value) {
        return tags.containsTIFFField(tag) && tags.getTIFFField(tag).getAsInt(0) == value;
    }

    private static <T> T withReader(ImageKind kind, ImageBytes image, ReaderTask<T> task) throws ImageException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(image.stream())) {
            ImageReader reader = kind == ImageKind.WEBP
                    ? new WebPImageReaderSpi().createReaderInstance()
                    : ImageIO.getImageReadersByFormatName(kind.name()).next();
            try {
                reader.setInput(in, /* seekForwardOnly= */ false, /* ignoreMetadata= */ true);
                return task.run(reader);
            } finally {
                reader.dispose();
            }
        } catch (ImageException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (e instanceof EOFException || e.getCause() instanceof EOFException) {
                throw ImageException.truncated("the " + kind + " stops before its last row");
            }
            throw new ImageException("the " + kind + " cannot be decoded ("
                    + Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()) + ")");
        }
    }

    private static void copy(BufferedImage picture, MipLevelData target) {
        int width = target.width();
        ColorModel model = picture.getColorModel();
        int type = model.getColorSpace().getType();
        // getRGB would convert the colour space of these models, and a texture needs the stored values.
        boolean takesSamples = model instanceof ComponentColorModel
                && !model.isAlphaPremultiplied()
                && (type == ColorSpace.TYPE_GRAY || type == ColorSpace.TYPE_RGB);
        int bands = model.getNumComponents();
        boolean isFloat = model.getTransferType() >= DataBuffer.TYPE_FLOAT;
        float scale = isFloat ? 255 : 255f / ((1L << model.getComponentSize(0)) - 1);
        float[] samples = new float[width * bands];
        int[] argb = new int[width];
        for (int y = 0; y < target.height(); y++) {
            if (takesSamples) {
                picture.getRaster().getPixels(0, y, width, 1, samples);
                for (int x = 0; x < width; x++) {
                    argb[x] = model.hasAlpha() ? Scalars.roundToByte(samples[(x + 1) * bands - 1] * scale) : 0xFF;
                    for (int channel = 0; channel < 3; channel++) {
                        argb[x] = argb[x] << 8
                                | Scalars.roundToByte(samples[x * bands + (bands < 3 ? 0 : channel)] * scale);
                    }
                }
            } else {
                picture.getRGB(0, y, width, 1, argb, 0, width);
            }
            for (int x = 0; x < width; x++) {
                target.data().putInt(4 * (y * width + x), Integer.reverseBytes(Integer.rotateLeft(argb[x], 8)));
            }
        }
    }
}
