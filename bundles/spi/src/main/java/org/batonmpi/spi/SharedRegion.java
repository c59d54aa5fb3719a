package org.batonmpi.spi;

/**
 * A place in a file of shared memory that a process holds open.
 *
 * @param pid the process
 * @param descriptor its descriptor of the file
 * @param key a random number in the file's name, which tells the file from whatever else has that descriptor
 * @param offset the place, in bytes from the start of the file
 */
public record SharedRegion(int pid, int descriptor, long key, long offset) {
    /** Makes one from the three words that travel: {@link #owner}, {@link #key} and {@link #offset}. */
    public static SharedRegion of(long owner, long key, long offset) {
        return new SharedRegion((int) owner, descriptorOf(owner), key, offset);
    }

    /** Returns the descriptor that an {@link #owner} word holds. */
    public static int descriptorOf(long owner) {
        return (int) (owner >>> 32);
    }

    /** Returns the process and the descriptor as one word, which is never zero. */
    public long owner() {
        return (long) descriptor << 32 | pid;
    }
}
