package org.batonmpi.mpi.data;

/**
 * A polynomial hash of a sequence of elements, modulo a prime. It does not depend on how the sequence was put together.
 *
 * @param sum the sum of each element's kind times the base to the power of its index
 * @param shift the base to the power of the number of elements
 */
record Fingerprint(long sum, long shift) {
    static final Fingerprint EMPTY = new Fingerprint(0, 1);

    private static final int BITS = 61;
    private static final long PRIME = (1L << BITS) - 1;
    private static final long BASE = 0x1E3779B97F4A7C15L;

    static Fingerprint of(ElementKind kind) {
        return new Fingerprint(kind.ordinal() + 1L, BASE);
    }

    Fingerprint then(Fingerprint next) {
        return new Fingerprint((sum + multiply(shift, next.sum)) % PRIME, multiply(shift, next.shift));
    }

    Fingerprint times(long count) {
        Fingerprint result = EMPTY;
        Fingerprint doubled = this;
        for (long left = count; left > 0; left >>= 1) {
            result = (left & 1) == 0 ? result : result.then(doubled);
            doubled = doubled.then(doubled);
        }
        return result;
    }

    /** Tells whether the endless repetitions of the two sequences are the same. */
    boolean repeatsLike(Fingerprint other) {
        return multiply(sum, other.shift - 1) == multiply(other.sum, shift - 1);
    }

    /** Returns a hash of the endless repetition: the limit of a geometric series, which any count of it shares. */
    long ofRepetition() {
        long quotient = sum;
        long power = shift - 1;
        // By Fermat's little theorem, this power is the inverse.
        for (long left = PRIME - 2; left > 0; left >>= 1) {
            quotient = (left & 1) == 0 ? quotient : multiply(quotient, power);
            power = multiply(power, power);
        }
        return quotient;
    }

    private static long multiply(long a, long b) {
        long low = a * b;
        long folded = (low & PRIME) + (Math.multiplyHigh(a, b) << (Long.SIZE - BITS) | low >>> BITS);
        return folded >= PRIME ? folded - PRIME : folded;
    }
}
