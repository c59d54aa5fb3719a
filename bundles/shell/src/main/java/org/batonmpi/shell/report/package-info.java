/** What ranks say about themselves, and its forms for people and programs. */
@NullMarked
package org.batonmpi.shell.report;

import org.jspecify.annotations.NullMarked;
