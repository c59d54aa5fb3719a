/** The core bundle's component, and the life of a session. */
@NullMarked
package org.batonmpi.core;

import org.jspecify.annotations.NullMarked;
