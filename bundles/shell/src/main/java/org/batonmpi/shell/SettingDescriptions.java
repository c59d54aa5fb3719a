package org.batonmpi.shell;

import java.io.InputStream;
import java.util.Objects;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeProvider;
import org.osgi.service.metatype.ObjectClassDefinition;

/** Describes the settings of the bundles that are present to Metatype, and so to tools that edit configurations. */
@Component(service = MetaTypeProvider.class, property = MetaTypeProvider.METATYPE_PID + "=" + DeviceProvider.PID)
public final class SettingDescriptions implements MetaTypeProvider, ObjectClassDefinition {
    private final BundleContext context;

    /** Called by Declarative Services. */
    @Activate
    public SettingDescriptions(BundleContext context) {
        this.context = context;
    }

    @Override
    public ObjectClassDefinition getObjectClassDefinition(String id, @Nullable String locale) {
        if (!id.equals(DeviceProvider.PID)) {
            throw new IllegalArgumentException("Baton describes " + DeviceProvider.PID + ", not " + id);
        }
        return this;
    }

    @Override
    public String @Nullable [] getLocales() {
        return null;
    }

    @Override
    public String getName() {
        return "Baton";
    }

    @Override
    public String getID() {
        return DeviceProvider.PID;
    }

    @Override
    public String getDescription() {
        return "The settings of this process's rank";
    }

    @Override
    public AttributeDefinition @Nullable [] getAttributeDefinitions(int filter) {
        return filter == REQUIRED
                ? null
                : SettingCatalog.of(context).settings().stream()
                        .map(Attribute::new)
                        .toArray(AttributeDefinition[]::new);
    }

    @Override
    public @Nullable InputStream getIcon(int size) {
        return null;
    }

    /** Every value is text, since sizes and times carry units. */
    private record Attribute(Setting setting) implements AttributeDefinition {
        @Override
        public String getName() {
            return setting.key();
        }

        @Override
        public String getID() {
            return setting.key();
        }

        @Override
        public String getDescription() {
            return setting.description();
        }

        @Override
        public int getCardinality() {
            return 0;
        }

        @Override
        public int getType() {
            return STRING;
        }

        @Override
        public String @Nullable [] getOptionValues() {
            return setting.choices().isEmpty() ? null : setting.choices().toArray(String[]::new);
        }

        @Override
        public String @Nullable [] getOptionLabels() {
            return getOptionValues();
        }

        @Override
        public String validate(@Nullable String value) {
            try {
                Settings.defaults().with(setting, Objects.requireNonNullElse(value, ""));
                return "";
            } catch (IllegalArgumentException e) {
                return FailureText.reason(e);
            }
        }

        @Override
        public String[] getDefaultValue() {
            return new String[] {setting.defaultValue()};
        }
    }
}
