/** What every layer shares: message data, settings and authenticated lines. */
@Export
@Version("1.2.0")
@NullMarked
package org.batonmpi.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
