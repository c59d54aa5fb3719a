/** What the ranks of a benchmark run. It uses only the public API, so the same classes run on the Java peers. */
@NullMarked
package org.batonmpi.cli.bench.rank;

import org.jspecify.annotations.NullMarked;
