package freyalab.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Every cut gives the same result. Where no tag can be a mention, a regular expression gives that result too. */
public final class ThoughtFuzzer {
    private static final Pattern THOUGHT = Pattern.compile("(?s)<(thought|think)>(.*?)(?:</\\1>|\\z)");

    private static final Pattern MAY_MENTION = Pattern.compile("[`~]|[\"'“‘「(（]<|>[* ]*(?:tag|and|or|[标和或.…,;，；、。])");

    private ThoughtFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        String thoughts =
                THOUGHT.matcher(text).results().map(match -> match.group(2)).collect(Collectors.joining());
        Split split = Cuts.sameForAny(text, chunks -> filter(chunks, false));
        if (!MAY_MENTION.matcher(text).find()) {
            assertThat(split).isEqualTo(new Split(THOUGHT.matcher(text).replaceAll(""), thoughts));
        }
        Cuts.sameForAny(text, chunks -> filter(chunks, true));
    }

    private static Split filter(List<String> chunks, boolean startsInsideThought) {
        var filter = new TagThoughtFilter(startsInsideThought);
        var splits = new ArrayList<Split>();
        chunks.forEach(chunk -> splits.add(filter.accept(chunk)));
        splits.add(filter.finish());
        return new Split(
                splits.stream().map(Split::answer).collect(Collectors.joining()),
                splits.stream().map(Split::thought).collect(Collectors.joining()));
    }
}
