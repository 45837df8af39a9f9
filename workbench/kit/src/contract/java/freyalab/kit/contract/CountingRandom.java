package freyalab.kit.contract;

import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** Gives the numbers of a {@code Random}, and can be moved on to where another run of the same seed was. */
final class CountingRandom extends Random {
    private final AtomicLong draws = new AtomicLong();

    CountingRandom(long seed) {
        super(seed);
    }

    static long drawsOf(Random random) {
        return random instanceof CountingRandom counting ? counting.draws.get() : 0;
    }

    static void skipTo(Random random, long draws) {
        for (long i = drawsOf(random); i < draws; i++) {
            random.nextInt();
        }
    }

    @Override
    protected int next(int bits) {
        draws.incrementAndGet();
        return super.next(bits);
    }
}
