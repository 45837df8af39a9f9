package ch08.thoughtfilter;

import freyalab.stream.ThoughtFilter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for the tags in each chunk, and remembers which side of them it is on. */
public final class MyThoughtFilter implements ThoughtFilter {
    private static final Pattern OPENING = Pattern.compile("<thought>|<think>");
    private static final Pattern CLOSING = Pattern.compile("</thought>|</think>");

    private boolean inside;

    public MyThoughtFilter(boolean startsInsideThought) {
        inside = startsInsideThought;
    }

    @Override
    public Split accept(String chunk) {
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        int position = 0;
        while (true) {
            StringBuilder side = inside ? thought : answer;
            Matcher tag = (inside ? CLOSING : OPENING).matcher(chunk);
            if (!tag.find(position)) {
                side.append(chunk, position, chunk.length());
                return new Split(answer.toString(), thought.toString());
            }
            side.append(chunk, position, tag.start());
            position = tag.end();
            inside = !inside;
        }
    }

    @Override
    public Split finish() {
        return new Split("", "");
    }

    @Override
    public boolean insideThought() {
        return inside;
    }
}
