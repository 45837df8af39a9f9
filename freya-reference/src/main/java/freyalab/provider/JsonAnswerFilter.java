package freyalab.provider;

import freyalab.stream.ThoughtFilter;

/**
 * Filters thoughts only up to the answer's first quotation mark. After that a tag may stand inside a JSON string, and
 * hiding it would give a value that is valid and wrong.
 */
final class JsonAnswerFilter implements ThoughtFilter {
    private final ThoughtFilter filter;
    private boolean inJson;

    JsonAnswerFilter(ThoughtFilter filter) {
        this.filter = filter;
    }

    @Override
    public Split accept(String chunk) {
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        int start = 0;
        while (!inJson && start < chunk.length()) {
            int quote = chunk.indexOf('"', start);
            int end = quote < 0 ? chunk.length() : quote + 1;
            Split split = filter.accept(chunk.substring(start, end));
            answer.append(split.answer());
            thought.append(split.thought());
            start = end;
            // If the answer ends with the mark, the filter holds nothing back.
            inJson = quote >= 0 && split.answer().endsWith("\"") && !filter.insideThought();
        }
        return new Split(answer.append(chunk, start, chunk.length()).toString(), thought.toString());
    }

    @Override
    public Split finish() {
        return filter.finish();
    }

    @Override
    public boolean insideThought() {
        return filter.insideThought();
    }
}
