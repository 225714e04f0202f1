package dev.mipscope.app.selftest;

import dev.mipscope.base.EnumWords;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;

/**
 * What a check found.
 *
 * @param detail a few words for the table
 * @param figures the numbers in {@code detail}, for JSON
 */
record CheckResult(Status status, String detail, JsonFields figures) {
    enum Status {
        PASSED(Style.GOOD),
        /** The driver does what OpenGL allows, but not what Mipscope's figures assume. */
        DIFFERS(Style.WARNING),
        /** The driver lacks the feature, and Mipscope does without it. */
        SKIPPED(Style.DIM),
        FAILED(Style.ERROR);

        final Style style;

        Status(Style style) {
            this.style = style;
        }

        @Override
        public String toString() {
            return EnumWords.of(this);
        }
    }

    static CheckResult passed(String detail) {
        return new CheckResult(Status.PASSED, detail, new JsonFields());
    }

    static CheckResult skipped(String detail) {
        return new CheckResult(Status.SKIPPED, detail, new JsonFields());
    }

    static CheckResult failed(String detail) {
        return new CheckResult(Status.FAILED, detail, new JsonFields());
    }

    CheckResult with(String figure, Number value) {
        return new CheckResult(status, detail, new JsonFields().putAll(figures).put(figure, value));
    }
}
