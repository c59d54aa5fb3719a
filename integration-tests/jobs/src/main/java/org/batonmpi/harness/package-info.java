/** Runs commands and jobs of the built distribution from tests. */
@NullMarked
package org.batonmpi.harness;

import org.jspecify.annotations.NullMarked;
