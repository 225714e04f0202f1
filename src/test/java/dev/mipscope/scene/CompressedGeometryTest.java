package dev.mipscope.scene;

import static dev.mipscope.scene.GltfFile.PRIMITIVE;
import static dev.mipscope.scene.GltfFile.corners;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_encodeIndexBuffer;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_encodeIndexSequence;
import static org.lwjgl.util.meshoptimizer.MeshOptimizer.meshopt_encodeVertexBuffer;

import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;

class CompressedGeometryTest {
    private static final String MESHOPT = "/bufferViews/0/extensions/EXT_meshopt_compression";
    private static final int DRACO_TRIANGLES_OFFSET = 11;

    /** A unit square with UVs, from {@code draco_encoder -cl 7 -qp 4 -qt 4}. */
    private static final String DRACO_QUAD = "445241434f02020101000000040201020000011fff0111ff011102ff0000"
            + "000000010009030000020103090200010201010100030301300110030028"
            + "829800000000000f0000000000000000000000000000000000803f040501"
            + "01000203014001000c0200000080028070000000000f0000000000000000"
            + "0000000000803f04";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"TRIANGLES", "INDICES"})
    void meshoptVerticesAndIndicesAreDecodedAndFiltered(String indexMode) throws Exception {
        Mesh mesh = load(meshopt(indexMode));

        assertThat(corners(mesh, Mesh.POSITION, 3)).containsExactly(0, 0, 0, 1.5f, 0, 0, 0, 2.5f, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {byteStride:6}           | 3 elements of 6 bytes, which does not suit the meshopt mode ATTRIBUTES
            {mode:'TRIANGLES'}       | does not suit the meshopt mode TRIANGLES
            {filter:'QUATERNION'}    | does not suit the meshopt filter QUATERNION
            {mode:'STRIPS'}          | unknown meshopt mode STRIPS
            {count:2000000000}       | decodes to 24000000000 bytes, past the limit of 1 GB
            {byteLength:9999}        | bufferView 0 needs 9999 bytes
            {byteLength:9}           | bufferView 0's meshopt data is damaged
            """)
    void faultyMeshoptIsRefusedWithItsCause(String fields, String cause) {
        assertRefused(meshopt("TRIANGLES").set(MESHOPT, fields), cause);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 2, 50})
    void dracoIsDecodedWhateverTheAccessorsSayOfItsSize(int statedVertices) throws Exception {
        Mesh mesh = load(draco(dracoTriangle(false), statedVertices));

        assertThat(corners(mesh, Mesh.POSITION, 3)).containsExactly(0, 2, 0, 0, 0, 0, 1, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void dracoBytesAreNormalisedOnceWhetherOrNotTheStreamSaysSo(boolean marked) throws Exception {
        Mesh mesh = load(draco(dracoTriangle(marked), 3));

        assertThat(corners(mesh, Mesh.COLOR, 4))
                .containsExactly(new float[] {0, 0, 0.2f, 1, 1, 0, 0, 1, 0, 1, 0, 1}, within(1e-6f));
    }

    @Test
    void aMorphTargetOutsideTheDracoStreamMovesTheRightVertex() throws Exception {
        GltfFile file = draco(dracoTriangle(false), 3);
        file.set(PRIMITIVE, "{targets:[{POSITION:" + file.floats(3, 0, 0, 0, 4, 0, 0, 0, 0, 0) + "}]}")
                .set("/meshes/0", "{weights:[1]}");

        assertThat(corners(load(file), Mesh.POSITION, 3)).containsExactly(0, 2, 0, 0, 0, 0, 5, 0, 0);
    }

    @Test
    void dracoThatIsCutShortIsRefusedAsDamaged() {
        byte[] whole = dracoTriangle(false);
        assertRefused(draco(Arrays.copyOf(whole, whole.length - 1), 3), "Draco data is damaged");
        for (int length = 0; length <= DRACO_TRIANGLES_OFFSET + 1; length++) {
            assertRefused(draco(Arrays.copyOf(whole, length), 3), "Draco data");
        }
    }

    @Test
    void dracoThatWouldKeepItsDecoderBusyIsGivenUpOn() throws Exception {
        byte[] stream = HexFormat.of().parseHex(DRACO_QUAD);
        assertThat(load(dracoQuad(stream)).indices()).hasSize(6);

        // The count of UV orientations becomes two billion, and Draco decodes that many from no data.
        stream[102] = 127;
        assertRefused(dracoQuad(stream), "its decoder crashed or ran out of time");
    }

    @Test
    void dracoThatClaimsTooManyTrianglesIsRefusedBeforeItIsDecoded() {
        byte[] stream = dracoTriangle(false);
        // 2^28 - 1, at seven bits a byte.
        System.arraycopy(new byte[] {-1, -1, -1, 127}, 0, stream, DRACO_TRIANGLES_OFFSET, 4);

        assertRefused(draco(stream, 3), "805306365 indices, past the limit");
    }

    /** A triangle whose coordinates are stored as halves, for the exponential filter. Its own buffer has no data. */
    private static GltfFile meshopt(String indexMode) {
        ByteBuffer vertices = BufferUtils.createByteBuffer(36);
        for (int halves : new int[] {0, 0, 0, 3, 0, 0, 0, 5, 0}) {
            vertices.putInt(0xFF000000 | halves);
        }
        IntBuffer indices =
                BufferUtils.createIntBuffer(3).put(new int[] {0, 1, 2}).flip();
        byte[] packedVertices = encoded(out -> meshopt_encodeVertexBuffer(out, vertices.flip(), 3, 12));
        byte[] packedIndices = encoded(out -> indexMode.equals("TRIANGLES")
                ? meshopt_encodeIndexBuffer(out, indices)
                : meshopt_encodeIndexSequence(out, indices));
        GltfFile file = new GltfFile();
        file.accessor(file.view(packedVertices), 5126, "VEC3", 3);
        file.accessor(file.view(packedIndices), 5123, "SCALAR", 3);
        String view = "{buffer:1, byteOffset:0, byteLength:36, extensions:{EXT_meshopt_compression:"
                + "{buffer:0, count:3, byteOffset:%d, byteLength:%d, %s}}}";
        int second = (packedVertices.length + 3) / 4 * 4;
        return file.set(PRIMITIVE, "{indices:1, attributes:{POSITION:0}}")
                .set(
                        "/bufferViews/0",
                        view.formatted(
                                0, packedVertices.length, "byteStride:12, mode:'ATTRIBUTES', filter:'EXPONENTIAL'"))
                .set(
                        "/bufferViews/1",
                        view.formatted(second, packedIndices.length, "byteStride:2, mode:'" + indexMode + "'"))
                .set("{buffers:[{uri:'model.bin', byteLength:" + (second + packedIndices.length)
                        + "}, {byteLength:36}]}")
                .set("{extensionsRequired:['EXT_meshopt_compression']}");
    }

    private static byte[] encoded(ToLongFunction<ByteBuffer> encoder) {
        ByteBuffer out = BufferUtils.createByteBuffer(4096);
        byte[] bytes = new byte[(int) encoder.applyAsLong(out)];
        out.get(bytes);
        return bytes;
    }

    /** Draco's sequential form with nothing compressed: the triangle 2 0 1, float positions and byte colours. */
    private static byte[] dracoTriangle(boolean coloursMarkedNormalized) {
        ByteBuffer stream = ByteBuffer.allocate(76).order(ByteOrder.LITTLE_ENDIAN);
        stream.put("DRACO".getBytes(StandardCharsets.US_ASCII)).put(new byte[] {2, 2, 1, 0, 0, 0});
        stream.put(new byte[] {1, 3, 1, 2, 0, 1});
        // One decoder with two attributes, each as kind, number type, components, normalised and id.
        stream.put(new byte[] {1, 2, 0, 9, 3, 0, 0, 2, 2, 3, (byte) (coloursMarkedNormalized ? 1 : 0), 7, 0, 0});
        for (float coordinate : new float[] {0, 0, 0, 1, 0, 0, 0, 2, 0}) {
            stream.putFloat(coordinate);
        }
        return stream.put(new byte[] {-1, 0, 0, 0, -1, 0, 0, 0, 51}).array();
    }

    private static GltfFile draco(byte[] stream, int statedVertices) {
        GltfFile file = new GltfFile();
        file.view(stream);
        return file.set(
                        ("{accessors:[{componentType:5126, type:'VEC3', count:%1$d}, {componentType:5123, type:'SCALAR',"
                                        + " count:3}, {componentType:5121, normalized:true, type:'VEC3', count:%1$d}]}")
                                .formatted(statedVertices))
                .set(PRIMITIVE, "{indices:1, attributes:{POSITION:0, COLOR_0:2}}")
                .set(
                        PRIMITIVE,
                        "{extensions:{KHR_draco_mesh_compression:{bufferView:0, attributes:{POSITION:0, COLOR_0:7}}}}")
                .set("{extensionsRequired:['KHR_draco_mesh_compression']}");
    }

    private static GltfFile dracoQuad(byte[] stream) {
        return draco(stream, 4).set("/accessors/1", "{count:6}").set(PRIMITIVE, "{attributes:{POSITION:0}}");
    }

    private Mesh load(GltfFile file) throws Exception {
        return new FakeMipscope().load(file.write(folder)).objects().get(0).mesh();
    }

    private void assertRefused(GltfFile file, String cause) {
        assertThatThrownBy(() -> load(file)).isInstanceOf(SceneException.class).hasMessageContaining(cause);
    }
}
