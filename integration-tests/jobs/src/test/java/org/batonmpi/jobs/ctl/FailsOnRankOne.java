package org.batonmpi.jobs.ctl;

import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Makes a bundle start on every rank but rank 1. */
public final class FailsOnRankOne implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        if ("1".equals(System.getenv("PMI_RANK"))) {
            throw new IllegalStateException("this build is broken here");
        }
    }

    @Override
    public void stop(BundleContext context) {}
}
