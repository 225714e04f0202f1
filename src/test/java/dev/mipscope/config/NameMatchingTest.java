package dev.mipscope.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.Glob;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameMatchingTest {
    @ParameterizedTest
    @CsvSource({
        "banner_*, BANNER_red, true",
        "banner_*, a_banner_red, false",
        "É?é, étÉ, true",
        "a?b, a😀b, true",
        "a.[b], a.[b], true",
        "a.b, axb, false"
    })
    void globsIgnoreCaseAndHaveOnlyTwoWildcards(String glob, String name, boolean matches) {
        assertThat(Glob.of(glob).matches(name)).isEqualTo(matches);
    }

    @Property(seed = "1", tries = 1000)
    void globsAgreeWithRegularExpressions(
            @ForAll @Chars({'a', 'b', '*', '?'}) @StringLength(max = 6) String glob,
            @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 7) String name) {
        assertThat(Glob.of(glob).matches(name))
                .isEqualTo(name.matches(glob.replace("*", ".*").replace('?', '.')));
    }

    @Test
    void aGlobOfManyStarsFinishes() {
        assertThat(Glob.of("*a".repeat(50) + "b").matches("a".repeat(5000))).isFalse();
    }

    @Test
    void suggestionsAreNearAndNearestFirst() {
        List<String> commands = List.of("Stat", "Set", "Get", "Screenshot", "Wait");
        assertThat(Suggestions.nearest("screnshto", commands)).containsExactly("Screenshot");
        assertThat(Suggestions.nearest("get", commands)).containsExactly("Get", "Set");
        assertThat(Suggestions.didYouMean("Bet", commands)).isEqualTo(" Did you mean Get or Set?");
        assertThat(Suggestions.didYouMean("Camera", commands)).isEmpty();
    }
}
