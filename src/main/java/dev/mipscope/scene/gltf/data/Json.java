package dev.mipscope.scene.gltf.data;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.GlTFProperty;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses JSON into jgltf's glTF schema classes, and rewords Jackson's errors in glTF's terms. */
public final class Json {
    // Fields are filled directly: the schema's setters refuse harmless things that exporters write, like empty lists.
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .visibility(PropertyAccessor.ALL, Visibility.NONE)
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private static final Pattern DIGIT_FOR_A_NAME = Pattern.compile("Unexpected character \\('\\d'.*field name");

    private Json() {}

    static GlTF parse(ByteBuffer text) {
        JsonNode tree = readTree(text);
        // The version is checked first, because glTF 1 would otherwise fail with a misleading message.
        String version = tree.path("asset").path("version").asText("");
        if (version.isEmpty()) {
            throw new GltfException("not glTF 2.0: it has no asset.version");
        }
        String needed = tree.path("asset").path("minVersion").asText("2.0");
        if (!version.matches("2(\\.\\d+)*") || !needed.matches("2(\\.0)*")) {
            throw new GltfException(
                    "it is glTF " + (version.startsWith("2") ? needed : version) + ", and Mipscope reads glTF 2.0");
        }
        return convert(tree, GlTF.class, "");
    }

    /** Reads an extension's object into a class whose fields are named like its properties. */
    public static <T> Optional<T> extension(GlTFProperty owner, String name, Class<T> type) {
        return Optional.ofNullable(SchemaFields.extension(owner, name)).map(value -> convert(value, type, name));
    }

    private static JsonNode readTree(ByteBuffer text) {
        try {
            return MAPPER.readTree(new ByteBufferBackedInputStream(text));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new GltfException("not valid JSON" + where + ": " + cause(e), e);
        } catch (IOException e) {
            throw new GltfException("not valid JSON: " + e.getMessage(), e);
        }
    }

    private static String cause(JsonProcessingException fault) {
        String message = fault.getOriginalMessage();
        if (fault instanceof JsonEOFException) {
            return "the text ends too early";
        }
        if (message.startsWith("Invalid UTF-8")) {
            return "the text is not UTF-8; save it as UTF-8";
        }
        if (DIGIT_FOR_A_NAME.matcher(message).lookingAt()) {
            return "a number has a decimal comma; write 0.5, not 0,5";
        }
        return message.split(" \\((for|start marker|not recognized) |: enable `", -1)[0];
    }

    /** Reads part of an extension. {@code root} names it in errors. */
    public static <T> T convert(Object value, Class<T> type, String root) {
        try {
            return MAPPER.convertValue(value, type);
        } catch (IllegalArgumentException e) {
            StringBuilder path = new StringBuilder(root);
            String fault = " has a value of the wrong type";
            if (e.getCause() instanceof JsonMappingException mapping) {
                for (JsonMappingException.Reference step : mapping.getPath()) {
                    String field = step.getFieldName();
                    path.append(field == null ? "[" + step.getIndex() + "]" : path.isEmpty() ? field : "." + field);
                }
                if (mapping.getCause() instanceof InputCoercionException) {
                    fault = " is past the limit of " + Integer.MAX_VALUE;
                }
            }
            throw new GltfException(path + fault, e);
        }
    }
}
