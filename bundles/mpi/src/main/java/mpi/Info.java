package mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.ProcessEnvironment;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values that keep the order they were first set in. */
@SuppressWarnings("AvoidCommonTypeNames") // The name is Open MPI's.
public final class Info implements Freeable, Cloneable {
    private final boolean predefined;

    /** Null once freed, and in the predefined ones. */
    private volatile @Nullable Map<String, String> entries;

    /** The keys in order, for {@link #getKey}, until the next change. Guarded by the entries' monitor. */
    private @Nullable List<String> orderedKeys;

    /** Makes an empty one. */
    public Info() {
        this(Map.of());
    }

    Info(@Nullable Map<String, String> entries) {
        this.predefined = entries == null;
        this.entries = entries == null ? null : Collections.synchronizedMap(new LinkedHashMap<>(entries));
    }

    /** Returns a copy of the hints that a program passed. Null and {@code INFO_NULL} have none. */
    static Map<String, String> entries(@Nullable Info info) {
        return info == null || info == MPI.INFO_NULL ? new LinkedHashMap<>() : info.copy();
    }

    /** Sets a key of fewer than {@code MPI.MAX_INFO_KEY} characters to a value of fewer than {@code MPI.MAX_INFO_VAL}. */
    public void set(String key, String value) {
        try {
            checkLength(ErrorClass.INFO_KEY, "key", key, 1, MPI.MAX_INFO_KEY);
            checkLength(ErrorClass.INFO_VALUE, "value", value, 0, MPI.MAX_INFO_VAL);
            Map<String, String> own = writable();
            synchronized (own) {
                if (own.put(key, value) == null) {
                    orderedKeys = null;
                }
            }
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Returns a key's value, or null. */
    public @Nullable String get(String key) {
        try {
            return readable().get(key);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Removes a key, which must be there. */
    public void delete(String key) {
        try {
            Map<String, String> own = writable();
            synchronized (own) {
                if (own.remove(key) == null) {
                    throw new MPIException(ErrorClass.INFO_NOKEY, "the info has no key '" + key + "'");
                }
                orderedKeys = null;
            }
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Returns the number of keys. */
    public int size() {
        try {
            return readable().size();
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Returns a key by its place, from zero. */
    public String getKey(int i) {
        try {
            List<String> keys = keys();
            if (i < 0 || i >= keys.size()) {
                throw new MPIException(ErrorClass.ARG, "there is no key " + i + " among " + keys.size());
            }
            return keys.get(i);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Returns a copy. */
    public Info dup() {
        try {
            return new Info(copy());
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    @Override
    public Info clone() {
        return dup();
    }

    @Override
    public void free() {
        try {
            writable();
            entries = null;
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Tells whether it has been freed, or is {@code MPI.INFO_NULL}. */
    public boolean isNull() {
        return entries == null && this != MPI.INFO_ENV;
    }

    private List<String> keys() {
        Map<String, String> source = readable();
        synchronized (source) {
            List<String> keys = predefined ? null : orderedKeys;
            if (keys == null) {
                keys = new ArrayList<>(source.keySet());
                orderedKeys = keys;
            }
            return keys;
        }
    }

    private Map<String, String> copy() {
        Map<String, String> source = readable();
        synchronized (source) {
            return new LinkedHashMap<>(source);
        }
    }

    private Map<String, String> readable() {
        return this == MPI.INFO_ENV ? ProcessEnvironment.describe(Lifecycle.current()) : writable();
    }

    private Map<String, String> writable() {
        Map<String, String> own = entries;
        if (own == null) {
            throw new MPIException(
                    ErrorClass.INFO,
                    predefined ? "INFO_NULL cannot be used here, nor INFO_ENV changed" : "the info has been freed");
        }
        return own;
    }

    private static void checkLength(int errorClass, String what, @Nullable String text, int least, int limit) {
        if (text == null || text.length() < least || text.length() >= limit) {
            throw new MPIException(
                    errorClass,
                    "an info " + what + " must have " + least + " to " + (limit - 1) + " characters: " + text);
        }
    }
}
