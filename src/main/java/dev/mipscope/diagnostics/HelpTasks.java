package dev.mipscope.diagnostics;

import static dev.mipscope.console.command.HelpScreen.Detail.NAMES;
import static dev.mipscope.console.command.HelpScreen.Detail.SUMMARIES;
import static dev.mipscope.console.command.HelpScreen.Detail.TITLE;

import dev.mipscope.console.command.HelpScreen;
import dev.mipscope.console.command.HelpScreen.Task;
import java.util.List;

/**
 * The overview that {@code Help} prints, with the commands grouped by what a user wants to do. Each task has a title, a
 * level of detail, and the names of its commands or of whole sections. A new command appears with its section, and
 * needs no entry here.
 */
final class HelpTasks {
    static final HelpScreen SCREEN = new HelpScreen(List.of(
            new Task(
                    "Start here",
                    SUMMARIES,
                    "Stat Streaming",
                    "ListStreamingTextures",
                    "InvestigateTexture",
                    "TrackTexture"),
            new Task("This program", SUMMARIES, "This program"),
            new Task(
                    "Find blur",
                    NAMES,
                    "Measure",
                    "ShowTexture",
                    "ViewMode",
                    "ListTextures",
                    "ListMaterials",
                    "ListObjects",
                    "TextureGroups",
                    "DumpTexture",
                    "Asking the streamer"),
            new Task("Size the pool", NAMES, "Survey", "Report", "ApplyCuts", "Compare", "AuditTextures", "Traces"),
            new Task("Try settings", NAMES, "Settings"),
            new Task("Look around", NAMES, "Scene", "Display"),
            new Task("Add things", NAMES, "World"),
            new Task("Load ahead", NAMES, "Streaming ahead"),
            new Task("Script, check", NAMES, "Console", "Measuring"),
            new Task(
                    "the internals of the pool, cache and GPU",
                    TITLE,
                    "The pool",
                    "Textures and the cache",
                    "GPU memory",
                    "Replay",
                    "ExportTransfers",
                    "ListDisplays")));

    private HelpTasks() {}
}
