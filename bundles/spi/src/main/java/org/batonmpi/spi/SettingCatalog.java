package org.batonmpi.spi;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleReference;

/**
 * The settings that are declared at one moment: the built-in ones, and those of the bundles that are present. It refers
 * to no bundle or class loader. Bundles that declare the same key share its value, which must suit each of them.
 *
 * <p>Every method throws {@link IllegalArgumentException} if a class that a manifest names cannot be read.
 */
public final class SettingCatalog {
    /** The manifest header that lists a bundle's classes that are marked {@link DeclaresSettings}. */
    public static final String HEADER = "Baton-Settings";

    private final List<Setting> declared = new ArrayList<>(Setting.BUILT_IN);

    private interface ClassSource {
        Class<?> load(String name) throws ClassNotFoundException;
    }

    private SettingCatalog(List<Setting> ofBundles) {
        if (!ofBundles.isEmpty()) {
            ofBundles.sort(Comparator.comparing(Setting::key));
            declared.addAll(ofBundles);
        }
    }

    /** Returns the built-in settings alone. They suffice to check values that {@link Settings#namesOnlyBuiltIns}. */
    public static SettingCatalog builtIn() {
        return new SettingCatalog(List.of());
    }

    /** Reads the jars on a class path, without a framework. */
    public static SettingCatalog of(ClassLoader loader) throws IOException {
        List<Setting> found = new ArrayList<>();
        for (URL manifest : Collections.list(loader.getResources(JarFile.MANIFEST_NAME))) {
            try (InputStream in = manifest.openStream()) {
                found.addAll(read(new Manifest(in).getMainAttributes().getValue(HEADER), loader::loadClass));
            }
        }
        return new SettingCatalog(found);
    }

    /** Reads the resolved bundles of a framework. */
    public static SettingCatalog of(BundleContext context) {
        List<Setting> found = new ArrayList<>();
        for (Bundle bundle : context.getBundles()) {
            found.addAll(declaredBy(bundle));
        }
        return new SettingCatalog(found);
    }

    private static List<Setting> declaredBy(Bundle bundle) {
        try {
            // Loading a class would resolve the bundle, which is for the container to decide.
            return bundle.getState() == Bundle.INSTALLED
                    ? List.of()
                    : read(bundle.getHeaders("").get(HEADER), bundle::loadClass);
        } catch (IllegalStateException uninstalledMeanwhile) {
            return List.of();
        }
    }

    private static List<Setting> read(@Nullable String header, ClassSource classes) {
        List<Setting> found = new ArrayList<>();
        for (String name : header == null ? new String[0] : header.split(",", -1)) {
            try {
                for (Field field : classes.load(name.strip()).getDeclaredFields()) {
                    if (field.getType() == Setting.class && Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        found.add((Setting) field.get(null));
                    }
                }
            } catch (ReflectiveOperationException | LinkageError e) {
                Throwable reason = e.getCause() != null ? e.getCause() : e;
                throw new IllegalArgumentException("cannot read the settings in " + name + ": " + reason, e);
            }
        }
        return found;
    }

    /** Returns one declaration for each key: the built-in ones, and then the others in the order of their keys. */
    public List<Setting> settings() {
        Map<String, Setting> byKey = new LinkedHashMap<>();
        for (Setting setting : declared) {
            byKey.putIfAbsent(setting.key(), setting);
        }
        return List.copyOf(byKey.values());
    }

    /** Tells whether a key, a property or a variable names one of these settings. */
    public boolean declares(String name) {
        String key = Settings.keyOf(name);
        return declared.stream().anyMatch(setting -> setting.key().equals(key));
    }

    /**
     * Checks the values of these settings, and the spelling of every other name. A name that is not nearly a setting's
     * is left alone: it may be other software's, or belong to a bundle that is absent.
     *
     * @throws IllegalArgumentException naming a misspelt setting or a bad value
     */
    public void check(Settings settings) {
        settings.check(declared, declared);
    }

    /** Does {@link #check(Settings)} for the bundles of a framework. */
    public static void check(Settings settings, BundleContext context) {
        // A plain program's framework has no properties that a user chose, so it rarely needs to load the declarations.
        boolean plain = !(Setting.class.getClassLoader() instanceof BundleReference);
        (plain && settings.namesOnlyBuiltIns() ? builtIn() : of(context)).check(settings);
    }

    /** Does {@link #check(Settings)} for one bundle that has come late, whatever is wrong with another's settings. */
    public static void checkBundle(Settings settings, Bundle bundle, BundleContext context) {
        settings.check(declaredBy(bundle), of(context).declared);
    }
}
