package dev.mipscope.streaming.plan;

/**
 * What a plan decided for one texture, and why.
 *
 * @param neededTexels the estimate: how many texels across the texture its most demanding tracked use needs
 * @param estimatedMips the estimate as a mip count, before clamping to the allowed range
 * @param visibleMips the mips that the current picture asks for, with multipliers and clamped; 0 if it reads none
 * @param predictedMips the mips that it will need where the camera is predicted to go; 0 if no prediction asks for any
 * @param wantedMips the mips that it would hold in an unlimited pool, which lie in the allowed range
 * @param targetMips the mips that the texture may hold; more than it wants when spare mips are kept, and 0 when not
 *     even its tail fits
 * @param secondsLeft how much longer a LastRenderTime or Orphaned demand lasts; infinite while something untracked,
 *     such as particles, draws the texture; 0 if there is no such demand
 * @param priority the score of the texture's next larger mip in the planner's ranking; higher goes first
 * @param satisfyingBytes a pool size, less the margin, at which the texture would get all that it wants
 * @param sharpeningBytes a pool size, less the margin, at which it would get its visible mips; 0 if its tail has them
 */
public record Decision(
        StreamType type,
        float neededTexels,
        int estimatedMips,
        int visibleMips,
        int predictedMips,
        int wantedMips,
        int targetMips,
        float secondsLeft,
        float priority,
        long satisfyingBytes,
        long sharpeningBytes) {

    /** Returns whether a prediction asks for the largest of this many mips, which the current picture does not. */
    public boolean isPredicted(int mips) {
        return !forced() && mips > visibleMips && mips <= predictedMips;
    }

    public boolean forced() {
        return type == StreamType.FORCED;
    }
}
