package org.batonmpi.pmi;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * The few calls of the PMIx client library that a rank needs. Any thread may call. These layouts hold for versions 3
 * to 5 on 64-bit Linux:
 *
 * <pre>
 * pmix_proc_t:  namespace (256) | rank (4)
 * pmix_value_t: type (2) | padding (6) | data (24), which for bytes is their address (8) and size (8)
 * pmix_info_t:  key (512) | flags (4) | padding (4) | pmix_value_t
 * </pre>
 */
@SuppressWarnings("restricted")
final class PmixLibrary {
    /** The rank that stands for the whole job. */
    static final int WHOLE_JOB = -2;

    private static final int RANK_OFFSET = 256;
    private static final int PROC_BYTES = 260;
    private static final int DATA_OFFSET = 8;
    private static final int SIZE_OFFSET = 16;
    private static final int VALUE_BYTES = 32;
    private static final int INFO_VALUE_OFFSET = 520;
    private static final short BOOL = 1;
    private static final short UINT16 = 13;
    private static final short UINT32 = 14;
    private static final short BYTE_OBJECT = 27;
    private static final int GLOBAL_SCOPE = 3;

    private final SymbolLookup symbols;
    private final MemorySegment self = Arena.ofAuto().allocate(PROC_BYTES, 8);

    /** Loads the library for the life of the process, since its thread and its connection last that long. */
    PmixLibrary(String name) throws IOException {
        try {
            symbols = SymbolLookup.libraryLookup(name, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "this launcher speaks PMIx, but " + name + " cannot be loaded; install it, or set "
                            + PmiSettings.PMIX_LIBRARY.variable() + " to the libpmix.so that belongs to the launcher",
                    e);
        }
    }

    /** Connects to the server, and returns this process's rank. */
    int init() throws IOException {
        boolean connected = status("PMIx_Initialized") != 0;
        require("PMIx_Init", self, MemorySegment.NULL, 0L);
        if (connected) {
            // The library counts its users, and the process says only one goodbye.
            finish();
        }
        return self.get(JAVA_INT, RANK_OFFSET);
    }

    String namespace() {
        return self.getString(0);
    }

    void put(String key, byte[] bytes) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(VALUE_BYTES, 8);
            value.set(JAVA_SHORT, 0, BYTE_OBJECT);
            value.set(ADDRESS, DATA_OFFSET, arena.allocateFrom(JAVA_BYTE, bytes));
            value.set(JAVA_LONG, SIZE_OFFSET, bytes.length);
            require("PMIx_Put", GLOBAL_SCOPE, arena.allocateFrom(key), value);
        }
    }

    /** Publishes what was put, and waits for the job. The servers exchange the values; a rank reads only its needs. */
    void fence() throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            require("PMIx_Commit");
            require("PMIx_Fence", MemorySegment.NULL, 0L, flag("pmix.collect", arena), 1L);
        }
    }

    /** Returns a number that the launcher gives, or {@code absent}. */
    int number(int rank, String key, int absent) throws IOException {
        MemorySegment value = get(rank, key);
        if (value == null) {
            return absent;
        }
        short type = value.get(JAVA_SHORT, 0);
        int number = type == UINT32
                ? value.get(JAVA_INT, DATA_OFFSET)
                : type == UINT16 ? Short.toUnsignedInt(value.get(JAVA_SHORT, DATA_OFFSET)) : absent;
        free(value);
        return number;
    }

    /** Returns what a rank put, or null. */
    byte @Nullable [] bytes(int rank, String key) throws IOException {
        MemorySegment value = get(rank, key);
        if (value == null || value.get(JAVA_SHORT, 0) != BYTE_OBJECT) {
            return null;
        }
        MemorySegment data = value.get(ADDRESS, DATA_OFFSET).reinterpret(value.get(JAVA_LONG, SIZE_OFFSET));
        byte[] bytes = data.toArray(JAVA_BYTE);
        free(data);
        free(value);
        return bytes;
    }

    void abort(int status, String reason) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            require("PMIx_Abort", status, arena.allocateFrom(reason), MemorySegment.NULL, 0L);
        }
    }

    void finish() throws IOException {
        require("PMIx_Finalize", MemorySegment.NULL, 0L);
    }

    private @Nullable MemorySegment get(int rank, String key) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment owner = arena.allocate(PROC_BYTES, 8).copyFrom(self);
            owner.set(JAVA_INT, RANK_OFFSET, rank);
            MemorySegment result = arena.allocate(ADDRESS);
            // Without this flag the server would wait for a missing value to appear.
            int status = status("PMIx_Get", owner, arena.allocateFrom(key), flag("pmix.immediate", arena), 1L, result);
            MemorySegment value = result.get(ADDRESS, 0);
            return status == 0 && value.address() != 0 ? value.reinterpret(VALUE_BYTES) : null;
        }
    }

    private static MemorySegment flag(String key, Arena arena) {
        MemorySegment info = arena.allocate(INFO_VALUE_OFFSET + VALUE_BYTES, 8);
        info.setString(0, key);
        info.set(JAVA_SHORT, INFO_VALUE_OFFSET, BOOL);
        info.set(JAVA_BYTE, INFO_VALUE_OFFSET + DATA_OFFSET, (byte) 1);
        return info;
    }

    private void free(MemorySegment memory) throws IOException {
        invoke("free", FunctionDescriptor.ofVoid(ADDRESS), memory);
    }

    private void require(String function, Object... arguments) throws IOException {
        int status = status(function, arguments);
        if (status != 0) {
            Object text = invoke("PMIx_Error_string", FunctionDescriptor.of(ADDRESS, JAVA_INT), status);
            throw new IOException(function + " failed: "
                    + ((MemorySegment) text).reinterpret(Long.MAX_VALUE).getString(0));
        }
    }

    /** Calls a function whose signature is that of the arguments. These calls are too rare to keep handles for. */
    private int status(String function, Object... arguments) throws IOException {
        MemoryLayout[] layouts = new MemoryLayout[arguments.length];
        for (int i = 0; i < layouts.length; i++) {
            layouts[i] =
                    arguments[i] instanceof Integer ? JAVA_INT : arguments[i] instanceof Long ? JAVA_LONG : ADDRESS;
        }
        return (Integer) invoke(function, FunctionDescriptor.of(JAVA_INT, layouts), arguments);
    }

    private Object invoke(String function, FunctionDescriptor signature, Object... arguments) throws IOException {
        try {
            MethodHandle handle = Linker.nativeLinker().downcallHandle(symbols.findOrThrow(function), signature);
            return handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IOException("cannot call " + function + " of the PMIx library: " + e, e);
        }
    }
}
