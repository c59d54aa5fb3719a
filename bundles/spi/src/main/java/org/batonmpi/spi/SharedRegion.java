package org.batonmpi.spi;

/**
 * A place in a file of shared memory that a process holds open.
 *
 * @param pid the process
 * @param descriptor its descriptor of the file
 * @param key a random number in the file's name, which tells the file from whatever else has that descriptor
 * @param offset the place, in bytes from the start of the file
 */
public record SharedRegion(int pid, int descriptor, long key, long offset) {}
