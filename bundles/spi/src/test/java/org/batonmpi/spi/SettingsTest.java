package org.batonmpi.spi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static final List<String> SPACES = List.of("", " ", "\t", "  ", "\r\n");
    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "9",
            "99999999999",
            "-",
            "+",
            ".",
            "e",
            "f",
            "0x",
            "p",
            " ",
            "k",
            "m",
            "s",
            "GiB",
            "NaN",
            "Infinity",
            "on",
            "\u0663");

    private final SplittableRandom random = new SplittableRandom(1);

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns the text as somebody might type it. */
    private String typed(String text) {
        StringBuilder mixed = new StringBuilder(any(SPACES));
        text.chars()
                .forEach(c -> mixed.appendCodePoint(
                        random.nextBoolean() ? Character.toUpperCase(c) : Character.toLowerCase(c)));
        return mixed.append(any(SPACES)).toString();
    }

    @Test
    void everyNameOfASettingTakesEveryChoiceInAnyCase() {
        for (Setting setting : Setting.BUILT_IN) {
            for (String name : List.of(setting.key(), setting.property(), setting.variable())) {
                for (String value : setting.choices().isEmpty() ? List.of(setting.defaultValue()) : setting.choices()) {
                    boolean anyCase = setting.kind() == Setting.Kind.CHOICE || setting.kind() == Setting.Kind.SWITCH;
                    Settings settings = Settings.defaults().with(typed(name), anyCase ? typed(value) : value + " ");
                    assertEquals(value, settings.text(setting));
                }
            }
        }
    }

    private static Settings checked(Map<String, String> source) {
        Settings settings = Settings.defaults().withAll(source);
        SettingCatalog.builtIn().check(settings);
        return settings;
    }

    @Test
    void aValueWaitsForItsDeclarationsAndMustSuitEach() {
        Settings settings = checked(Map.of("BATON_LATE_LIMIT", " 2k"));
        Setting size = Setting.size("late.limit", "1k", "A limit");
        assertEquals(2048, settings.number(size));
        List<Setting> both = List.of(size, Setting.count("late.limit", 1, "Another limit"));
        Exception e = assertThrows(IllegalArgumentException.class, () -> settings.check(both, both));
        assertEquals("baton.late.limit is '2k', but must be a count such as 1", e.getMessage());
    }

    @Test
    void aBadDeclarationIsRefused() {
        for (String key : List.of("", "a.", ".a", "a..b", "a_b", "a-b", "Cost", "baton.cost")) {
            assertThrows(IllegalArgumentException.class, () -> Setting.text(key, "x", "Text"), key);
        }
        assertThrows(IllegalArgumentException.class, () -> Setting.size("a", "much", "A size"));
        assertThrows(IllegalArgumentException.class, () -> Setting.choice("a", List.of("x", "Y"), "A choice"));
    }

    @Test
    void unitsMultiply() {
        checkUnits(Setting.UNEXPECTED_BUDGET, Map.of("", 1L, "b", 1L, "k", 1L << 10, "mib", 1L << 20, "gb", 1L << 30));
        checkUnits(Setting.LINK_TIMEOUT, Map.of("", 1_000_000_000L, "ms", 1_000_000L, "min", 60_000_000_000L));
    }

    private void checkUnits(Setting setting, Map<String, Long> units) {
        new TreeMap<>(units).forEach((unit, scale) -> {
            for (int i = 0; i < 200; i++) {
                long amount = random.nextInt(1, 100_000);
                String text = typed(amount + any(List.of("", " ")) + unit);
                assertEquals(
                        amount * scale, Settings.defaults().with(setting, text).number(setting), text);
            }
        });
    }

    @Test
    void rubbishIsAPositiveQuantityOrAnErrorThatNamesTheSetting() {
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            Setting setting =
                    any(List.of(Setting.LINK_TIMEOUT, Setting.UNEXPECTED_BUDGET, Setting.count("events", 5, "Events")));
            String text = Stream.generate(() -> any(PIECES))
                    .limit(random.nextInt(1, 5))
                    .collect(Collectors.joining());
            try {
                assertTrue(Settings.defaults().with(setting, text).number(setting) > 0, text);
            } catch (IllegalArgumentException e) {
                assertTrue(e.getMessage().startsWith(setting.property() + " is '" + text.strip() + "'"), e::toString);
                refused++;
            }
        }
        assertTrue(refused > 10_000 && refused < 20_000, refused + " were refused");
    }

    @Test
    void unrelatedVariablesAndPropertiesArePassedOver() {
        String names = "HOME VERSION DIR PATH OPTS JOB PORT SERVICE_HOST METHOD NETWORK TIMEOUT LIBRARY DEBUG TOKEN _";
        for (String name : names.split(" ")) {
            Map<String, String> source = Map.of("BATON_" + name, "x", "baton." + name, "x", "BATON_NETMOD", "tcp");
            assertEquals("tcp", checked(source).text(Setting.NETMOD), name);
        }
    }

    @Test
    void aNearMissAmongVariablesIsRefused() {
        List<String> misses = new ArrayList<>(List.of("BATON_SHM_DIR", "BATON_TIMEOUT_LINK", "baton.net.mod"));
        for (Setting setting : Setting.BUILT_IN) {
            String name = setting.variable();
            for (int at = "BATON_".length(); at < name.length(); at++) {
                misses.add(new StringBuilder(name).deleteCharAt(at).toString());
                misses.add(new StringBuilder(name).insert(at, 'Q').toString());
                misses.add(new StringBuilder(name).replace(at, at + 1, "Q").toString());
                if (at + 1 < name.length() && name.charAt(at) != name.charAt(at + 1)) {
                    misses.add(new StringBuilder(name)
                            .deleteCharAt(at)
                            .insert(at + 1, name.charAt(at))
                            .toString());
                }
            }
        }
        for (String miss : misses) {
            Exception e = assertThrows(IllegalArgumentException.class, () -> checked(Map.of(miss, "1")), miss);
            assertTrue(e.getMessage().startsWith("unknown setting " + miss), e::toString);
        }
    }

    @Test
    void aMisspeltNameGetsTheNearest() {
        Exception e = assertThrows(IllegalArgumentException.class, () -> checked(Map.of("BATON_LINK_TIMOUT", "1s")));
        assertTrue(e.getMessage().endsWith("the nearest is baton.link.timeout"), e::toString);
    }
}
