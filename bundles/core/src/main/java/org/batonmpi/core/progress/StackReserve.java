package org.batonmpi.core.progress;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;

/**
 * Makes a thread whose stack is nearly full overflow before it enters the engine, and not halfway through a change.
 *
 * <p>It calls a method that does nothing, but has thousands of local variables. The JVM makes sure of room for them
 * even in compiled code, which may have to fall back to the interpreter; there the check is four stores. Java source
 * would have to name each variable, so the method is written in bytecode.
 */
final class StackReserve {
    /** 16 KiB. The way of a message needs less than a quarter of that, even when it is interpreted. */
    private static final int SLOTS = 2048;

    private static final Runnable LARGE_FRAME = define();

    private StackReserve() {}

    /** Throws {@link StackOverflowError} unless the reserve is there. */
    static void require() {
        LARGE_FRAME.run();
    }

    private static Runnable define() {
        ClassDesc self = ClassDesc.of(StackReserve.class.getName().concat("Frame"));
        byte[] bytes = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS).build(self, type -> {
            type.withInterfaceSymbols(ClassDesc.of(Runnable.class.getName()));
            type.withField("one", ConstantDescs.CD_int, ClassFile.ACC_STATIC);
            type.withMethodBody(ConstantDescs.INIT_NAME, ConstantDescs.MTD_void, 0, code -> {
                code.aload(0).invokespecial(ConstantDescs.CD_Object, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
                code.iconst_1().putstatic(self, "one", ConstantDescs.CD_int).return_();
            });
            type.withMethodBody("run", ConstantDescs.MTD_void, ClassFile.ACC_PUBLIC, code -> {
                // For all that a compiler knows the division may throw, so it cannot do away with the frame.
                code.iconst_1().getstatic(self, "one", ConstantDescs.CD_int).idiv();
                code.istore(SLOTS - 1).return_();
            });
        });
        try {
            Class<?> defined = MethodHandles.lookup().defineClass(bytes);
            return (Runnable) defined.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
