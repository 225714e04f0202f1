package dev.mipscope.jme;

import com.jme3.material.MatParam;
import com.jme3.material.MatParamTexture;
import com.jme3.material.Material;
import com.jme3.material.MaterialDef;
import com.jme3.material.RenderState;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Infers from the names of a material's parameters what the engine's stock shaders do with its textures. A game's own
 * material is taken to mean the same by those names, but may read any channel. A texture under another name does not
 * stream.
 */
final class StockMaterial {
    private static final Set<String> BASE_COLORS = Set.of("BaseColorMap", "DiffuseMap", "ColorMap");

    /** Matches the name of a terrain's layer, and captures its number. The first layer may have none. */
    private static final Pattern LAYER = Pattern.compile("(?:DiffuseMap|AlbedoMap|NormalMap|Tex)_?(\\d*)");

    private static final Pattern SPLAT_MAP = Pattern.compile("Alpha(Map(_\\d)?)?");

    /** The opacity given to a surface that may show what lies behind it. Any value below 1 would do. */
    private static final float SEE_THROUGH = 0.5f;

    /** Whether the shader reads its textures at the mesh's UVs, and not by projecting them. */
    final boolean followsUvs;

    private final Material material;
    private final RenderState state;
    private final boolean isParticles;
    private final boolean isStock;
    private final boolean isTerrain;
    private final float alphaCutoff;

    StockMaterial(Material material, boolean isParticles) {
        this.material = material;
        this.isParticles = isParticles;
        MaterialDef definition = material.getMaterialDef();
        List<TechniqueDef> techniques = definition.getTechniqueDefs(TechniqueDef.DEFAULT_TECHNIQUE_NAME);
        RenderState base = techniques == null ? null : techniques.get(0).getRenderState();
        state = (base == null ? RenderState.DEFAULT : base)
                .copyMergedTo(material.getAdditionalRenderState(), new RenderState());
        isStock = String.valueOf(definition.getAssetName()).startsWith("Common/MatDefs/");
        isTerrain = Stream.of("DiffuseMap_0_scale", "AlbedoMap_0_scale", "Tex1Scale")
                .anyMatch(name -> definition.getMaterialParam(name) != null);
        alphaCutoff = number("AlphaDiscardThreshold", 0);
        followsUvs = material.getParams().stream()
                .map(MatParam::getName)
                .noneMatch(name -> name.toLowerCase(Locale.ROOT).startsWith("usetriplanarmapping") && isOn(name));
    }

    /** Returns a number that changes with anything that this class or {@link StreamedImages} reads of a material. */
    static long fingerprint(Material material) {
        RenderState state = material.getAdditionalRenderState();
        long fingerprint = Fingerprints.mix(
                System.identityHashCode(material), state.getBlendMode().hashCode());
        fingerprint = Fingerprints.mix(fingerprint, state.getFaceCullMode().hashCode());
        fingerprint = Fingerprints.mix(
                fingerprint,
                (state.isWireframe() ? 1 : 0) + (state.isDepthWrite() ? 2 : 0) + (state.isColorWrite() ? 4 : 0));
        for (int i = 0; i < material.getParamsMap().size(); i++) {
            MatParam parameter = material.getParamsMap().getValue(i);
            Object value = parameter.getValue();
            if (value instanceof Texture texture) {
                fingerprint = Fingerprints.mix(
                        Fingerprints.mix(fingerprint, parameter.getName().hashCode()), texture.hashCode());
                fingerprint = Fingerprints.mix(
                        fingerprint, texture.getImage() instanceof LazyImage lazy && lazy.asset.canStream() ? 1 : 0);
            } else if (value instanceof ColorRGBA color) {
                fingerprint = Fingerprints.mix(fingerprint, color.a < 1 ? 1 : 0);
            } else if (value instanceof Boolean || (value instanceof Float && isWatchedFloat(parameter.getName()))) {
                fingerprint = Fingerprints.mix(fingerprint, value.hashCode());
            }
        }
        return fingerprint;
    }

    /** Returns how a parameter's texture is read, or nothing if that is unknown. */
    Optional<StreamedImage.Usage> usage(MatParamTexture parameter, boolean gammaCorrects) {
        ColorSpace stated =
                material.getMaterialDef().getMaterialParam(parameter.getName()) instanceof MatParamTexture own
                        ? own.getColorSpace()
                        : null;
        boolean isSrgb =
                (stated == null ? parameter.getTextureValue().getImage().getColorSpace() : stated) == ColorSpace.sRGB;
        return kind(parameter.getName(), isSrgb)
                .map(kind -> new StreamedImage.Usage(
                        kind, kind == TextureKind.MASKED_COLOR ? alphaCutoff : 0, isSrgb && gammaCorrects));
    }

