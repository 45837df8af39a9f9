package freyalab.ch08.dualpipe;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.ch08.dualpipe.Step.Piece;
import freyalab.event.EventBus;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.ToolCall;
import freyalab.tool.ToolResult;
import freyalab.tool.ToolStatus;
import freyalab.tool.ToolStatus.State;
import java.util.List;
import java.util.Random;

@Contract
final class DualPipeContract {
    private final Version<Pipes> versions;
    private final Random random;
    private final List<Piece> answer;
    private final String fileName;
    private final String fileText;
    private final ToolCall call;
    private final Turn turn;

    DualPipeContract(Version<Pipes> versions, Random random) {
        this.versions = versions;
        this.random = random;
        answer = List.of(new Piece("High ", false), new Piece("tide 是 {" + random.nextInt(24) + ":00}", false));
        fileName = "salaries" + random.nextInt(1000);
        fileText = "earns" + random.nextInt(1000);
        String arguments = "{\"path\":\"hr/" + fileName + ".csv\"}";
        call = new ToolCall("call_" + random.nextInt(1000), "read_file" + random.nextInt(100), arguments);
        turn = new Turn(versions, "session" + random.nextInt(1000), Turn.newBus(), List.of());
    }

    @Rule(number = 1, id = "streams", says = "Each piece of the answer reaches the user as it is written.")
    void streams() {
        ask(List.of(), answer);
    }

    @Rule(number = 2, id = "streams-with-tools", says = "The answer streams just the same with tools on offer.")
    void streamsWithTools() {
        ask(List.of(call.name()), answer);
    }

    @Rule(number = 3, id = "no-thoughts", says = "Thoughts go on the bus, and not to the user.")
    void noThoughts() {
        ask(List.of(), List.of(new Piece("Look in " + fileName + ". ", true), answer.get(0)));
        turn.assertThoughts();
    }

    @Rule(number = 4, id = "no-tool-data", says = "No argument or result reaches the user, as text or in a status.")
    void noToolData() {
        for (State ending : Script.ENDINGS) {
            runTool(ending);
            String text = turn.userText.toString();
            assertThat(text)
                    .withFailMessage("a tool ran, and %s reached the user as if it were the answer", quote(text))
                    .isEmpty();
            for (List<ToolStatus> statuses : List.of(turn.userStatuses, turn.busStatuses)) {
                assertThat(statuses.toString())
                        .withFailMessage("a status is shown to the user, but holds tool data: %s", statuses)
                        .doesNotContain(fileName, fileText);
            }
        }
        // Pipes that send nothing at all would pass the checks above.
        ask(List.of(), answer);
    }

    @Rule(number = 5, id = "tool-status", says = "Each call is reported as running, and then by how it ended.")
    void toolStatus() {
        for (State ending : Script.ENDINGS) {
            turn.take(new Step.Start(call));
            turn.assertStatuses();
            turn.take(new Step.Finish(new ToolResult(call, ending, fileText)));
            turn.assertStatuses();
        }
    }

    @Rule(number = 6, id = "observation", says = "The whole result goes on the bus, as a freyalab.agent.Observation.")
    void observation() {
        for (State ending : Script.ENDINGS) {
            runTool(ending);
            turn.assertObservations();
        }
    }

    @Rule(number = 7, id = "any-turn", says = "All of this holds in a turn of many calls, beside another turn too.")
    void anyTurn() {
        Property.forAll(random, 100, Script::generate, this::play);
    }

    private void play(Script script) {
        EventBus bus = Turn.newBus();
        String id = script.sessionId();
        var sameSession = new Turn(versions, id, bus, List.of());
        List<Turn> turns = script.besideAnother()
                ? List.of(new Turn(versions, id, bus, List.of("other")), new Turn(versions, "other", bus, List.of(id)))
                : List.of(new Turn(versions, id, bus, List.of()));
        for (Step step : script.steps()) {
            turns.forEach(each -> each.take(step));
            for (Turn each : turns) {
                each.assertText();
                each.assertThoughts();
                each.assertStatuses();
                each.assertObservations();
            }
            assertThat(sameSession.userText.isEmpty() && sameSession.userStatuses.isEmpty())
                    .withFailMessage("%s: this also reached the user of another turn of the same session", turns.get(0))
                    .isTrue();
        }
    }

    private void ask(List<String> tools, List<Piece> pieces) {
        turn.take(new Step.Ask(tools, pieces, List.of(), null));
        turn.assertText();
    }

    private void runTool(State ending) {
        turn.take(new Step.Start(call));
        turn.take(new Step.Finish(new ToolResult(call, ending, fileText)));
    }
}
