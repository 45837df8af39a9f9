package ch08.thoughtfilter;

import freyalab.stream.ThoughtFilter;
import java.util.List;

/** Holds back only what could still become a tag, so the answer flows as fast as it arrives. */
public final class MyThoughtFilter implements ThoughtFilter {
    private static final List<String> OPENING = List.of("<thought>", "<think>");
    private static final List<String> CLOSING = List.of("</thought>", "</think>");

    private boolean inside;

    /** The tags that would end the current stretch of text. */
    private List<String> awaited;

    /** The start of an awaited tag, or nothing. */
    private String held = "";

    public MyThoughtFilter(boolean startsInsideThought) {
        inside = startsInsideThought;
        awaited = inside ? CLOSING : OPENING;
    }

    @Override
    public Split accept(String chunk) {
        if (held.isEmpty() && chunk.indexOf('<') < 0) {
            return onCurrentSide(chunk);
        }
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        for (int i = 0; i < chunk.length(); i++) {
            step(chunk.charAt(i), inside ? thought : answer);
        }
        return new Split(answer.toString(), thought.toString());
    }

    private void step(char next, StringBuilder side) {
        if (next == '<') {
            // No tag has a second '<', so what was held is plain text and a new tag may start here.
            side.append(held);
            held = "<";
        } else if (held.isEmpty()) {
            side.append(next);
        } else {
            held += next;
            if (awaited.contains(held)) {
                inside = !inside;
                awaited = inside ? List.of("</" + held.substring(1)) : OPENING;
                held = "";
            } else if (awaited.stream().noneMatch(tag -> tag.startsWith(held))) {
                side.append(held);
                held = "";
            }
        }
    }

    @Override
    public Split finish() {
        Split rest = onCurrentSide(held);
        held = "";
        return rest;
    }

    @Override
    public boolean insideThought() {
        return inside;
    }

    private Split onCurrentSide(String text) {
        return inside ? new Split("", text) : new Split(text, "");
    }
}
