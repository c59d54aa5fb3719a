package org.batonmpi.mpi.io;

import java.util.LinkedHashMap;
import java.util.Map;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;

/** The hints of a file that Baton acts on. Others are ignored, as MPI asks. */
record Hints(boolean merges, int aggregators, int stripeBytes, int permissions) {
    private static final String MERGES = "collective_buffering";
    private static final String AGGREGATORS = "cb_nodes";
    private static final String STRIPE = "cb_buffer_size";
    private static final String PERMISSIONS = "file_perm";
    private static final int MAX_STRIPE_BYTES = 256 << 20;

    static Hints defaults(int ranks) {
        return new Hints(true, Math.min(ranks, 16), ScratchPool.BYTES, 0666);
    }

    Hints with(Map<String, String> given, int ranks) {
        String merging = given.getOrDefault(MERGES, String.valueOf(merges)).strip();
        if (!merging.equalsIgnoreCase("true") && !merging.equalsIgnoreCase("false")) {
            throw bad(MERGES, merging, "true or false");
        }
        return new Hints(
                Boolean.parseBoolean(merging),
                Math.min(ranks, number(given, AGGREGATORS, aggregators, 10, 1, Integer.MAX_VALUE)),
                Math.min(MAX_STRIPE_BYTES, number(given, STRIPE, stripeBytes, 10, 1, Integer.MAX_VALUE)),
                number(given, PERMISSIONS, permissions, 8, 0, 07777));
    }

    Map<String, String> entries() {
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put(MERGES, String.valueOf(merges));
        entries.put(AGGREGATORS, String.valueOf(aggregators));
        entries.put(STRIPE, String.valueOf(stripeBytes));
        entries.put(PERMISSIONS, "0" + Integer.toOctalString(permissions));
        return entries;
    }

    private static int number(Map<String, String> given, String key, int current, int radix, int least, int most) {
        String text = given.get(key);
        long value;
        try {
            value = text == null ? current : Long.parseLong(text.strip(), radix);
        } catch (NumberFormatException e) {
            value = -1;
        }
        if (value < least || value > most) {
            String kind = radix == 8 ? "an octal number" : "a number";
            throw bad(key, String.valueOf(text), kind + " from " + least + " to " + Integer.toString(most, radix));
        }
        return (int) value;
    }

    static MPIException bad(String key, String value, String wanted) {
        return new MPIException(
                ErrorClass.INFO_VALUE, "the hint " + key + " must be " + wanted + ", not '" + value + "'");
    }
}
