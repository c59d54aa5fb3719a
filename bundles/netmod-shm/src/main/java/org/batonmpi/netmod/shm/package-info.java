/** The shm netmod. */
@NullMarked
package org.batonmpi.netmod.shm;

import org.jspecify.annotations.NullMarked;
