package dev.mipscope.gpu.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ManagedImage;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.testing.Gl33;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.opengl.GL44C;

/** The memory classes and the arena, before and after a loss, as OpenGL itself sees them. */
class DeviceLossTest {
    private final GlTestDevice gl = new GlTestDevice();
    private final Gpu gpu = gl.gpu();
    private final GlResources resources = ((GlDevice) gl.device()).resources();
    private final CommandList list = new CommandList();

    @AfterEach
    void close() {
        gl.close();
    }

    @Test
    void aManagedImageGetsItsMipsMadeAndComesBackInAContextThatIsReallyNew() throws Exception {
        byte[] redAndBlue = {(byte) 200, 0, 0, -1, 0, 0, 100, -1};
        ManagedImage image = new ManagedImage(gpu, "flag", MipChain.full(TextureFormat.RGBA8, 2, 1), redAndBlue);
        assertThat(texels("flag", 1)).containsExactly(0xFF320064);
        glDepthFunc(GL_NEVER);

        gl.loseDevice();
        assertThat(glGetInteger(GL_DEPTH_FUNC)).isEqualTo(GL_LESS);
        assertThat(texels("flag", 0)).containsExactly(0xFF0000C8, 0xFF640000);
        assertThat(texels("flag", 1)).containsExactly(0xFF320064);
        image.close();
    }

    @Test
    void anUpdateSendsTheRowsThatChangedAndTheSourceOutlivesALoss() throws Exception {

        SystemImage source = new SystemImage(gpu, "source", 1, 3, MemoryClass.SYSTEMMEM);
        TextureHandle texture = gpu.device().createTexture(TextureDesc.rgba8("sign", 1, 3));
        source.lockRows(0, 3).put(0, (byte) 1).put(4, (byte) 2).put(8, (byte) 3);
        source.updateTexture(list, texture);
        gpu.submit(list);
        assertThat(texels("sign", 0)).containsExactly(1, 2, 3);

        glBindTexture(GL_TEXTURE_2D, texture("sign"));
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 3, GL_RGBA, GL_UNSIGNED_BYTE, new int[] {9, 9, 9});
        source.lockRows(1, 1).put((byte) 5);
        source.updateTexture(list, texture);
        gpu.submit(list);
        assertThat(texels("sign", 0)).containsExactly(9, 5, 9);

        gpu.timeline().retire(() -> gpu.device().destroy(texture));
        gl.loseDevice();
        TextureHandle remade = gpu.device().createTexture(TextureDesc.rgba8("sign", 1, 3));
        source.markAllDirty();
        source.updateTexture(list, remade);
        gpu.submit(list);
        assertThat(texels("sign", 0)).containsExactly(1, 5, 3);
    }

    /** The flags are GL_MAP_WRITE_BIT, PERSISTENT and COHERENT, and then CLIENT_STORAGE. The usages are STATIC, DYNAMIC and STREAM_DRAW. */
    @ParameterizedTest
    @CsvSource({"DEVICE_LOCAL, 0, 0x88E4", "HOST_VISIBLE, 0xC2, 0x88E8", "SYSTEM, 0x2C2, 0x88E0"})
    void theArenaAsksForItsStorageAndKeepsItsVerticesThroughCompactionAndALoss(
            BufferDesc.Placement placement, int flags, int usage) throws Exception {
        try (BufferArena arena = new BufferArena(gpu, new ArenaSettings(256, placement, 256, 1))) {
            VertexAllocation gone = arena.add("gone", new float[] {9}, 4);
            arena.add("kept", new float[] {1, 2, 3, 4, 5, 6}, 4);
            arena.free(gone);
            arena.defragment();
            arena.update();
            for (int losses = 0; losses < 2; losses++) {
                resources.mirrors().sendWritten();
                int block = buffer("buffer arena");
                assertThat(Arrays.stream(Gl33.bufferWords(block, 0, 6)).mapToObj(Float::intBitsToFloat))
                        .containsExactly(1f, 2f, 3f, 4f, 5f, 6f);
                if (gl.device().caps().has(DeviceFeature.PERSISTENT_MAPPING)) {
                    assertThat(Gl33.bufferParameter(block, GL44C.GL_BUFFER_STORAGE_FLAGS))
                            .isEqualTo(flags);
                } else {
                    assertThat(Gl33.bufferParameter(block, GL_BUFFER_USAGE)).isEqualTo(usage);
                }
                gl.loseDevice();
            }
        }
    }

    @Test
    void aResetThatADefaultResourceHoldsUpNamesItAndCanBeTriedAgain() throws Exception {
        BufferHandle held = gpu.device().createBuffer(BufferDesc.dynamic("sparks", 16, BufferDesc.Placement.SYSTEM));
        assertThatThrownBy(gl::loseDevice).hasMessageContainingAll("DEFAULT_HELD_AT_RESET", "sparks");
        assertThat(glIsBuffer(buffer("sparks"))).isTrue();
        gpu.device().destroy(held);
        gl.loseDevice();
        assertThat(gpu.resets()).isOne();
    }

    @Test
    void aDeviceThatCannotBeMadeAgainCanStillBeClosed() throws Exception {
        ManagedImage image = new ManagedImage(gpu, "dot", MipChain.full(TextureFormat.RGBA8, 1, 1), new byte[4]);
        assertThatThrownBy(() -> gpu.reset(() -> {
                    gl.destroyContext();
                    throw new DeviceUnavailableException("unplugged");
                }))
                .hasMessage("unplugged");
        image.close();
        gpu.close();
        assertThat(gpu.resources()).isEmpty();
    }

    private int[] texels(String label, int level) {
        return Gl33.texels(texture(label), level);
    }

    private int texture(String label) {
        return resources.textures().values().stream()
                .filter(texture -> texture.desc().label().equals(label))
                .findFirst()
                .orElseThrow()
                .name();
    }

    private int buffer(String label) {
        return resources.buffers().values().stream()
                .filter(buffer -> buffer.desc().label().equals(label))
                .findFirst()
                .orElseThrow()
                .name();
    }
}
