package org.batonmpi.spi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Header;

/**
 * Marks a class whose static {@link Setting} fields are the settings of its bundle. bnd names the class in the manifest,
 * and Baton then gives each setting a flag, a variable, a property and a Config Admin key.
 *
 * <p>The launcher initialises the class outside any framework, so it should hold nothing but the settings.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Header(name = SettingCatalog.HEADER, value = "${@class}")
public @interface DeclaresSettings {}
