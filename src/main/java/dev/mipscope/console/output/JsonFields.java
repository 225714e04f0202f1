package dev.mipscope.console.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.mipscope.console.text.Characters;
import dev.mipscope.console.text.Formats;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object whose fields keep their order. Do not change one after handing it over: another thread prints it. */
public final class JsonFields {
    private static final JsonFactory JSON = new JsonFactory();

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    /**
     * Sets a field to a number, a boolean, null, nested {@code JsonFields} or a collection of these. Anything else
     * becomes its {@code toString()}. NaN and the infinities become null. An {@code Optional}, {@code OptionalDouble}
     * or {@code OptionalLong} stands for its value, or for null if it is empty.
     */
    public JsonFields put(String name, @Nullable Object value) {
        values.put(name, unwrapped(value));
        return this;
    }

    /** Sets a field to a list that has one value for each of some items. */
    public <T> JsonFields putEach(String name, Collection<T> items, Function<T, Object> toValue) {
        return put(name, items.stream().map(toValue).toList());
    }

    private static @Nullable Object unwrapped(@Nullable Object value) {
        if (value instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        } else if (value instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        }
        return value instanceof Optional<?> optional ? optional.orElse(null) : value;
    }

    public @Nullable Object get(String name) {
        return values.get(name);
    }

    public List<String> names() {
        return List.copyOf(values.keySet());
    }

    public JsonFields putAll(JsonFields other) {
        values.putAll(other.values);
        return this;
    }

    public String toJson() {
        return toJson(this);
    }

    /** Writes any value that a field can hold, on one line. */
    public static String toJson(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // JSON allows DEL and the C1 controls in a string, but a terminal would act on them.
        return Characters.escapeControls(text.toString());
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof JsonFields fields) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : fields.values.entrySet()) {
                json.writeFieldName(field.getKey());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            json.writeRawValue(Double.isFinite(number) ? Formats.number(number) : "null");
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            json.writeRawValue(String.valueOf(value));
        } else {
            json.writeString(value.toString());
        }
    }
}
