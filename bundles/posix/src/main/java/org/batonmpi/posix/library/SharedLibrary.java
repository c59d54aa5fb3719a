package org.batonmpi.posix.library;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/** A shared library. It is never unloaded, since few survive that, and holds on to no class loader. */
public final class SharedLibrary {
    private final String name;
    private final SymbolLookup symbols;

    private SharedLibrary(String name, SymbolLookup symbols) {
        this.name = name;
        this.symbols = symbols;
    }

    /**
     * Loads a library by name or path, and keeps the JVM's signal handlers.
     *
     * @throws IOException if it cannot be loaded
     */
    @SuppressWarnings("restricted")
    public static SharedLibrary load(String name) throws IOException {
        try {
            return new SharedLibrary(name, SignalGuard.around(() -> SymbolLookup.libraryLookup(name, Arena.global())));
        } catch (IllegalArgumentException e) {
            throw new IOException(name + " was not found, or could not be loaded", e);
        }
    }

    /**
     * Returns the address of a function.
     *
     * @throws IOException if the library has none of that name
     */
    public long function(String symbol) throws IOException {
        Optional<MemorySegment> found = symbols.find(symbol);
        if (found.isEmpty()) {
            throw new IOException(name + " has no function " + symbol + ": it is too old, or another library");
        }
        return found.get().address();
    }
}
