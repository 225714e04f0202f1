package dev.mipscope.bench.runner;

import com.sun.management.OperatingSystemMXBean;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.gl.GlDevice;
import dev.mipscope.platform.OffscreenContext;
import dev.mipscope.platform.PlatformException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the figures were taken on. */
final class Machine {
    private Machine() {}

    static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return """
                - Hardware: %s, %d processors, %d MB of memory; %s on %s
                - Driver: %s
                - JDK: %s %s
                """.formatted(
                        processor(),
                        system.getAvailableProcessors(),
                        system.getTotalMemorySize() >> 20,
                        system.getName(),
                        system.getArch(),
                        driver(),
                        System.getProperty("java.vm.name"),
                        Runtime.version());
    }

    private static String processor() {
        String unknown = "an unnamed processor";
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(unknown);
        } catch (IOException e) {
            return unknown;
        }
    }

    private static String driver() {
        try (OffscreenContext context = OffscreenContext.open();
                Device device = GlDevice.open(context.functions(), error -> {})) {
            return device.caps().description();
        } catch (PlatformException | DeviceUnavailableException e) {
            return "none: " + e.getMessage();
        }
    }
}
