package freyalab.window;

import java.util.function.Supplier;

/** What is known of the server behind one model. Safe for any thread. */
final class Server {
    /** Another tokenizer seldom counts less than this share of our tokens. A doubt only leads to probes. */
    private static final double LEAST_SHARE_READ = 0.6;

    /** Text that is this much denser than the last may have passed the window without our count showing it. */
    private static final double MOST_SHARE_READ = 1.3;
    /** Once its tokenizer is known from an earlier request, new text is predicted to within this share. */
    private static final double GROWTH_ERROR = 0.07;
    /** In a smaller request, the chat template's own tokens distort the ratio. */
    private static final int LEAST_FOR_RATIO = 1000;
    /** Less growth than this may be no more than another framing of the same words. */
    static final int LEAST_GROWTH = 64;
    /** How close to a limit the usage of a cut request comes. */
    private static final int NEAR = 8;

    /** Where the window's size comes from. */
    enum Source {
        UNKNOWN,
        /** The server was asked. */
        TOLD,
        /** An overflow error named it. */
        ERROR,
        /** The most that the server was seen to read. */
        USAGE
    }

    /** What its usage figures are good for. */
    enum Figures {
        NOT_SEEN_YET,
        /** The only reply so far had none. It may just have broken off after its last word. */
        MISSING_ONCE,
        /** It sends none, or the same small figure for any request, as a test double does. */
        MISSING,
        REAL
    }

    /** @param tokens 0 while the source is unknown */
    record Window(int tokens, Source source) {
        static final Window UNKNOWN = new Window(0, Source.UNKNOWN);
    }

    volatile Window window = Window.UNKNOWN;
    volatile boolean asked;
    /** Whether it is known to cut a long request. */
    volatile boolean cuts;

    volatile Figures figures = Figures.NOT_SEEN_YET;
    /** The latest request that it read whole. */
    volatile Reading latest = Reading.NONE;

    /** A request to compare with until it has read a large one. Counting may load a tokenizer, so that waits. */
    volatile Supplier<Reading> earlier = () -> Reading.NONE;
    /** Whether a sample was sent to make it load the model. */
    volatile boolean loadTried;

    private volatile Reading largest = Reading.NONE;

    /** Our count of the largest request that it has read whole. */
    int provenSize() {
        return largest.sent();
    }

    /** One reply without figures proves nothing of a server that has sent some: they may have come too late. */
    synchronized void replied(boolean withUsage) {
        figures = switch (figures) {
            case NOT_SEEN_YET -> withUsage ? Figures.REAL : Figures.MISSING_ONCE;
            case MISSING_ONCE, MISSING -> withUsage ? Figures.REAL : Figures.MISSING;
            case REAL -> figures;
        };
    }

    synchronized void readWhole(Reading reading) {
        latest = reading;
        if (reading.sent() >= largest.sent() + LEAST_GROWTH) {
            largest = reading;
        }
    }

    /** Whether a cut could explain this usage. So could another tokenizer, or cached tokens that were left out. */
    boolean isInDoubt(Reading reading) {
        int limit = window.tokens();
        if (cuts && limit > 0) {
            boolean denser = reading.ratio() > MOST_SHARE_READ * latest.ratio() && reading.read() > limit / 2;
            if (denser || isNear(reading.read(), limit) || isNear(reading.read(), limit / 2)) {
                return true;
            }
        }
        Reading proven = largest;
        if (limit == 0 && reading.read() >= proven.read() && isUsualWindow(reading.read())) {
            return true;
        }
        Reading before = proven.equals(Reading.NONE) ? earlier.get() : proven;
        return reading.sent() > proven.sent() && grewTooLittle(reading, before, limit);
    }

    private static boolean grewTooLittle(Reading reading, Reading before, int limit) {
        boolean ratioKnown = before.sent() >= LEAST_FOR_RATIO;
        if (!ratioKnown && reading.ratio() < LEAST_SHARE_READ) {
            return true;
        }
        double growth = (reading.sent() - before.sent()) * (ratioKnown ? before.ratio() : Math.min(1, before.ratio()));
        // Compaction keeps a request inside a known window, so there only a large gap is worth the probes.
        double error = limit > 0 || before.equals(Reading.NONE) ? 1 - LEAST_SHARE_READ : GROWTH_ERROR;
        return reading.read() < before.read() + growth - error * Math.abs(growth) - LEAST_GROWTH * 0.75;
    }

    private static boolean isUsualWindow(long tokens) {
        long multiple = Math.max(1, Math.round(tokens / 1024.0)) * 1024;
        return isNear(tokens, multiple) || tokens % 1000 == 0;
    }

    private static boolean isNear(long tokens, long limit) {
        return Math.abs(tokens - limit) <= NEAR;
    }
}
