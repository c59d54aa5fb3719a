/** The mxm netmod: active messages, a matched queue and completion callbacks, on UCX or in software. */
@NullMarked
package org.batonmpi.netmod.mxm;

import org.jspecify.annotations.NullMarked;
