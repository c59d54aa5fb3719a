package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batonmpi.posix.library.Native;
import org.jspecify.annotations.Nullable;

/** What UCX prints about its configuration or an endpoint. It has no other way to tell these things. */
record Printout(String text) {
    private static final Pattern MESSAGE_LANE = Pattern.compile("lane\\[\\d+]: +\\d+:(\\S+)\\.\\d+ .* am\\b");

    /** Takes what a function writes to the {@code FILE} that it is given. */
    static Printout of(LongConsumer printer) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            long buffer = arena.allocate(ValueLayout.JAVA_LONG, 2).address();
            long stream = Native.call(Native.libc("open_memstream"), buffer, buffer + Long.BYTES, 0);
            if (stream == 0) {
                throw new IOException("there is no memory for what UCX prints");
            }
            printer.accept(stream);
            Native.call(Native.libc("fclose"), stream);
            String text = Native.string(Native.word(buffer));
            Native.call(Native.libc("free"), Native.word(buffer));
            return new Printout(text);
        }
    }

    /** Returns a list from a configuration, as the site's variables and files have left it. */
    String list(String name) {
        String prefix = "UCX_" + name + "=";
        for (String line : text.lines().toList()) {
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
        }
        return "all";
    }

    /** Returns the transport and the device that carry an endpoint's messages, as in {@code rc_mlx5/mlx5_0:1}. */
    @Nullable
    String messageLane() {
        Matcher lane = MESSAGE_LANE.matcher(text);
        return lane.find() ? lane.group(1) : null;
    }
}
