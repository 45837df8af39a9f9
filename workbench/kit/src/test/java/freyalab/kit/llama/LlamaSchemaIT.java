package freyalab.kit.llama;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.Freya;
import freyalab.agent.UserPipe;
import freyalab.structured.ResponseSchema;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Structured output against the real llama.cpp server. */
class LlamaSchemaIT {
    /** The grammar also covers the template's last line, and fails if the tokenizer puts a space into it. */
    private static final String NO_SPACE_PREFIX = "--override-kv tokenizer.ggml.add_space_prefix=bool:false";

    /** Not JSON. It starts as JSON does, because the grammar also allows a thought, which this model would never end. */
    private static final List<String> PIECES = List.of("{\"", "Fine.");

    enum Scope {
        WORKSPACE,
        SOURCE
    }

    record Access(Scope scope, boolean write) {}

    /** With a workspace the first request offers tools, so only the correction is under the grammar. */
    @Test
    void theGrammarForcesAModelThatKnowsNoJsonIntoTheSchema(@TempDir Path scratch) throws Exception {
        try (var server = LlamaServer.start(scratch, PIECES, NO_SPACE_PREFIX)) {
            var withoutTools = Freya.using(server.model("llama"));
            var withTools = Freya.using(server.model("llama")).workspace(scratch);
            for (var builder : List.of(withoutTools, withTools)) {
                try (var freya = builder.build();
                        var session = freya.sessions().open("s")) {
                    Access access = freya.structured().ask(session, "Which scope?", ResponseSchema.of(Access.class));

                    assertThat(session.transcript()).hasSize(2);
                    assertThat(session.transcript().get(1).content())
                            .contains(access.scope().name());
                    assertThat(freya.agent()
                                    .run(session, "And now?", UserPipe.NONE)
                                    .text())
                            .isEqualTo(String.join("", PIECES));
                }
            }
        }
    }
}
