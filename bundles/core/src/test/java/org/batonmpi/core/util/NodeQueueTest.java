package org.batonmpi.core.util;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeQueueTest {
    @Test
    void holdsWhatAListHolds() {
        List<Node<Integer>> nodes = IntStream.range(0, 12).mapToObj(Node::new).toList();
        SplittableRandom random = new SplittableRandom(1);
        NodeQueue<Integer> queue = new NodeQueue<>();
        List<Integer> model = new ArrayList<>();
        for (int step = 0; step < 10_000; step++) {
            Integer chosen = random.nextInt(1 + step / 100 % nodes.size());
            if (model.removeIf(chosen::equals)) {
                queue.remove(nodes.get(chosen));
            } else {
                queue.add(nodes.get(chosen));
                model.add(chosen);
            }
            List<Integer> walked = new ArrayList<>();
            for (Integer owner = queue.first(); owner != null; owner = queue.after(nodes.get(owner))) {
                walked.add(owner);
            }
            assertEquals(model, walked);
            assertEquals(model, queue.toList());
        }
    }
}
