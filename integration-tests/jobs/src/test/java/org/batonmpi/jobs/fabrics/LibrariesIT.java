package org.batonmpi.jobs.fabrics;

import java.nio.file.Path;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.batonmpi.posix.library.SignalGuard;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibrariesIT {
    @ParameterizedTest
    @CsvSource({"mxm,ucx,libucp", "mxm,ucx-tcp,libucp", "llc,libfabric,libfabric.so", "llc,libfabric-tcp,libfabric.so"})
    void carriesAJobAndLeavesTheSignalHandlersAlone(String netmod, String provider, String file) throws Exception {
        String info = Command.baton("info").run().assertSuccess().out();
        Tools.require(info.matches("(?s).*" + (netmod.equals("mxm") ? "UCX" : "libfabric") + " [\\d.]+ over.*"), info);
        TestJob.of(OnLibrary.class, 2)
                .classPath(Path.of(SignalGuard.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()))
                .netmod(netmod)
                .option("--" + netmod + "-provider", provider)
                .option("--interface", "lo")
                .args(netmod, file)
                .run()
                .assertSuccess();
    }
}
