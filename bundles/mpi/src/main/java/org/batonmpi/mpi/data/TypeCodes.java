package org.batonmpi.mpi.data;

import java.util.List;
import org.batonmpi.spi.device.Device;

/**
 * Tells a receiver, in a few bits, what kinds of element were sent. Datatypes have the same code if their endless
 * repetitions have the same elements, so a code depends on neither the count nor the layout.
 *
 * <pre>
 *  0        bytes, or nothing: matches anything
 *  1 to 8   one kind of element, by its ordinal
 *  9 to 12  a short, long, float or double and an int
 * 13 up     a hash of any other mixture
 * </pre>
 */
public final class TypeCodes {
    static final int RAW = 0;
    static final int FIRST_PAIR = 9;
    private static final int FIRST_HASH = 13;

    private TypeCodes() {}

    static int of(ElementSequence sequence) {
        if (sequence.kind != null || sequence.elements == 0) {
            return sequence.kind == null ? RAW : sequence.kind.ordinal();
        }
        Fingerprint print = sequence.fingerprint();
        for (Type pair : pairs()) {
            if (print.repeatsLike(pair.sequence.fingerprint())) {
                return pair.code();
            }
        }
        return hashed(print.ofRepetition(), Device.SIGNATURE_BITS);
    }

    /** Returns a code in fewer bits. Only the hashes change. */
    public static int narrow(int code, int bits) {
        return code < FIRST_HASH ? code : hashed(code, bits);
    }

    private static int hashed(long hash, int bits) {
        return FIRST_HASH + (int) (hash % ((1 << bits) - FIRST_HASH));
    }

    /** Tells whether data of one code may be received, in whole items, under the other. */
    public static boolean match(int sent, int expected) {
        return sent == expected || sent == RAW || expected == RAW;
    }

    /** Tells whether a whole message of this code and size is the start of an array of the type. */
    public static boolean fits(int sent, long bytes, Type type) {
        if (bytes == 0 || match(sent, type.code())) {
            return true;
        }
        ElementSequence start = type.sequence.prefix(bytes);
        return start != null && match(sent, of(start));
    }

    /** Tells whether the code stands for one kind of element, and so also describes any part of the message. */
    public static boolean isUniform(int code) {
        return code < FIRST_PAIR;
    }

    /** Names the elements of a code, for an error that sets them against those of another. */
    public static String describe(int code, int against) {
        if (code >= FIRST_HASH) {
            return against >= FIRST_HASH ? "a struct datatype of other elements" : "a struct datatype";
        }
        return isUniform(code)
                ? "MPI." + ElementKind.values()[code]
                : pairs().get(code - FIRST_PAIR).toString();
    }

    /** Names the elements of a code. */
    public static String describe(int code) {
        return describe(code, RAW);
    }

    private static List<Type> pairs() {
        return List.of(Type.SHORT_INT, Type.LONG_INT, Type.FLOAT_INT, Type.DOUBLE_INT);
    }
}
