package freyalab.provider;

import static freyalab.provider.Wire.STOP;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

class EnvelopeTest {
    private static final String OPENING = "{'id':'r1','object':'chat.completion.chunk','created':1,'model':'m',";

    @Test
    void aRepeatedOpeningIsNotParsedAgain() {
        for (String chunk : List.of(OPENING + "'choices':[]}", "{'id': 'r1', 'created': 1, 'choices': []}")) {
            var envelope = new Envelope();
            assertThat(fields(envelope, chunk)).startsWith("id");
            assertThat(fields(envelope, chunk)).containsExactly("choices");
        }
    }

    @Test
    void aNewOpeningIsLearntEachTimeTheDateMovesOn() {
        var envelope = new Envelope();
        for (int second = 1; second < 100; second++) {
            String chunk = "{'created':" + second + ",'choices':[]}";
            assertThat(fields(envelope, chunk)).containsExactly("created", "choices");
            assertThat(fields(envelope, chunk)).containsExactly("choices");
        }
    }

    @Test
    void whatFollowsTheOpeningStillCounts() {
        String text = OPENING + "'choices':[{'delta':{'content':'ha'}}]}";
        var wire = Wire.events(text, text, STOP, OPENING + "'usage':{'prompt_tokens':9,'completion_tokens':2}}");
        assertThat(wire.reply().usage()).isEqualTo(new Usage(9, 2, 0));
        assertThat(wire.shown).containsExactly("ha", "ha");

        var failure = Wire.events(text, OPENING + "'error':{'code':'insufficient_quota'}}")
                .failure();
        assertThat(failure.kind()).isEqualTo(ErrorKind.QUOTA);
    }

    @Test
    void aDamagedChunkMeansTheSameWhateverCameBeforeIt() {
        String whole = OPENING + "'choices':[{'delta':{'content':'ha'}}],'usage':null}";
        var random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            int at = random.nextInt(whole.length());
            String damaged = whole.substring(0, at)
                    + "'{}[],: 0\\".charAt(random.nextInt(10))
                    + whole.substring(Math.min(whole.length(), at + random.nextInt(1 << random.nextInt(7))));
            var seasoned = new Envelope();
            fields(seasoned, whole);
            List<String> alone = meaning(new Envelope(), damaged);
            assertThat(meaning(seasoned, damaged))
                    .as("after a whole one: " + damaged)
                    .isEqualTo(alone);
            assertThat(meaning(seasoned, damaged))
                    .as("after itself: " + damaged)
                    .isEqualTo(alone);
        }
    }

    private static List<String> meaning(Envelope envelope, String chunk) {
        List<String> fields = fields(envelope, chunk);
        fields.removeAll(List.of("id", "object", "created", "model"));
        return fields;
    }

    private static List<String> fields(Envelope envelope, String chunk) {
        var names = new ArrayList<String>();
        var json = new JsonCursor();
        json.load(envelope.strip(Wire.quotes(chunk)), chunk);
        try {
            while (json.nextDocument()) {
                json.forEachObject(() -> {
                    while (json.nextField()) {
                        names.add(json.name());
                        json.skip();
                    }
                });
            }
        } catch (JacksonException e) {
            names.add("(not JSON)");
        }
        return names;
    }
}
