package org.batonmpi.provider.software.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MatchListTest {
    private static final class Member extends Matchable<Member> {}

    @Test
    void findsTheOldestMatchLikeAPlainList() {
        SplittableRandom random = new SplittableRandom(1);
        MatchList<Member> list = new MatchList<>();
        List<Member> model = new ArrayList<>();
        int hits = 0;
        for (int step = 0; step < 20_000; step++) {
            long source = random.nextInt(4) - 1L;
            long bits = random.nextInt(16);
            long ignore = random.nextInt(16) & random.nextInt(8);
            switch (random.nextInt(5)) {
                case 0, 1 -> {
                    Member member = new Member();
                    member.matchOn(source, bits, ignore);
                    list.append(member);
                    model.add(member);
                }
                case 2 -> {
                    Member member = model.isEmpty() ? new Member() : model.get(random.nextInt(model.size()));
                    assertEquals(model.remove(member), list.unlink(member));
                    assertFalse(member.isLinked());
                }
                default -> {
                    Member expected = model.stream()
                            .filter(m -> source < 0 || m.source() < 0 || m.source() == source)
                            .filter(m -> (m.matchBits() | m.ignoreBits() | ignore) == (bits | m.ignoreBits() | ignore))
                            .findFirst()
                            .orElse(null);
                    assertSame(expected, list.take(source, bits, ignore));
                    hits += model.remove(expected) ? 1 : 0;
                }
            }
            assertEquals(model.size(), list.size());
        }
        assertTrue(hits > 1000);
    }
}
