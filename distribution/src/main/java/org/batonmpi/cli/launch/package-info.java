/** Starts the ranks of a job on this machine, serves them PMI-1, and sees that none outlives the job. */
@NullMarked
package org.batonmpi.cli.launch;

import org.jspecify.annotations.NullMarked;
