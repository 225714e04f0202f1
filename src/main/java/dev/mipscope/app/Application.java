package dev.mipscope.app;

import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.selftest.SelfTest;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.app.viewer.OpenedDevice;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.terminal.Stdio;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.settings.CacheCommands;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceGoneException;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.texture.cache.TextureCache;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;

/** One run of the program. It does the job that the options choose, and turns any failure into an exit code. */
final class Application {
    private static final PictureSize SELF_TEST_WINDOW = new PictureSize(320, 180);

    private final Options options;
    private final Stdio.Streams streams;
    private final FrameClock frames = new FrameClock();
    private final Output output = new Output();
    private final Console console = new Console(output, frames::frame, frames::seconds);

    private Application(Options options, Stdio.Streams streams) {
        this.options = options;
        this.streams = streams;
    }

    static ExitCode run(Options options, Stdio.Streams streams) {
        return new Application(options, streams).run();
    }

    private ExitCode run() {
        Stdio stdio = Stdio.open(console, options.json, streams);
        Failures.endRunWhenAThreadDies(console);
        ExitCode code;
        try (stdio) {
            code = runReportingErrors(stdio);
        }
        return code == ExitCode.OK && stdio.outputLost() ? ExitCode.FAILED : code;
    }

    private ExitCode runReportingErrors(Stdio stdio) {
        Path historyFile = History.defaultFile(streams.environment());
        try (History history = new History(historyFile, output)) {
            if (options.selfTest) {
                runSelfTest();
            } else {
                if (options.clearCache) {
                    clearCache();
                }
                // --clear-cache ends the run, unless --cook or --pack is to fill the cache again.
                if (!options.clearCache || options.onlyCooks()) {
                    BookmarkFile bookmarks = new BookmarkFile(historyFile.resolveSibling("bookmarks.json"));
                    new SceneRun(options, console, frames, stdio, history, bookmarks).run();
                }
            }
        } catch (ConfigException | SceneException | CommandException e) {
            return fail(ExitCode.BAD_INPUT, String.valueOf(e.getMessage()));
        } catch (DeviceUnavailableException e) {
            return fail(
                    ExitCode.NO_DEVICE,
                    "The " + askedDevice() + " device is not available: " + OpenedDevice.reason(e) + ".");
        } catch (DeviceGoneException e) {
            return fail(ExitCode.NO_DEVICE, e.getMessage() + ".");
        } catch (OutOfDeviceMemoryException e) {
            return fail(ExitCode.FAILED, "Out of GPU memory: " + e.getMessage() + ".");
        } catch (OutOfMemoryError e) {
            return fail(
                    ExitCode.FAILED,
                    "Out of memory (" + e.getMessage() + "). Give Java more, with MIPSCOPE_JAVA_OPTS=-Xmx8g.");
        } catch (RuntimeException e) {
            return fail(ExitCode.FAILED, Failures.describe("Mipscope has to stop", e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitCode.FAILED;
        }
        if (options.strict && output.warningAndErrorCount() > 0) {
            return fail(
                    ExitCode.FAILED,
                    "--strict fails this run, which had " + Formats.count(output.warningAndErrorCount(), "warning")
                            + ".");
        }
        return console.scriptFailed() ? ExitCode.FAILED : ExitCode.OK;
    }

    private void runSelfTest() throws CommandException, DeviceUnavailableException {
        if (options.asksForScene() || options.onlyCooks() || options.clearCache) {
            throw new CommandException("--self-test exits when it is done: give it no scene, commands or other job.");
        }
        if (options.device == DeviceKind.NONE) {
            throw new CommandException("--self-test checks a driver, and the none device has none.");
        }
        Queue<String> driverErrors = new ArrayDeque<>();
        try (OpenedDevice opened = OpenedDevice.open(askedDevice(), SELF_TEST_WINDOW, driverErrors::add);
                Gpu gpu = new Gpu(opened.device(), /* repeatable= */ true)) {
            SelfTest test = SelfTest.run(gpu, driverErrors, output);
            output.send(test.answer(Options.version(), opened.kind().toString()));
            if (test.failed()) {
                console.failRun();
            }
        }
    }

    /** Returns the device that the options name, or else the offscreen one, which a survey and the self-test use. */
    private DeviceKind askedDevice() {
        return Objects.requireNonNullElse(options.device, DeviceKind.OFFSCREEN);
    }

    private void clearCache() throws CommandException {
        if (options.asksForScene() && !options.onlyCooks()) {
            throw new CommandException(
                    "--clear-cache exits when it is done: add --cook, or give it no scene or commands.");
        }
        Result cleared = CacheCommands.clearNow(new TextureCache(options.cacheFolder, InstantSource.system()));
        output.info(cleared.lines().get(0).text());
    }

    private ExitCode fail(ExitCode code, String message) {
        output.error(message);
        return code;
    }
}
