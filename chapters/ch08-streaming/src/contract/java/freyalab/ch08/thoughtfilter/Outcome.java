package freyalab.ch08.thoughtfilter;

import freyalab.stream.ThoughtFilter.Split;
import java.util.List;

/** All that a filter has returned, and whether a thought is open. */
record Outcome(String answer, String thought, boolean inside) {
    private static final List<String> OPENING = List.of("<think>", "<thought>");
    private static final List<String> CLOSING = List.of("</think>", "</thought>");
    private static final List<String> TAGS = List.of("<think>", "<thought>", "</think>", "</thought>");

    /** The right outcome for a reply that is already whole, and has no tag in code. */
    static Outcome of(String reply, boolean startsInside) {
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        boolean inside = startsInside;
        List<String> awaited = inside ? CLOSING : OPENING;
        for (int at = 0; at < reply.length(); ) {
            String tag = tagAt(reply, at, awaited);
            if (tag.isEmpty()) {
                (inside ? thought : answer).append(reply.charAt(at++));
            } else {
                inside = !inside;
                awaited = inside ? List.of(tag.replace("<", "</")) : OPENING;
                at += tag.length();
            }
        }
        return new Outcome(answer.toString(), thought.toString(), inside);
    }

    /** The least that must be returned when this much has arrived: all but an end that could become a tag. */
    static Outcome certainAfter(String start, boolean startsInside) {
        int last = start.lastIndexOf('<');
        String end = start.substring(Math.max(last, 0));
        boolean mayWait = last >= 0 && TAGS.stream().anyMatch(tag -> tag.startsWith(end) && !tag.equals(end));
        return of(mayWait ? start.substring(0, last) : start, startsInside);
    }

    /** A filter that also shows mentioned tags may wait there, to see how the text goes on. */
    static boolean endsWithOpeningTag(String start) {
        return OPENING.stream().anyMatch(start.stripTrailing()::endsWith);
    }

    Outcome plus(Split split, boolean nowInside) {
        return new Outcome(answer + split.answer(), thought + split.thought(), nowInside);
    }

    private static String tagAt(String reply, int at, List<String> tags) {
        if (reply.charAt(at) != '<') {
            return "";
        }
        return tags.stream().filter(tag -> reply.startsWith(tag, at)).findAny().orElse("");
    }
}
