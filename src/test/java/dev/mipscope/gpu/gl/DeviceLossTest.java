package dev.mipscope.gpu.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ManagedImage;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The memory classes and the arena, before and after a loss, as OpenGL itself sees them. Objects are found by label. */
class DeviceLossTest {
    private final GlTestDevice gl = new GlTestDevice();
    private final Gpu gpu = gl.gpu();
    private final CommandList list = new CommandList();

    @AfterEach
    void close() {
        gl.close();
    }

    @Test
    void aManagedImageGetsItsMipsMadeAndComesBackInAContextThatIsReallyNew() throws Exception {
        byte[] redAndBlue = {(byte) 200, 0, 0, -1, 0, 0, 100, -1};
        ManagedImage image = new ManagedImage(gpu, "flag", 2, 1, redAndBlue);
        assertThat(texels("flag", 1, 1)).containsExactly(0xFF320064);
        glObjectLabel(GL_BUFFER, glCreateBuffers(), "not ours");

        gl.loseDevice();
        assertThat(named(GL_BUFFER, name -> glIsBuffer(name), "not ours")).isEmpty();
        assertThat(texels("flag", 0, 2)).containsExactly(0xFF0000C8, 0xFF640000);
        assertThat(texels("flag", 1, 1)).containsExactly(0xFF320064);
        image.close();
    }

    @Test
    void anUpdateSendsTheRowsThatChangedAndTheSourceOutlivesALoss() throws Exception {
        MipChain shape = new MipChain(TextureFormat.RGBA8, 1, 3, 1);
        SystemImage source = new SystemImage(gpu, "source", shape, MemoryClass.SYSTEMMEM, Set.of());
        TextureHandle texture = gpu.device().createTexture(TextureDesc.rgba8("sign", 1, 3));
        source.lockRows(0, 0, 3).put(0, (byte) 1).put(4, (byte) 2).put(8, (byte) 3);
        source.updateTexture(list, texture);
        gpu.submit(list);
        assertThat(texels("sign", 0, 3)).containsExactly(1, 2, 3);

        glClearTexImage(texture("sign"), 0, GL_RGBA, GL_UNSIGNED_BYTE, new int[] {9});
        source.lockRows(0, 1, 1).put((byte) 5);
        source.updateTexture(list, texture);
        gpu.submit(list);
        assertThat(texels("sign", 0, 3)).containsExactly(9, 5, 9);

        gpu.timeline().retire(() -> gpu.device().destroy(texture));
        gl.loseDevice();
        TextureHandle remade = gpu.device().createTexture(TextureDesc.rgba8("sign", 1, 3));
        list.transition(remade, ResourceState.COPY_DEST);
        source.updateSurface(list, 0, 0, 3, remade);
        gpu.submit(list);
        assertThat(texels("sign", 0, 3)).containsExactly(1, 5, 3);
    }

    /** The flags are GL_MAP_WRITE_BIT, PERSISTENT and COHERENT, and then CLIENT_STORAGE. */
    @ParameterizedTest
    @CsvSource({"DEVICE_LOCAL, 0", "HOST_VISIBLE, 0xC2", "SYSTEM, 0x2C2"})
    void theArenaAsksForItsStorageAndKeepsItsVerticesThroughCompactionAndALoss(
            BufferDesc.Placement placement, int flags) throws Exception {
        try (BufferArena arena = new BufferArena(gpu, new ArenaSettings(256, placement, 256, 1))) {
            VertexAllocation gone = arena.add("gone", new float[] {9}, 4);
            arena.add("kept", new float[] {1, 2, 3, 4, 5, 6}, 4);
            arena.free(gone);
            arena.defragment();
            arena.update();
            for (int losses = 0; losses < 2; losses++) {
                int block = named(GL_BUFFER, name -> glIsBuffer(name), "buffer arena")[0];
                float[] held = new float[6];
                glGetNamedBufferSubData(block, 0, held);
                assertThat(held).containsExactly(1, 2, 3, 4, 5, 6);
                assertThat(glGetNamedBufferParameteri(block, GL_BUFFER_STORAGE_FLAGS))
                        .isEqualTo(flags);
                gl.loseDevice();
            }
        }
    }

    @Test
    void aResetThatADefaultResourceHoldsUpNamesItAndCanBeTriedAgain() throws Exception {
        BufferHandle held = gpu.device().createBuffer(BufferDesc.dynamic("sparks", 16, BufferDesc.Placement.SYSTEM));
        assertThatThrownBy(gl::loseDevice).hasMessageContainingAll("DEFAULT_HELD_AT_RESET", "sparks");
        assertThat(named(GL_BUFFER, name -> glIsBuffer(name), "sparks")).hasSize(1);
        gpu.device().destroy(held);
        gl.loseDevice();
        assertThat(gpu.resets()).isOne();
    }

    @Test
    void aDeviceThatCannotBeMadeAgainCanStillBeClosed() throws Exception {
        ManagedImage image = new ManagedImage(gpu, "dot", 1, 1, new byte[4]);
        assertThatThrownBy(() -> gpu.reset(() -> {
                    gl.destroyContext();
                    throw new DeviceUnavailableException("unplugged");
                }))
                .hasMessage("unplugged");
        image.close();
        gpu.close();
        assertThat(gpu.resources()).isEmpty();
    }

    private static int[] texels(String label, int level, int count) {
        int[] texels = new int[count];
        glGetTextureImage(texture(label), level, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        return texels;
    }

    private static int texture(String label) {
        return named(GL_TEXTURE, name -> glIsTexture(name), label)[0];
    }

    private static int[] named(int kind, IntPredicate exists, String label) {
        return IntStream.rangeClosed(1, 64)
                .filter(name ->
                        exists.test(name) && glGetObjectLabel(kind, name).equals(label))
                .toArray();
    }
}