    MeshMaterial.Slot slot(String name, StreamedTexture texture) {
        Matcher layer = LAYER.matcher(name);
        float scale = 1;
        if (isTerrain && layer.matches()) {
            String number = layer.group(1).isEmpty() ? "0" : layer.group(1);
            scale = number(
                    "DiffuseMap_" + number + "_scale",
                    number("AlbedoMap_" + number + "_scale", number(name + "Scale", 1)));
        }
        int uvSet = name.equals("LightMap") && isOn("SeparateTexCoord") ? 1 : 0;
        return new MeshMaterial.Slot(name, texture, uvSet, new MeshMaterial.UvTransform(scale, 0, 0, 0, scale, 0));
    }

    /** Describes the material with the slots that stream. Where its holes are unknown, it hides nothing. */
    MeshMaterial withSlots(List<MeshMaterial.Slot> given) {
        List<MeshMaterial.Slot> slots = new ArrayList<>();
        given.forEach(slot -> slots.add(BASE_COLORS.contains(slot.name()) ? 0 : slots.size(), slot));
        String name = material.getName() == null ? material.getMaterialDef().getName() : material.getName();
        MeshMaterial described = new MeshMaterial(name, slots);
        boolean hasOwnAlpha =
                !slots.isEmpty() && BASE_COLORS.contains(slots.get(0).name()) && material.getParam("AlphaMap") == null;
        if (state.getFaceCullMode() != RenderState.FaceCullMode.Back) {
            described = described.twoSided();
        }
        if (alphaCutoff > 0 && hasOwnAlpha) {
            described = described.masked(alphaCutoff);
        }
        boolean isSolid = state.isDepthWrite()
                && state.isColorWrite()
                && !state.isWireframe()
                && (state.getFaceCullMode() == RenderState.FaceCullMode.Back
                        || state.getFaceCullMode() == RenderState.FaceCullMode.Off)
                && (hasOwnAlpha || alphaCutoff <= 0);
        if (isSolid && state.getBlendMode() == RenderState.BlendMode.Off) {
            return described;
        }
        boolean coversWhereOpaque =
                isSolid && hasOwnAlpha && state.getBlendMode() == RenderState.BlendMode.Alpha && !isFaded();
        return described.blended(coversWhereOpaque ? 1 : SEE_THROUGH);
    }

    private Optional<TextureKind> kind(String name, boolean isSrgb) {
        TextureKind packed = isSrgb ? TextureKind.PACKED_COLOR : TextureKind.PACKED_DATA;
        TextureKind plain = !isStock ? packed : isSrgb ? TextureKind.COLOR : TextureKind.DATA;
        if (name.startsWith("NormalMap") && LAYER.matcher(name).matches()) {
            return Optional.of(isOn("PackedNormalParallax") ? TextureKind.PACKED_DATA : TextureKind.NORMAL_XYZ);
        }
        if (isTerrain
                && (LAYER.matcher(name).matches() || SPLAT_MAP.matcher(name).matches())) {
            return Optional.of(LAYER.matcher(name).matches() ? plain : packed);
        }
        if (BASE_COLORS.contains(name) || (isParticles && name.equals("Texture"))) {
            return Optional.of(baseColorKind(plain, packed));
        }
        return switch (name) {
            case "MetallicRoughnessMap", "SpecularMap", "LightMap" -> Optional.of(plain);
            case "MetallicMap", "RoughnessMap", "GlossinessMap", "ParallaxMap", "AlphaMap" ->
                Optional.of(plain == TextureKind.DATA ? TextureKind.SCALAR : plain);
            case "SpecularGlossinessMap", "EmissiveMap", "GlowMap" -> Optional.of(packed);
            default -> Optional.empty();
        };
    }

    /**
     * Chooses a base colour's kind by the blend mode. A mode that does not weigh colour by alpha shows the colour of
     * clear texels, so that colour must be kept.
     */
    private TextureKind baseColorKind(TextureKind plain, TextureKind packed) {
        return switch (state.getBlendMode()) {
            case Off -> alphaCutoff > 0 ? TextureKind.MASKED_COLOR : plain;
            case Alpha, AlphaAdditive, AlphaSumA -> TextureKind.BLENDED_COLOR;
            default -> packed;
        };
    }

    private boolean isFaded() {
        return isOn("UseVertexColor")
                || isOn("VertexColor")
                || Stream.of("BaseColor", "Diffuse", "Color")
                        .anyMatch(name -> material.getParamValue(name) instanceof ColorRGBA color && color.a < 1);
    }

    private boolean isOn(String name) {
        return Boolean.TRUE.equals(material.getParamValue(name));
    }

    private float number(String name, float otherwise) {
        return material.getParamValue(name) instanceof Float value && Float.isFinite(value) ? value : otherwise;
    }

    /** Returns whether a float parameter is an alpha cutoff or a terrain layer's scale, which this class reads. */
    private static boolean isWatchedFloat(String name) {
        return name.equals("AlphaDiscardThreshold") || name.endsWith("_scale") || name.startsWith("Tex");
    }
}
