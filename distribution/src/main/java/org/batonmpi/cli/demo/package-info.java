/** The program behind baton demo. */
@NullMarked
package org.batonmpi.cli.demo;

import org.jspecify.annotations.NullMarked;
