package freyalab.ch02;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.agent.Finish;
import freyalab.agent.Loop;
import freyalab.ch02.sample.ScriptedChat;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptedChatTest {
    @Test
    void theCallsOfOneReplyAreOneRoundEvenWhenRunOneByOne() {
        Tool clock = Tool.of("clock", "", Parameters.NONE, (arguments, context) -> "noon");
        var reply = ScriptedChat.calls("", new ToolCall("a", "clock", "{}"), new ToolCall("b", "clock", "{}"));
        ScriptedChat chat = new ScriptedChat("What time is it?", List.of(clock));
        Loop oneByOne = conversation -> {
            conversation
                    .ask(conversation.tools(), "")
                    .message()
                    .toolCalls()
                    .forEach(call -> conversation.run(List.of(call)));
            return Finish.STOP;
        };

        chat.run(oneByOne, 1, request -> reply);

        assertThat(chat.transcript()).filteredOn(ToolMessage.class::isInstance).hasSize(2);
        assertThat(chat.rounds()).isEqualTo(1);
    }
}
