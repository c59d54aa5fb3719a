/** Receive offload, by lending posted receives to netmods that match tags. No other package knows of loans. */
@NullMarked
package org.batonmpi.core.offload;

import org.jspecify.annotations.NullMarked;
