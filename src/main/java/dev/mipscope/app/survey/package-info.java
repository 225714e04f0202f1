/**
 * The Survey command: finds the places where a camera can be, and counts the pixels there. {@code diagnostics.survey}
 * prices the counts, which means that it finds the pool that they need. An <em>eye</em> is a position of the camera.
 *
 * <p>{@code SurveyRun} has the steps in order. {@code SurveyGeometry} chooses a {@code SurveyRoute}, which gives places
 * to look round from and short walks between them. {@code SurveyCamera} goes there, and {@code SurveyCounter} counts
 * what it sees. {@code SurveyPhotographer} later draws the pictures for Report.
 *
 * <p>Finding places and counting block the frame thread for long, so they are given a {@code tick} to call often. It
 * shows progress, and throws once the user has cancelled.
 */
@NullMarked
package dev.mipscope.app.survey;

import org.jspecify.annotations.NullMarked;
