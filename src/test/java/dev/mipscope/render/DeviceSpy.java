package dev.mipscope.render;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineDesc;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Passes calls on to a device, which it does not close, and notes some of them. */
public final class DeviceSpy {
    private static final Pattern BLOCK = Pattern.compile("std140, binding = (\\d)\\) uniform (\\w+)");

    public final List<String> passes = new ArrayList<>();
    final List<Object> liveBuffers = new ArrayList<>();
    final List<Object> vertexBuffers = new ArrayList<>();
    final List<Integer> batchSizes = new ArrayList<>();

    /** Each block of constants that a draw's shaders declare and that its pass has not bound, by name. */
    final Set<String> unboundBlocks = new TreeSet<>();

    int pipelinesMade;
    boolean refusesBuffers;

    private final Device real;
    private final Map<Object, PipelineDesc> pipelines = new HashMap<>();
    private final Set<Object> boundBlocks = new HashSet<>();
    private List<MatchResult> declaredBlocks = List.of();

    DeviceSpy(Device real) {
        this.real = real;
    }

    Device device() {
        return proxy(Device.class, (self, method, arguments) -> call(method, arguments));
    }

    private Object call(Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (name.equals("createBuffer") && refusesBuffers) {
            throw new OutOfDeviceMemoryException("a buffer", 1);
        }
        if (name.equals("submit")) {
            ((CommandList) arguments[0])
                    .replay(proxy(Commands.class, (self, command, values) -> note(command, values)));
        }
        try {
            Object result = name.equals("close") ? null : method.invoke(real, arguments);
            if (name.equals("createPipeline")) {
                pipelinesMade++;
                pipelines.put(result, (PipelineDesc) arguments[0]);
            }
            if (result instanceof BufferHandle) {
                liveBuffers.add(result);
            } else if (name.equals("destroy")) {
                liveBuffers.remove(arguments[0]);
            }
            return result;
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private Object note(Method command, Object[] arguments) {
        if (command.getName().equals("drawBatch")) {
            int draws = ((DrawBatch) arguments[2]).size();
            batchSizes.add(draws);
            vertexBuffers.addAll(Collections.nCopies(draws, arguments[0]));
        }
        if (arguments != null && arguments[0] instanceof PassDesc pass) {
            passes.add(pass.label());
        }
        noteBlocks(command.getName(), arguments);
        return null;
    }

    private void noteBlocks(String command, Object[] arguments) {
        switch (command) {
            case "beginPass" -> boundBlocks.clear();
            case "setConstants" -> boundBlocks.add(arguments[0]);
            case "setPipeline" -> {
                PipelineDesc pipeline = pipelines.get(arguments[0]);
                declaredBlocks = BLOCK.matcher(pipeline.vertexSource() + pipeline.fragmentSource())
                        .results()
                        .toList();
            }
            case "draw", "drawIndexed", "drawBatch" ->
                declaredBlocks.stream()
                        .filter(block -> !boundBlocks.contains(Integer.valueOf(block.group(1))))
                        .forEach(block -> unboundBlocks.add(block.group(2)));
            default -> {}
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
