package dev.mipscope.bench;

import java.util.List;

/**
 * One line of the table.
 *
 * @param figures the ratio, once for each round; empty if it could not be measured
 * @param detail the two medians behind the ratio, with their unit, or why there are none
 */
public record Row(String what, String against, Target target, List<Double> figures, String detail) {
    /**
     * The bound that the median must keep.
     *
     * @param unit what follows a figure, such as {@code "x faster"} or {@code "%"}
     */
    public record Target(boolean atLeast, double bound, String unit) {
        public static Target atLeast(double bound, String unit) {
            return new Target(true, bound, unit);
        }

        public static Target atMost(double bound, String unit) {
            return new Target(false, bound, unit);
        }

        public boolean isMetBy(double figure) {
            return atLeast ? figure >= bound : figure <= bound;
        }
    }

    /** Returns a row that could not be measured. */
    public static Row skipped(String what, String against, Target target, String why) {
        return new Row(what, against, target, List.of(), why);
    }

    /** Returns a row that gives our cost as a multiple of the other side's. */
    public static Row costRatio(String what, String against, Target target, Samples ours, Samples theirs, String unit) {
        return new Row(what, against, target, ours.over(theirs), ours.against(theirs, unit));
    }

    /** Returns a row that gives the other side's cost as a multiple of ours. */
    public static Row speedUp(String what, String against, Target target, Samples ours, Samples theirs, String unit) {
        return new Row(what, against, target, theirs.over(ours), ours.against(theirs, unit));
    }
}
