package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.FileFaults;
import dev.mipscope.base.FileKind;
import dev.mipscope.console.output.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A {@link SurveyFile} as JSON. Each texture and each worst view has a line of its own, in a fixed order, so that a
 * diff shows what changed. A reader ignores fields that it does not know.
 */
public final class SurveyJson {
    private static final String FORMAT = "mipscope-survey";
    private static final int VERSION = 1;

    public static final FileKind KIND =
            new FileKind("a survey", file -> FileKind.head(file, 256).contains('"' + FORMAT + '"'));

    private SurveyJson() {}

    public static String write(SurveyFile survey) {
        JsonFields all = new JsonFields()
                .put("format", FORMAT)
                .put("version", VERSION)
                .putAll(summary(survey))
                .putEach("textures", survey.textures(), SurveyJson::fields);
        return onManyLines(all, "", Set.of("profiles")) + "\n";
    }

    /** Returns a survey's fields without its list of textures. The Survey command answers with these too. */
    public static JsonFields summary(SurveyFile survey) {
        return new JsonFields()
                .put("scene", survey.scene())
                .put("method", survey.method())
                .put("views", survey.views())
                .put("sourceBytes", survey.sourceBytes())
                .put("unseen", survey.unseen())
                .put("unopened", survey.unopened())
                .putEach("profiles", survey.profiles(), SurveyJson::fields);
    }

    /** Reads a survey. The exception's message names the file and what is wrong with it. */
    public static SurveyFile read(Path file) throws IOException {
        try {
            JsonObject all = JsonObject.read(file);
            if (!all.has("format") || !all.text("format").equals(FORMAT)) {
                throw new IllegalArgumentException("it does not say that it is one");
            }
            long version = all.wholeNumber("version");
            if (version > VERSION) {
                throw new IllegalArgumentException(
                        "it is of version " + version + ", and " + VERSION + " is the latest");
            }
            return new SurveyFile(
                    all.text("scene"),
                    all.text("method"),
                    all.wholeNumber("views"),
                    all.wholeNumber("sourceBytes"),
                    all.objects("profiles").stream().map(SurveyJson::profile).toList(),
                    all.objects("textures").stream().map(SurveyJson::texture).toList());
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    file + " is not a survey that this Mipscope reads: " + e.getMessage() + ". Survey FILE writes one.",
                    e);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ": " + FileFaults.cause(e) + ".", e);
        }
    }

    /**
     * Writes an object with a line for each field and for each item of a list. The items of the lists that {@code
     * manyLineLists} names are written in the same way, and all others on one line.
     */
    private static String onManyLines(JsonFields object, String indent, Set<String> manyLineLists) {
        String inner = indent + "  ";
        StringJoiner lines = new StringJoiner(",\n", "{\n", "\n" + indent + "}");
        for (String name : object.names()) {
            String text;
            if (object.get(name) instanceof List<?> items && !items.isEmpty()) {
                text = items.stream()
                        .map(item -> manyLineLists.contains(name)
                                ? onManyLines((JsonFields) item, inner + "  ", Set.of())
                                : JsonFields.toJson(item))
                        .collect(Collectors.joining(",\n  " + inner, "[\n  " + inner, "\n" + inner + "]"));
            } else {
                text = JsonFields.toJson(object.get(name));
            }
            lines.add(inner + JsonFields.toJson(name) + ": " + text);
        }
        return lines.toString();
    }

    private static JsonFields fields(SurveyFile.Profile profile) {
        return new JsonFields()
                .put("name", profile.name())
                .put("width", profile.width())
                .put("height", profile.height())
                .put("anisotropy", profile.anisotropy())
                .put("priceAs", profile.priceAs())
                .put("recommendedPoolMB", profile.recommendedPoolMb())
                .put("movingPoolMB", profile.movingPoolMb())
                .put("estimateOnlyPoolMB", profile.estimateOnlyPoolMb())
                .putEach(
                        "worstViews",
                        profile.worstViews(),
                        worst -> new JsonFields()
                                .put("camera", worst.camera())
                                .put("poolMB", worst.poolMb())
                                .put("neededBytes", worst.neededBytes()));
    }

    private static SurveyFile.Profile profile(JsonObject json) {
        return new SurveyFile.Profile(
                json.text("name"),
                json.integer("width"),
                json.integer("height"),
                json.integer("anisotropy"),
                json.has("priceAs") ? Optional.of(json.text("priceAs")) : Optional.empty(),
                json.wholeNumber("recommendedPoolMB"),
                json.has("movingPoolMB") ? OptionalLong.of(json.wholeNumber("movingPoolMB")) : OptionalLong.empty(),
                json.wholeNumber("estimateOnlyPoolMB"),
                json.objects("worstViews").stream()
                        .map(worst -> new SurveyFile.Worst(
                                worst.text("camera"), worst.wholeNumber("poolMB"), worst.wholeNumber("neededBytes")))
                        .toList());
    }

    /** Returns a texture's name and, if its image could be opened, its size and format. */
    static JsonFields source(SurveyFile.Texture texture) {
        JsonFields fields = new JsonFields().put("name", texture.name());
        if (texture.opened()) {
            fields.put("width", texture.width())
                    .put("height", texture.height())
                    .put("format", texture.format())
                    .put("sourceBytes", texture.sourceBytes());
        }
        return fields;
    }

    private static JsonFields fields(SurveyFile.Texture texture) {
        return source(texture)
                .putEach(
                        "uses",
                        texture.uses(),
                        use -> new JsonFields().put("material", use.material()).put("slot", use.slot()))
                .putEach(
                        "seen",
                        texture.details().entrySet(),
                        each -> new JsonFields()
                                .put("profile", each.getKey())
                                .put("neededSize", each.getValue().neededSize())
                                .put("allowedSize", each.getValue().allowedSize())
                                .put("neededBytes", each.getValue().neededBytes()));
    }

    private static SurveyFile.Texture texture(JsonObject json) {
        Map<String, SurveyFile.Detail> details = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (JsonObject seen : json.objects("seen")) {
            details.put(
                    seen.text("profile"),
                    new SurveyFile.Detail(
                            seen.integer("neededSize"), seen.integer("allowedSize"), seen.wholeNumber("neededBytes")));
        }
        boolean opened = json.has("width");
        return new SurveyFile.Texture(
                json.text("name"),
                opened,
                opened ? json.integer("width") : 0,
                opened ? json.integer("height") : 0,
                opened ? json.text("format") : "",
                opened ? json.wholeNumber("sourceBytes") : 0,
                json.objects("uses").stream()
                        .map(use -> new SurveyedTexture.Use(use.text("material"), use.text("slot")))
                        .toList(),
                details);
    }
}
