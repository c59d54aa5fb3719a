/** Starting and ending: the framework, the session and the process. */
@NullMarked
package org.batonmpi.mpi.session;

import org.jspecify.annotations.NullMarked;
