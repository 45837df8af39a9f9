package freyalab.provider;

import static freyalab.provider.Wire.STOP;
import static freyalab.provider.Wire.quotes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextStencilTest {
    private static final String LABELS_FIRST = "{'id':'r1','created':1,'model':'m',"
            + "'choices':[{'index':0,'delta':{'content':'%s'},'finish_reason':null}],'usage':null}";
    private static final String LABELS_LAST =
            "{'choices':[{'finish_reason':null,'delta':{'role':'assistant','content':'%s'}}],'created':1,'id':'r1'}";

    @Test
    void aChunkThatDiffersOnlyInItsTextIsNotParsed() {
        for (String form : List.of(LABELS_FIRST, LABELS_LAST)) {
            var stencil = new TextStencil();
            assertThat(lift(stencil, form, "high")).isEmpty();
            assertThat(lift(stencil, form, " 涨潮 🌊")).contains(" 涨潮 🌊");
            assertThat(lift(stencil, form, "")).contains("");
        }
    }

    @Test
    void aChunkThatSaysMoreThanItsTextIsAlwaysParsed() {
        for (String form : List.of(
                "{'choices':[{'delta':{'content':'%s','reasoning':'hm'}}]}",
                "{'choices':[{'delta':{'content':'%s'},'finish_reason':'length'}]}",
                "{'choices':[{'delta':{'content':'%s'}},{'delta':{'content':'too'}}]}",
                "{'choices':[{'delta':{'content':'%s'}}],'error':'full'}",
                "{'choices':[{'message':{'content':'%s'}}]}")) {
            var stencil = new TextStencil();
            lift(stencil, form, "ha");
            assertThat(lift(stencil, form, "ha")).as(form).isEmpty();
        }
    }

    @Test
    void theAnswerAfterLongReasoningIsSoonLiftedToo() {
        var stencil = new TextStencil();
        for (int i = 0; i < 100; i++) {
            lift(stencil, Wire.delta("'reasoning':'%s'"), "hm");
        }
        assertThat(IntStream.range(0, 100).mapToObj(i -> lift(stencil, LABELS_FIRST, "ha")))
                .filteredOn(Optional::isPresent)
                .hasSizeGreaterThan(50);
    }

    @Test
    void escapesAndThoughtsMeanWhatTheyAlwaysDo() {
        var wire = Wire.events(
                Wire.says("a"),
                Wire.says("<thi"),
                Wire.says("nk>hm</think>"),
                Wire.says("\\n`\\u6f6e`"),
                Wire.delta("'content':'b','reasoning':'!'"),
                STOP);
        assertThat(wire.answer()).isEqualTo("a\n\"潮\"b");
        assertThat(wire.thought).containsExactly("hm", "!");
    }

    @Test
    void aDamagedChunkMeansWhatItDoesToTheParser() {
        var random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            String whole = (i % 2 == 0 ? LABELS_FIRST : LABELS_LAST).formatted("high tide");
            int at = random.nextInt(whole.length());
            String damaged = whole.substring(0, at)
                    + List.of("", "'", "{", "}", "]", ",", ":", " ", "0", "\\", "\t")
                            .get(random.nextInt(11))
                    + whole.substring(Math.min(whole.length(), at + random.nextInt(1 << random.nextInt(6))));
            // No stencil is cut from a chunk with a space after its brace, so the chunk that follows is parsed.
            String parsed = "{ " + whole.substring(1);
            String afterParsedOnes = outcome(parsed, parsed, damaged);
            assertThat(outcome(whole, whole, damaged)).as(damaged).isEqualTo(afterParsedOnes);
        }
    }

    private static String outcome(String first, String second, String third) {
        var wire = Wire.events(first, second, third, STOP);
        try {
            return wire.reply().toString();
        } catch (ModelException e) {
            return wire.shown + " and then " + e.getMessage();
        }
    }

    private static Optional<String> lift(TextStencil stencil, String form, String text) {
        return stencil.lift(quotes(form.formatted(text)));
    }
}
