package org.batonmpi.cli.launch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a job.
 *
 * @param command the program and its arguments; a program called {@code java} becomes a rank's JVM
 * @param ranks how many ranks run it
 * @param directory where they run, or null for the launcher's directory
 * @param mpjArgumentsAt where in the command MPJ Express's three leading arguments go, or -1 for nowhere
 */
record Application(
        List<String> command, int ranks, @Nullable String directory, int mpjArgumentsAt) {}
