package dev.mipscope.texture.texel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** Makes and reads libktx's textures, and turns its result codes into errors. */
public final class LibKtx {
    private LibKtx() {}

    /** Creates a texture with one uninitialised level. The caller destroys it. */
    public static ktxTexture2 create(int vkFormat, int width, int height) throws ImageException {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ktxTextureCreateInfo shape = ktxTextureCreateInfo
                    .calloc(stack)
                    .vkFormat(vkFormat)
                    .baseWidth(width)
                    .baseHeight(height)
                    .baseDepth(1)
                    .numDimensions(2)
                    .numLevels(1)
                    .numLayers(1)
                    .numFaces(1);
            PointerBuffer made = stack.callocPointer(1);
            check(KTX.ktxTexture2_Create(shape, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, made));
            return ktxTexture2.create(made.get(0));
        }
    }

    /** Returns a view of one image of a level. Images are counted through the faces of each layer in turn. */
    public static ByteBuffer image(ktxTexture2 texture, int level, int image, int sizeBytes) throws ImageException {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer offset = stack.callocPointer(1);
            check(KTX.ktxTexture2_GetImageOffset(
                    texture, level, image / texture.numFaces(), image % texture.numFaces(), offset));
            if (offset.get(0) < 0 || offset.get(0) > texture.dataSize() - sizeBytes) {
                throw new ImageException("the KTX 2 is damaged: level " + level + " is too short");
            }
            long data = MemoryUtil.memGetAddress(texture.address() + ktxTexture2.PDATA);
            return MemoryUtil.memByteBuffer(data + offset.get(0), sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    public static void check(int result) throws ImageException {
        if (result != KTX.KTX_SUCCESS) {
            String reason = String.valueOf(KTX.ktxErrorString(result)).replaceFirst("\\.$", "");
            throw new ImageException("the KTX cannot be decoded (" + reason + ")");
        }
    }
}
