/** An example of a tool that uses Baton through Declarative Services. */
@NullMarked
package org.example.tool;

import org.jspecify.annotations.NullMarked;
