package dev.mipscope.diagnostics.report;

import dev.mipscope.base.OpaqueNames;
import dev.mipscope.base.ShortLists;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.TracedTexture;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureInventory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the cards by which a report shows textures: a name with a thumbnail and the materials that use it. It reads the
 * textures' files, and is owned by one thread at a time.
 */
final class TextureCards {
    private static final int MOST_MATERIALS = 3;

    /** A page shows at most this many thumbnails, since each one, even a repeat, adds about 3 KB to it. */
    private static final int MOST_THUMBNAILS = 600;

    private final Map<String, SurveyedTexture> byName = new HashMap<>();
    private final Map<String, Html> thumbnails = new HashMap<>();

    /** Each material's base colour. It is shown beside the material's other maps, which few could recognise alone. */
    private final Map<String, SurveyedTexture> colorByMaterial = new HashMap<>();

    private int thumbnailsShown;

    TextureCards(List<SurveyedTexture> textures) {
        for (SurveyedTexture texture : textures) {
            byName.put(texture.name(), texture);
            texture.uses().stream()
                    .filter(use -> use.slot().equals("baseColor"))
                    .forEach(use -> colorByMaterial.putIfAbsent(use.material(), texture));
        }
    }

    /** Makes the cards of the textures that are loaded now. Call it on the frame thread. */
    static TextureCards ofLoaded(TextureInventory inventory) {
        Map<ManagedTexture, Set<SurveyedTexture.Use>> uses = new HashMap<>();
        for (PlacedObject object : inventory.objects().table().all()) {
            for (PlacedObject.Use use : object.uses()) {
                if (!use.material().isEmpty()) {
                    uses.computeIfAbsent(use.texture(), unused -> new TreeSet<>(SurveyedTexture.Use.ORDER))
                            .add(new SurveyedTexture.Use(use.material(), use.slot()));
                }
            }
        }
        return new TextureCards(inventory.textures().all().stream()
                .map(texture -> new SurveyedTexture(
                        texture.id, texture.name(), texture.spec(), List.copyOf(uses.getOrDefault(texture, Set.of()))))
                .toList());
    }

    /**
     * Shows a texture of a trace. The trace may be of another scene, so if the loaded texture of that name differs in
     * size, only the name is shown.
     */
    Html of(TracedTexture texture) {
        SurveyedTexture known = byName.get(texture.name());
        boolean isSame = known != null
                && known.chain().width() == texture.chain().width()
                && known.chain().height() == texture.chain().height();
        return isSame ? of(texture.name()) : Html.code(texture.name());
    }

    /** Shows a texture by its name. If the name tells nothing, as a number does, its materials become the title. */
    Html of(String name) {
        SurveyedTexture texture = byName.get(name);
        if (texture == null) {
            return Html.code(name);
        }
        String uses = uses(texture);
        boolean usesLead = OpaqueNames.isOpaque(name) && !uses.isEmpty();
        SurveyedTexture color = colorByMaterial.getOrDefault(materialOf(name), texture);
        return card(
                color.name().equals(name) ? thumbnail(texture) : Html.join(thumbnail(color), thumbnail(texture)),
                usesLead ? uses : Html.code(name),
                usesLead ? Html.code(name) : uses);
    }

    /**
     * Shows a material and the number of {@code textures}, with a thumbnail of its base colour or else of the first.
     */
    Html ofMaterial(String material, List<SurveyedTexture> textures) {
        return card(
                thumbnail(colorByMaterial.getOrDefault(material, textures.get(0))),
                material,
                Formats.count(textures.size(), "texture"));
    }

    /** Returns the first material that uses a texture, or else the texture's own name. */
    String materialOf(String name) {
        return firstUse(name).map(SurveyedTexture.Use::material).orElse(name);
    }

    /** Returns the slot in which {@link #materialOf} holds a texture, or else the texture's own name. */
    String slotOf(String name) {
        return firstUse(name).map(SurveyedTexture.Use::slot).orElse(name);
    }

    private Optional<SurveyedTexture.Use> firstUse(String name) {
        return Stream.ofNullable(byName.get(name))
                .flatMap(texture -> texture.uses().stream())
                .findFirst();
    }

    private static String uses(SurveyedTexture texture) {
        String slots = texture.uses().stream()
                .map(SurveyedTexture.Use::slot)
                .distinct()
                .collect(Collectors.joining(", "));
        return ShortLists.of(SurveyedTexture.Use.materialsOf(texture.uses()), MOST_MATERIALS)
                + (slots.isEmpty() ? "" : " · " + slots);
    }

    private static Html card(Html pictures, Object title, Object detail) {
        return Html.of(
                "<span class=\"card\">%s<span><bdi>%s</bdi><small>%s</small></span></span>", pictures, title, detail);
    }

    private Html thumbnail(SurveyedTexture texture) {
        if (thumbnailsShown++ >= MOST_THUMBNAILS) {
            return Html.NOTHING;
        }
        return thumbnails.computeIfAbsent(
                texture.name(),
                unused -> Thumbnails.of(texture.spec().source())
                        .map(picture -> Html.picture(picture, ""))
                        .orElse(Html.NOTHING));
    }
}
