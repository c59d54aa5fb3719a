/** Tests for Baton's users: the netmod contract suite, and multi-rank tests in a real OSGi framework. */
@NullMarked
package org.batonmpi.testkit;

import org.jspecify.annotations.NullMarked;
