package dev.mipscope.config;

import dev.mipscope.base.EnumWords;
import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Scalars;
import dev.mipscope.base.Suggestions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a kind of value is parsed and shown.
 *
 * @param range the valid values, in words that follow "expected"
 * @param candidates words for completion
 * @param parser returns empty for text that is not a valid value
 * @param plain converts a value to a Long, Double, Boolean or String
 * @param nearest the valid value that is nearest to a number; empty if this type has no numbers
 */
public record ValueType<T>(
        String range,
        String unit,
        List<String> candidates,
        Function<String, Optional<T>> parser,
        Function<T, Object> plain,
        DoubleFunction<Optional<T>> nearest) {
    private static final String AUTO = "Auto";
    private static final Pattern NUMBER =
            Pattern.compile("([+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)[fF]?\\s*+(.*)");
    private static final Pattern GROUP_NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    ValueType(
            String range,
            String unit,
            List<String> candidates,
            Function<String, Optional<T>> parser,
            Function<T, Object> plain) {
        this(range, unit, candidates, parser, plain, number -> Optional.empty());
    }

    static ValueType<Double> number(double min, double max, String unit) {
        return new ValueType<>(
                "a number from " + text(min) + " to " + text(max),
                unit,
                List.of(),
                text -> parseNumber(text, unit).filter(value -> value >= min && value <= max),
                value -> isWhole(value) ? (Object) value.longValue() : value,
                number -> Optional.of(Scalars.clamp(number, min, max)));
    }

    static ValueType<Integer> whole(int min, int max, String unit) {
        ValueType<Double> number = number(min, max, unit);
        return new ValueType<>(
                "a whole number from " + min + " to " + max,
                unit,
                List.of(),
                text -> number.parser().apply(text).filter(ValueType::isWhole).map(Double::intValue),
                Integer::longValue,
                value -> number.nearest().apply(value).map(Double::intValue));
    }

    static ValueType<OptionalInt> autoOrWhole(int max, String... candidates) {
        ValueType<Integer> whole = whole(0, max, "");
        return new ValueType<>(
                AUTO + " or " + whole.range(),
                "",
                List.of(candidates),
                text -> text.equalsIgnoreCase(AUTO)
                        ? Optional.of(OptionalInt.empty())
                        : whole.parser().apply(text).map(OptionalInt::of),
                value -> value.isPresent() ? (Object) (long) value.getAsInt() : AUTO,
                number -> whole.nearest().apply(number).map(OptionalInt::of));
    }

    static ValueType<Boolean> flag() {
        return new ValueType<>(
                "True or False (also Yes or No, On or Off, 1 or 0)",
                "",
                List.of("True", "False"),
                text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "yes", "on", "1" -> Optional.of(true);
                    case "false", "no", "off", "0" -> Optional.of(false);
                    default -> Optional.empty();
                },
                value -> value,
                number -> Optional.of(Math.abs(number) >= 1));
    }

    static <E extends Enum<E>> ValueType<E> oneOf(E[] constants) {
        List<String> words = Arrays.stream(constants).map(EnumWords::of).toList();
        return new ValueType<>(
                Suggestions.either(words),
                "",
                words,
                text -> Arrays.stream(constants)
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findFirst(),
                EnumWords::of);
    }

    static <E extends Enum<E>> ValueType<Optional<E>> autoOrOneOf(E[] constants) {
        ValueType<E> words = oneOf(constants);
        ValueType<Optional<E>> type = autoOr(words.range(), words.candidates(), words.parser(), EnumWords::of);
        return new ValueType<>(
                Suggestions.either(type.candidates()), "", type.candidates(), type.parser(), type.plain());
    }

    static ValueType<Optional<String>> autoOrGroup() {
        return new ValueType<>(
                AUTO + " or a group's name",
                "",
                List.of(AUTO),
                text -> {
                    String name = TextureGroup.withoutPrefix(text);
                    Optional<String> group = text.equalsIgnoreCase(AUTO) ? Optional.empty() : Optional.of(name);
                    return isGroupName(name) ? Optional.of(group) : Optional.empty();
                },
                value -> value.map(name -> TextureGroup.PREFIX + name).orElse(AUTO));
    }

    static ValueType<Optional<PictureSize>> autoOrSize() {
        return autoOr(
                "a size such as 1920x1080, up to " + PictureSize.MAX_SIDE + " a side",
                List.of("1280x720", "1920x1080", "2560x1440", "3840x2160"),
                text -> {
                    try {
                        return Optional.of(PictureSize.parse(text));
                    } catch (IllegalArgumentException e) {
                        return Optional.empty();
                    }
                },
                PictureSize::toString);
    }

    /** Also takes the spellings of other tools, such as {@code ASTC_6x6} and {@code ASTC 6 x 6}. */
    static ValueType<Optional<PriceFormat>> autoOrFormat() {
        return autoOr(
                "a format: BC7, ETC2, or ASTC with a block size from ASTC4x4 to ASTC12x12",
                PriceFormat.ALL.stream().map(PriceFormat::name).toList(),
                text -> {
                    String name = text.replaceAll("[\\s_-]", "").replace('×', 'x');
                    return PriceFormat.ALL.stream()
                            .filter(format -> format.name().equalsIgnoreCase(name))
                            .findFirst();
                },
                PriceFormat::name);
    }

    private static <T> ValueType<Optional<T>> autoOr(
            String range, List<String> candidates, Function<String, Optional<T>> parser, Function<T, String> spelling) {
        return new ValueType<>(
                AUTO + " or " + range,
                "",
                Stream.concat(Stream.of(AUTO), candidates.stream()).toList(),
                text -> text.equalsIgnoreCase(AUTO)
                        ? Optional.of(Optional.empty())
                        : Optional.of(parser.apply(text)).filter(Optional::isPresent),
                value -> value.map(spelling).orElse(AUTO));
    }

    static boolean isGroupName(String name) {
        return GROUP_NAME.matcher(name).matches();
    }

    /** Formats a plain value as an ini file spells it. */
    static String text(Object plain) {
        if (plain instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        return plain instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : plain.toString();
    }

    /** Parses a decimal number, which may be followed by its unit. */
    public static Optional<Double> parseNumber(String text, String unit) {
        Matcher matcher = NUMBER.matcher(text);
        if (!matcher.matches()
                || !(matcher.group(2).isEmpty() || matcher.group(2).equalsIgnoreCase(unit))) {
            return Optional.empty();
        }
        // Adding zero turns -0 into 0.
        return Optional.of(Double.parseDouble(matcher.group(1)) + 0.0).filter(Double::isFinite);
    }

    /** Returns the number that a text starts with, which is all that Unreal reads of it. */
    static Optional<Double> leadingNumber(String text) {
        Matcher matcher = NUMBER.matcher(text);
        return matcher.lookingAt() ? parseNumber(matcher.group(1), "") : Optional.empty();
    }

    private static boolean isWhole(double value) {
        return value == Math.rint(value);
    }
}
