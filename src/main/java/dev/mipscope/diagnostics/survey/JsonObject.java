package dev.mipscope.diagnostics.survey;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A parsed JSON object with typed access to its fields. Text that is not JSON, a missing field and a field of another
 * type all throw {@link IllegalArgumentException}, with a message for the user.
 */
final class JsonObject {
    private static final JsonFactory JSON = new JsonFactory();

    /** The fields that are not null. */
    private final Map<String, Object> fields = new HashMap<>();

    private JsonObject() {}

    static JsonObject read(Path file) throws IOException {
        try (JsonParser parser = JSON.createParser(Files.newInputStream(file))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("it is not a JSON object");
            }
            JsonObject object = object(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("text follows its end");
            }
            return object;
        } catch (JsonEOFException e) {
            throw new IllegalArgumentException("it is cut short", e);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new IllegalArgumentException(
                    "it is not valid JSON" + (at == null ? "" : " at line " + at.getLineNr()), e);
        }
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    String text(String name) {
        return typed(name, fields.get(name), String.class, "text");
    }

    long wholeNumber(String name) {
        return wholeNumber(name, Long.MAX_VALUE);
    }

    int integer(String name) {
        return (int) wholeNumber(name, Integer.MAX_VALUE);
    }

    List<JsonObject> objects(String name) {
        List<?> items = typed(name, fields.get(name), List.class, "a list");
        return items.stream()
                .map(item -> typed(name, item, JsonObject.class, "a list of objects"))
                .toList();
    }

    private long wholeNumber(String name, long most) {
        double number = typed(name, fields.get(name), Double.class, "a number");
        if (number < 0 || number > (double) most || number != Math.rint(number)) {
            throw new IllegalArgumentException(name + " is not a whole number from 0 to " + most);
        }
        return (long) number;
    }

    private static <T> T typed(String name, @Nullable Object value, Class<T> type, String noun) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException(name + (value == null ? " is missing" : " is not " + noun));
        }
        return type.cast(value);
    }

    private static JsonObject object(JsonParser parser) throws IOException {
        JsonObject object = new JsonObject();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                object.fields.put(name, value(parser));
            }
        }
        return object;
    }

    private static Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            default -> parser.currentToken();
        };
    }
}
