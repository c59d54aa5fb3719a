/**
 * The whole programs. Each is written as a user would write it, for any MPI library that has its dialect, and has a C twin of
 * the same name among the resources. Its one argument scales the number of steps.
 */
@NullMarked
package org.batonmpi.cli.bench.program;

import org.jspecify.annotations.NullMarked;
