package freyalab.ch02;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch02.stage.Stage;
import freyalab.message.ToolCall;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageTest {
    @Test
    void theCallsOfOneReplyAreOneRoundEvenWhenRunOneByOne() {
        Tool clock = Tool.of("clock", "", Parameters.NONE, (arguments, context) -> "noon");
        var reply = Stage.calls("", new ToolCall("a", "clock", "{}"), new ToolCall("b", "clock", "{}"));
        Stage stage = new Stage("What time is it?", List.of(clock)).scripted(1, request -> reply);

        stage.ask(stage.tools(), "").message().toolCalls().forEach(call -> stage.run(List.of(call)));

        assertThat(stage.results()).hasSize(2);
        assertThat(stage.rounds()).isEqualTo(1);
    }
}
