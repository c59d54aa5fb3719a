/** The tcp netmod. */
@NullMarked
package org.batonmpi.netmod.tcp;

import org.jspecify.annotations.NullMarked;
