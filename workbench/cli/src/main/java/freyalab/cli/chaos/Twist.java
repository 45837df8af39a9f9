package freyalab.cli.chaos;

import freyalab.kit.scripted.Fault;
import java.util.List;

/** Something that happens in the course of the nearest step before it that is no twist. */
sealed interface Twist extends Step {
    record Call(Errand errand, boolean inSameReply) implements Twist {
        @Override
        public String story() {
            return "The model " + (inSameReply ? "also " : "") + errand.story + ".";
        }

        @Override
        public List<Step> plainer() {
            return List.of(new Call(errand, false), new Call(Errand.LOOK_UP, inSameReply));
        }
    }

    record Rambles() implements Twist {
        @Override
        public String story() {
            return "The model's answer runs past its output limit.";
        }
    }

    /** Requests count from 1 in each step, whichever model they go to. */
    record Fails(int first, int last, Fault fault) implements Twist {
        @Override
        public String story() {
            return (first == last ? "Request " + first : "Each of requests " + first + " to " + last) + " "
                    + fate(fault) + ".";
        }

        @Override
        public List<Step> plainer() {
            return List.of(new Fails(1, 1 + last - first, fault), new Fails(first, first, fault));
        }

        static String fate(Fault fault) {
            if (fault instanceof Fault.Status status) {
                return "gets status " + status.status();
            }
            if (fault instanceof Fault.Cut cut) {
                return "has its reply cut after " + cut.afterBytes() + " bytes";
            }
            if (fault instanceof Fault.Stall stall) {
                return "meets silence after " + stall.afterBytes() + " bytes";
            }
            return "gets an error after " + ((Fault.ErrorInside) fault).afterPieces() + " pieces of its reply";
        }
    }

    /** A way to deliver a reply that is within the protocol, so it must change nothing. */
    enum Noise implements Twist {
        SPLIT_TAGS("Thought tags are split across events."),
        TINY_CHUNKS("Replies arrive five bytes at a time."),
        CRLF_AND_PINGS("A gateway ends lines with CRLF and adds comments."),
        DRIP("Events arrive two seconds apart.");

        private final String story;

        Noise(String story) {
            this.story = story;
        }

        @Override
        public String story() {
            return story;
        }
    }

    record Cancel(Moment moment) implements Twist {
        @Override
        public String story() {
            return "The user cancels " + moment + ".";
        }
    }

    record BackgroundCutsIn(Moment moment) implements Twist {
        @Override
        public String story() {
            return "The background work runs " + moment + ".";
        }
    }

    record WriteFails(int afterBytes, boolean crash) implements Twist {
        @Override
        public String story() {
            return crash
                    ? "The process is killed after writing " + afterBytes + " bytes, or else when the step ends."
                    : "The disk takes " + afterBytes + " bytes and then fails one write.";
        }
    }
}
