/**
 * Report and ExportTransfers. {@link dev.mipscope.diagnostics.analysis.Findings} gathers what a trace shows, in memory
 * that does not grow with its length, and the page, the terminal's text and the JSON are views of that. Internal.
 */
@NullMarked
package dev.mipscope.diagnostics.report;

import org.jspecify.annotations.NullMarked;
