package freyalab.ch08.thoughtfilter;

import freyalab.stream.ThoughtFilter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches a buffer for the next whole tag. At an opening tag, it reads the answer again to see if code is open. */
public final class SearchingFilter implements ThoughtFilter {
    private static final Pattern OPENING = Pattern.compile("<(think|thought)>");
    private static final Pattern FENCE = Pattern.compile("(?m)^ *(`{3,}|~{3,})([^`\\n]*)\\n");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder answer = new StringBuilder();
    private final StringBuilder thought = new StringBuilder();
    private String pending = "";
    private Pattern awaited;
    private boolean inside;

    public SearchingFilter(boolean startsInsideThought) {
        inside = startsInsideThought;
        awaited = inside ? Pattern.compile("</(think|thought)>") : OPENING;
    }

    @Override
    public Split accept(String chunk) {
        pending += chunk;
        return search(false);
    }

    @Override
    public Split finish() {
        return search(true);
    }

    @Override
    public boolean insideThought() {
        return inside;
    }

    private Split search(boolean ended) {
        int returned = answer.length();
        thought.setLength(0);
        while (passNextTag(ended)) {}
        return new Split(answer.substring(returned), thought.toString());
    }

    private boolean passNextTag(boolean ended) {
        Matcher tag = awaited.matcher(pending);
        if (!tag.find()) {
            int last = pending.lastIndexOf('<');
            boolean wait =
                    !ended && last >= 0 && !tag.region(last, pending.length()).lookingAt() && tag.hitEnd();
            release(wait ? last : pending.length());
            return false;
        }
        release(tag.start());
        boolean inCode = !inside && inBlock();
        String open = inside || inCode ? "" : openBackticks();
        if (!open.isEmpty()) {
            Matcher partner = Pattern.compile("[^\\n]*?(?<!`)" + open + "(?!`)").matcher(pending);
            inCode = partner.lookingAt();
            if (partner.hitEnd() && !ended) {
                return false;
            }
        }
        if (inCode) {
            release(tag.group().length());
        } else {
            pending = pending.substring(tag.group().length());
            inside = !inside;
            awaited = inside ? Pattern.compile("</" + tag.group(1) + ">") : OPENING;
        }
        return true;
    }

    private void release(int length) {
        (inside ? thought : answer).append(pending, 0, length);
        pending = pending.substring(length);
    }

    private boolean inBlock() {
        String open = "";
        for (Matcher fence = FENCE.matcher(answer); fence.find(); ) {
            if (open.isEmpty()) {
                open = fence.group(1);
            } else if (fence.group(1).startsWith(open) && fence.group(2).isBlank()) {
                open = "";
            }
        }
        return !open.isEmpty();
    }

    private String openBackticks() {
        String open = "";
        for (Matcher run = BACKTICKS.matcher(answer.substring(answer.lastIndexOf("\n") + 1)); run.find(); ) {
            if (open.isEmpty()) {
                open = run.group();
            } else if (open.equals(run.group())) {
                open = "";
            }
        }
        return open;
    }
}
