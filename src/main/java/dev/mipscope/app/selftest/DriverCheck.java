package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;

/** One check of the graphics driver, which gives one row in the table that {@code --self-test} prints. */
interface DriverCheck {
    String name();

    CheckResult run(TestBench bench) throws OutOfDeviceMemoryException;
}
