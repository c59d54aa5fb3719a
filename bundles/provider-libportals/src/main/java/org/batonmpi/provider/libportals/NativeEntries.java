package org.batonmpi.provider.libportals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.batonmpi.provider.libportals.PortalsLibrary.PortalsFunction;
import org.batonmpi.provider.portals.ReturnCode;

/**
 * Which portal has each entry's handle. The library unlinks entries by itself and uses their handles again, anywhere in
 * the process, so a portal that unlinked by an old handle could remove another's entry.
 */
final class NativeEntries {
    private static final Map<Long, NativePortal> OWNERS = new HashMap<>();

    private NativeEntries() {}

    /** Appends an entry and records its handle, as one step. */
    static synchronized ReturnCode append(Supplier<ReturnCode> call, LongSupplier handle, NativePortal owner) {
        ReturnCode code = call.get();
        if (code == ReturnCode.OK) {
            OWNERS.put(handle.getAsLong(), owner);
        }
        return code;
    }

    static synchronized ReturnCode unlink(PortalsLibrary library, long handle, NativePortal owner) {
        ReturnCode code =
                OWNERS.get(handle) == owner ? library.call(PortalsFunction.ME_UNLINK, handle, 0) : ReturnCode.IN_USE;
        if (code == ReturnCode.OK) {
            OWNERS.remove(handle);
        }
        return code;
    }

    static synchronized List<Long> of(NativePortal owner) {
        return OWNERS.keySet().stream().filter(key -> OWNERS.get(key) == owner).toList();
    }

    static synchronized void disown(NativePortal owner) {
        OWNERS.values().removeIf(portal -> portal == owner);
    }
}
