/** The contract between a rank and the launcher that started it. */
@Export
@Version("2.0.0")
@NullMarked
package org.batonmpi.spi.process;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
