package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetModInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The netmod contract on one chosen provider, which is skipped where its library is absent. */
public abstract class ProviderContract extends NetModContract {
    private final Settings settings;
    private final String expected;

    /**
     * Chooses the provider, on loopback. The process's own settings may name another library.
     *
     * @param expected a pattern for what connections say that they run on
     */
    protected ProviderContract(Setting choice, String provider, String expected) {
        settings = Settings.ofProcess().with(Setting.INTERFACE, "lo").with(choice, provider);
        this.expected = expected;
    }

    @Override
    protected final Settings settings() {
        return settings;
    }

    @BeforeEach
    final void requireLibrary() {
        NetModInfo info = netMod().describe(settings);
        String notes = info.notes().toString();
        Installed.require(info.available() || !(notes.contains("not found") || notes.contains("but need")), notes);
    }

    @Test
    void runsOnTheChosenProvider() throws IOException {
        End end = rig().pair().a();
        String provider = end.rank().locked(end.connection()::provider);
        assertTrue(provider.matches(expected), provider);
    }
}
