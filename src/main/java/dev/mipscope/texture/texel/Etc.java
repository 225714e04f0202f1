package dev.mipscope.texture.texel;

import static org.lwjgl.system.libffi.LibFFI.FFI_DEFAULT_ABI;
import static org.lwjgl.system.libffi.LibFFI.ffi_call;
import static org.lwjgl.system.libffi.LibFFI.ffi_type_pointer;
import static org.lwjgl.system.libffi.LibFFI.ffi_type_uint32;
import static org.lwjgl.system.libffi.LibFFI.ffi_type_uint8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.system.libffi.FFICIF;
import org.lwjgl.util.ktx.KTX;

/**
 * ETC1, ETC2 and EAC. Desktop drivers accept them but hold them decoded, which would make the pool's figures untrue, so
 * libktx decodes them here.
 *
 * @param glFormat OpenGL's number for the format
 * @param decoded how libktx lays out the texels
 */
public record Etc(int glFormat, int blockBytes, TexelEncoding decoded) implements TexelEncoding {
    /** ETC2 RGB, which is a superset of ETC1. */
    public static final Etc RGB = new Etc(0x9274, 8, BitMaskEncoding.of("rgb", 8));

    public static final Etc RGB_A1 = new Etc(0x9276, 8, BitMaskEncoding.of("rgba", 8));
    public static final Etc RGBA = new Etc(0x9278, 16, BitMaskEncoding.of("rgba", 8));
    public static final Etc R = new Etc(0x9270, 8, BitMaskEncoding.of("r", 16));
    public static final Etc SIGNED_R = new Etc(0x9271, 8, BitMaskEncoding.signed("r", 16));
    public static final Etc RG = new Etc(0x9272, 16, BitMaskEncoding.of("rg", 16));
    public static final Etc SIGNED_RG = new Etc(0x9273, 16, BitMaskEncoding.signed("rg", 16));

    private static final int ALLOW_16_BIT_RESULTS = 3;

    private static final class Signature {
        static final FFICIF UNPACK = APIUtil.apiCreateCIF(
                FFI_DEFAULT_ABI,
                ffi_type_uint32,
                ffi_type_pointer,
                ffi_type_uint32,
                ffi_type_uint32,
                ffi_type_uint32,
                ffi_type_pointer,
                ffi_type_pointer,
                ffi_type_pointer,
                ffi_type_pointer,
                ffi_type_uint32,
                ffi_type_uint8);

        private Signature() {}
    }

    @Override
    public Block block() {
        return new Block(4, 4, blockBytes);
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) throws ImageException {
        int paddedWidth = (level.width() + 3) & ~3;
        int rowBytes = decoded.block().rowBytes(paddedWidth);
        long texels = unpack(stored, paddedWidth, (level.height() + 3) & ~3);
        try {
            for (int y = 0; y < level.height(); y++) {
                ByteBuffer row = level.data().slice(y * level.rowBytes(), level.rowBytes());
                decoded.decode(
                        MemoryUtil.memByteBuffer(texels + (long) y * rowBytes, rowBytes),
                        new MipLevelData(level.format(), level.width(), 1, row.order(ByteOrder.LITTLE_ENDIAN)));
            }
        } finally {
            LibCStdlib.nfree(texels);
        }
    }

    /**
     * Calls libktx's ETC decoder through libffi, because LWJGL does not bind it. The decoder keeps state in globals,
     * hence the lock.
     */
    private long unpack(ByteBuffer stored, int width, int height) throws ImageException {
        long function = KTX.getLibrary().getFunctionAddress("_ktxUnpackETC");
        if (function == MemoryUtil.NULL) {
            throw ImageException.unsupported("ETC compression, with this system's build of libktx,");
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer texels = stack.callocPointer(1);
            long unused = MemoryUtil.memAddress(stack.callocInt(1));
            PointerBuffer arguments = stack.mallocPointer(10);
            // Each argument is stored as a long, whose first bytes are the narrower value on a little-endian machine.
            List.of(
                            MemoryUtil.memAddress(stored),
                            glFormat,
                            width,
                            height,
                            texels.address(),
                            unused,
                            unused,
                            unused,
                            ALLOW_16_BIT_RESULTS,
                            1)
                    .forEach(value -> arguments.put(stack.nlong(value.longValue())));
            ByteBuffer result = stack.calloc(Long.BYTES, Long.BYTES);
            synchronized (Etc.class) {
                ffi_call(Signature.UNPACK, function, result, arguments.flip());
            }
            LibKtx.check(result.getInt(0));
            return texels.get(0);
        }
    }
}
