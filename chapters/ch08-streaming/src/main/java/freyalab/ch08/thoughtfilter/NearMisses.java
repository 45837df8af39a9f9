package freyalab.ch08.thoughtfilter;

import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;
import java.util.List;

/** Tempting fixes. Each leaves most of the work to a correct filter, and differs in one thing. */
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

    /** When held text turns out to be no tag, it releases the character that showed this too, even a new '<'. */
    public static final class ReleasesTheNextTag implements ThoughtFilter {
        private static final List<String> TAGS = List.of("<think>", "<thought>", "</think>", "</thought>");
        private final ThoughtFilter tags;
        private String held = "";

        public ReleasesTheNextTag(boolean startsInsideThought) {
            tags = new TagThoughtFilter(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            var marked = new StringBuilder();
            for (int i = 0; i < chunk.length(); i++) {
                char next = chunk.charAt(i);
                // A NUL hides this '<' from the correct filter.
                marked.append(next == '<' && !held.isEmpty() ? '\0' : next);
                String longer = held + next;
                held = TAGS.stream().anyMatch(tag -> tag.startsWith(longer) && !tag.equals(longer)) ? longer : "";
            }
            Split split = tags.accept(marked.toString());
            return new Split(split.answer().replace('\0', '<'), split.thought().replace('\0', '<'));
        }

        @Override
        public Split finish() {
            return tags.finish();
        }

        @Override
        public boolean insideThought() {
            return tags.insideThought();
        }
    }

    public static final class DropsTheThought extends Variation {
        public DropsTheThought(boolean startsInsideThought) {
            super(startsInsideThought);
        }

        @Override
        public Split accept(String chunk) {
            return new Split(tags.accept(chunk).answer(), "");
        }

        @Override
        public Split finish() {
            return new Split(tags.finish().answer(), "");
        }
    }
}
