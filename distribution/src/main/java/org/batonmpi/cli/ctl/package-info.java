/** {@code baton ctl}: has a running job's shell bundle carry out a command, and prints what it says. */
@NullMarked
package org.batonmpi.cli.ctl;

import org.jspecify.annotations.NullMarked;
