package org.batonmpi.provider.libportals;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import org.batonmpi.provider.portals.ReturnCode;

/** The functions of a loaded libportals. It is never unloaded, since it has threads of its own. */
@SuppressWarnings("restricted")
final class PortalsLibrary {
    /** A function, and its parameters: {@code h} is a handle, {@code i} 32 bits or fewer, and {@code l} 64 bits. */
    enum PortalsFunction {
        INIT("PtlInit", ""),
        NI_INIT("PtlNIInit", "iiilll"),
        GET_PHYS_ID("PtlGetPhysId", "hl"),
        EQ_ALLOC("PtlEQAlloc", "hll"),
        EQ_FREE("PtlEQFree", "h"),
        EQ_GET("PtlEQGet", "hl"),
        PT_ALLOC("PtlPTAlloc", "hihil"),
        PT_FREE("PtlPTFree", "hi"),
        PT_ENABLE("PtlPTEnable", "hi"),
        MD_BIND("PtlMDBind", "hll"),
        MD_RELEASE("PtlMDRelease", "h"),
        ME_APPEND("PtlMEAppend", "hilill"),
        ME_UNLINK("PtlMEUnlink", "h"),
        ME_SEARCH("PtlMESearch", "hilil"),
        PUT("PtlPut", "hllilillll"),
        GET("PtlGet", "hlllilll");

        final String symbol;
        final String parameters;

        PortalsFunction(String symbol, String parameters) {
            this.symbol = symbol;
            this.parameters = parameters;
        }
    }

    private static final int MOST_PARAMETERS = 10;

    final Abi abi;

    private final MethodHandle[] handles = new MethodHandle[PortalsFunction.values().length];

    /**
     * Loads it, without initialising it.
     *
     * @throws IOException if it is missing or incomplete, or native access is denied
     */
    PortalsLibrary(String name, Abi abi) throws IOException {
        this.abi = abi;
        try {
            SymbolLookup lookup = SymbolLookup.libraryLookup(name, Arena.global());
            for (PortalsFunction call : PortalsFunction.values()) {
                MemorySegment function = lookup.find(call.symbol)
                        .orElseThrow(() -> new IOException(name + " has no function " + call.symbol));
                handles[call.ordinal()] = link(function, call.parameters);
            }
        } catch (IllegalArgumentException | IllegalCallerException e) {
            throw new IOException("cannot load " + name + ": " + e.getMessage(), e);
        }
    }

    ReturnCode call(PortalsFunction call, long a, long b) {
        return call(call, a, b, 0, 0, 0, 0);
    }

    ReturnCode call(PortalsFunction call, long a, long b, long c, long d, long e, long f) {
        return call(call, a, b, c, d, e, f, 0, 0, 0, 0);
    }

    /** Calls a function. Arguments beyond its parameters are ignored. */
    ReturnCode call(
            PortalsFunction call, long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
        try {
            return abi.returnCode((long) handles[call.ordinal()].invokeExact(a, b, c, d, e, f, g, h, i, j));
        } catch (Throwable t) {
            throw new IllegalStateException(call.symbol + " could not be called", t);
        }
    }

    /** Gives every function one Java type, whatever the vendor's handles are. */
    private MethodHandle link(MemorySegment function, String parameters) {
        MemoryLayout[] layouts = new MemoryLayout[parameters.length()];
        for (int i = 0; i < layouts.length; i++) {
            layouts[i] = switch (parameters.charAt(i)) {
                case 'h' -> abi.handle();
                case 'i' -> ValueLayout.JAVA_INT;
                default -> ValueLayout.JAVA_LONG;
            };
        }
        MethodHandle exact =
                Linker.nativeLinker().downcallHandle(function, FunctionDescriptor.of(ValueLayout.JAVA_INT, layouts));
        MethodType widened = MethodType.methodType(long.class, longs(layouts.length));
        return MethodHandles.dropArguments(
                MethodHandles.explicitCastArguments(exact, widened),
                layouts.length,
                longs(MOST_PARAMETERS - layouts.length));
    }

    private static List<Class<?>> longs(int count) {
        return Collections.nCopies(count, long.class);
    }
}
