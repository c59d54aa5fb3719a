package org.batonmpi.netmod.portals4;

import java.io.IOException;
import org.batonmpi.provider.libportals.LibPortals;

class LibPortalsScenariosTest extends Scenarios {
    @Override
    Stage open(boolean flowControl) throws IOException {
        return new Stage(new LibPortals(), Providers.libportalsOrSkip(), flowControl);
    }
}
