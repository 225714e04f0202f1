package dev.mipscope.gpu.resource;

/** The rules of the validation layer. They are the same on every device, so each can be tested without a GPU. */
public enum ValidationRule {
    USAGE_NOT_IN_CLASS("a usage must be one that the memory class allows"),
    CLASS_LIVES_ELSEWHERE("DEFAULT and MANAGED resources live on the GPU, SYSTEMMEM and SCRATCH ones in RAM"),
    AUTO_MIPMAP_FORMAT("only an uncompressed texture can have its mips made for it"),
    AUTO_MIPMAP_LEVEL("only level 0 of an auto-mipmap texture can be filled"),
    NOT_MAPPABLE("device-local storage is filled by copies and cannot be mapped"),
    UPDATE_CLASSES("an update goes from a SYSTEMMEM image to a DEFAULT texture"),
    STALE_HANDLE("a handle must not be used after its resource is gone"),
    WRONG_HEAP("a descriptor belongs to the heap for its kind of view"),
    HEAP_FULL("a descriptor heap has a fixed size"),
    MISSING_TRANSITION("a resource must be in the state that a command needs"),
    STATE_NOT_ALLOWED("a resource can only enter the states that its kind and usage allow"),
    PASS_ORDER("draws belong inside a pass, copies and transitions outside, and a list ends its passes"),
    DRAW_INCOMPLETE("a draw needs a pipeline, and after it the buffers that it reads"),
    VERTEX_FORMAT("vertices must have the pipeline's stride, and attributes must be aligned and within it"),
    CONSTANT_ALIGNMENT("constants must start at a multiple of the device's alignment"),
    OUT_OF_RANGE("a range must lie within its resource"),
    SHAPES_DIFFER("resources that are used together must agree in size, format and samples"),
    COPY_OVERLAP("a copy within one buffer must not overlap itself"),
    DESTROYED_IN_USE("a resource must outlive the commands that use it"),
    LIST_SHARED("a list belongs to one thread while it records"),
    LIST_CLOSED("a closed list takes no commands until it has been submitted"),
    ALLOCATOR_IN_FLIGHT("an allocator cannot be reset before the GPU has passed its fence"),
    WRONG_THREAD("only the device's thread may submit"),
    DEFAULT_HELD_AT_RESET("every DEFAULT resource must be released before the device is reset");

    private final String statement;

    ValidationRule(String statement) {
        this.statement = statement;
    }

    /** Returns the exception to throw, which names this rule, the resource, and the values that broke it. */
    public BrokenRuleException broken(String resource, String facts) {
        return new BrokenRuleException(this + " broken by " + resource + " (" + facts + "): " + statement);
    }

    public static void checkRange(String resource, long offset, long size, long capacity) {
        if (offset < 0 || size < 0 || offset + size > capacity) {
            throw OUT_OF_RANGE.broken(resource, "offset=" + offset + " size=" + size + " capacity=" + capacity);
        }
    }
}
