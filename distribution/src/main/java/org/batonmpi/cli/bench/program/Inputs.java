package org.batonmpi.cli.bench.program;

/** What the programs work on, which is the same in Java and in C. */
final class Inputs {
    /** Whole checksums are kept below this prime, so that any two differ by more than rounding could explain. */
    static final int MODULUS = 1_000_003;

    private Inputs() {}

    /** Returns a number of steps, multiplied by the program's argument if it has one. */
    static int scaled(int steps, String[] args) {
        return args.length == 0 ? steps : Math.max(1, (int) (steps * Double.parseDouble(args[0])));
    }

    /** Returns 31 random bits that depend only on the seed. */
    static int random(long seed) {
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> 33);
    }

    /** Returns a random number from 0 up to 1. */
    static double fraction(long seed) {
        return random(seed) / 0x1p31;
    }
}
