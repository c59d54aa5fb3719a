/** The tagged fabric on UCX, through its UCP layer. */
@NullMarked
package org.batonmpi.provider.ucx;

import org.jspecify.annotations.NullMarked;
