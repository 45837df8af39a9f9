package freyalab.ch08.thoughtfilter;

import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;

/** Tempting fixes. Each leaves the reading of whole tags to a correct filter, and differs only in what it holds. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements ThoughtFilter {
        final ThoughtFilter tags;

        Variation(boolean startsInsideThought) {
            tags = new TagThoughtFilter(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            return tags.accept(chunk);
        }

        @Override
        public Split finish() {
            return new Split("", "");
        }

        @Override
        public boolean insideThought() {
            return tags.insideThought();
        }
    }

    /** Behaves like the fix in version 0.4.1 of the tutorial. */
    public static final class FixedWindow extends Variation {
        private static final int WINDOW = 11;
        private String held = "";

        public FixedWindow(boolean startsInsideThought) {
            super(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            var released = new StringBuilder();
            for (int i = 0; i < chunk.length(); i++) {
                char next = chunk.charAt(i);
                held = next == '<' ? "<" : held + next;
                if (!held.startsWith("<") || held.matches("</?(thought|think)>") || held.length() >= WINDOW) {
                    released.append(held);
                    held = "";
                }
            }
            return tags.accept(released.toString());
        }
    }

    public static final class WholeReply extends Variation {
        private final StringBuilder reply = new StringBuilder();

        public WholeReply(boolean startsInsideThought) {
            super(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            reply.append(chunk);
            return new Split("", "");
        }

        @Override
        public Split finish() {
            Split most = tags.accept(reply.toString());
            Split rest = tags.finish();
            return new Split(most.answer() + rest.answer(), most.thought() + rest.thought());
        }
    }

    public static final class NeverFlushes extends Variation {
        public NeverFlushes(boolean startsInsideThought) {
            super(startsInsideThought);
        }
    }
}
