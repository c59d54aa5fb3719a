package org.batonmpi.mpi.comm;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** The values cached on a communicator, datatype or window. They are kept serialised, so each reader gets a copy. */
public final class Attributes {
    /** The keys below this are predefined. */
    private static final AtomicInteger NEXT_KEY = new AtomicInteger(100);

    private static final Set<Integer> KEYS = ConcurrentHashMap.newKeySet();

    private final Map<Integer, SerializedValue> values = new ConcurrentHashMap<>();

    /** The stream never leaves the process, so its classes are simply the ones that were written. */
    private record SerializedValue(byte[] bytes, Map<String, Class<?>> classes) {}

    public static int createKey() {
        int key = NEXT_KEY.getAndIncrement();
        KEYS.add(key);
        return key;
    }

    public static void freeKey(int key) {
        KEYS.remove(checked(key));
    }

    public void set(int key, @Nullable Object value) {
        Map<String, Class<?>> classes = new HashMap<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            protected void annotateClass(Class<?> type) {
                classes.put(type.getName(), type);
            }
        }) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new MPIException(ErrorClass.ARG, "an attribute's value must be serialisable: " + e, e);
        }
        values.put(checked(key), new SerializedValue(bytes.toByteArray(), classes));
    }

    public @Nullable Object get(int key) {
        SerializedValue serialized = values.get(key);
        if (serialized == null) {
            checked(key);
            return null;
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(serialized.bytes())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                Class<?> type = serialized.classes().get(description.getName());
                return type != null ? type : super.resolveClass(description);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot copy the attribute's value: " + e, e);
        }
    }

    public void delete(int key) {
        if (values.remove(key) == null) {
            checked(key);
        }
    }

    /** Gives a duplicate the same values. */
    public void copyTo(Attributes other) {
        other.values.putAll(values);
    }

    private static int checked(int key) {
        if (!KEYS.contains(key)) {
            throw new MPIException(
                    ErrorClass.KEYVAL,
                    "the attribute key " + key + " did not come from createKeyval, or has been freed");
        }
        return key;
    }
}
