/** The clients of launchers, behind one ProcessManager service. */
@NullMarked
package org.batonmpi.pmi;

import org.jspecify.annotations.NullMarked;
