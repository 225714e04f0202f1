/**
 * The commands Report and ExportTransfers. {@link dev.mipscope.diagnostics.analysis.TraceFindings} gathers what a trace
 * shows, in memory that does not grow with its length, and {@code SurveyReport} does so for a survey. The page, the
 * terminal's text and the JSON are views of those. Internal.
 */
@NullMarked
package dev.mipscope.diagnostics.report;

import org.jspecify.annotations.NullMarked;
