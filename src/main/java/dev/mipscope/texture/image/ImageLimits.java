package dev.mipscope.texture.image;

import dev.mipscope.base.Units;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.texel.ImageException;

/** The size limits on images, which are checked before any memory is allocated. */
final class ImageLimits {
    private static final int LEVEL_MEGABYTES = 1024;
    private static final int FILE_MEGABYTES = 1024;
    private static final int UNPACKED_MEGABYTES = 2047;

    private ImageLimits() {}

    static void checkSides(long width, long height) throws ImageException {
        if (width < 1 || height < 1) {
            throw new ImageException("the image is damaged: its size is " + width + " x " + height);
        }
        if (width > MipChain.MAX_SIDE || height > MipChain.MAX_SIDE) {
            throw new ImageException("the image is too large: " + width + " x " + height + ", and the limit is "
                    + MipChain.MAX_SIDE + " on a side");
        }
    }

    static void checkLevel(long sizeBytes) throws ImageException {
        check("its largest level", sizeBytes, LEVEL_MEGABYTES);
    }

    /** Checks the size of a file that a decoder loads whole. */
    static void checkFile(ImageBytes file) throws ImageException {
        check("its file", file.sizeBytes(), FILE_MEGABYTES);
    }

    /** Checks the total size of all levels, layers and faces, because a supercompressed file unpacks them at once. */
    static void checkUnpacked(long sizeBytes) throws ImageException {
        check("unpacked, it", sizeBytes, UNPACKED_MEGABYTES);
    }

    private static void check(String subject, long sizeBytes, int limitMegabytes) throws ImageException {
        if (sizeBytes > (long) limitMegabytes * Units.MB) {
            throw new ImageException("the image is too large: " + subject + " takes " + ((sizeBytes - 1) / Units.MB + 1)
                    + " MB, and the limit is " + limitMegabytes + " MB");
        }
    }
}
