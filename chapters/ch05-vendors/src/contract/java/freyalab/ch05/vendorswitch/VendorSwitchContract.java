package freyalab.ch05.vendorswitch;

import static freyalab.kit.text.Text.quote;
import static freyalab.provider.WireRules.KIMI_ID;
import static freyalab.provider.WireRules.SHORT_ID;
import static freyalab.provider.WireRules.USUAL_ID;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Cases;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Stress;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.message.Signature;
import freyalab.message.ToolCall;
import freyalab.message.ToolMessage;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import freyalab.provider.VendorMapping;
import freyalab.provider.VendorMapping.Mapped;
import freyalab.provider.WireRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Contract
record VendorSwitchContract(Version<VendorMapping> mappings, Random random) {
    private static final String VENDOR = "anthropic://a.test/m";
    private static final String OTHER_VENDOR = "anthropic://b.test/m";

    @Rule(number = 1, id = "valid-ids", says = "Each call has a valid id of its own, and its result has the same.")
    void validIds() {
        String start = "call_" + "0".repeat(35) + random.nextInt(10);
        assertValid(to(USUAL_ID, calls(start + "a", start + "b")));
        assertValid(to(USUAL_ID, calls("call_1", "call.1", "")));
        for (Pattern rule : List.of(USUAL_ID, SHORT_ID, KIMI_ID)) {
            assertValid(to(rule, calls("abcDEF123", "call_1", "functions.read_file:0")));
        }
    }

    @Rule(number = 2, id = "valid-names", says = "Each tool has one valid name of its own, which leads back to it.")
    void validNames() {
        assertValid(withTools(List.of("files.read")));
        assertValid(withTools(List.of("files.read", "files_read", "files/read")));
        assertValid(to(USUAL_ID, List.of(new ToolCall("c1", "multi_tool_use.parallel", "{}"))));
        assertValid(withTools(SwitchGenerator.NAMES));
    }

    @Rule(number = 3, id = "object-arguments", says = "Arguments that are not one JSON object are sent as {}.")
    void objectArguments() {
        for (List<String> texts : List.of(SwitchGenerator.OBJECTS, SwitchGenerator.NOT_OBJECTS)) {
            for (String arguments : texts) {
                try {
                    assertValid(to(USUAL_ID, List.of(new ToolCall("c1", "f", arguments))));
                } catch (RuntimeException e) {
                    throw new AssertionError("the arguments " + quote(arguments) + " made it throw " + e, e);
                }
            }
        }
    }

    @Rule(number = 4, id = "own-signatures", says = "A signature is dropped exactly if another signer made it.")
    void ownSignatures() {
        for (String signer : List.of(OTHER_VENDOR, VENDOR, VENDOR + "2", "")) {
            String signature = new Signature("c2ln" + random.nextInt(100), signer).text();
            var answer = new AssistantMessage("Noon.", "A thought", List.of(), signature);
            assertValid(new Switch(Request.of(new UserMessage("When?"), answer), new WireRules(USUAL_ID, VENDOR)));
            assertValid(to(USUAL_ID, List.of(new ToolCall("c1", "f", "{}", signature))));
        }
    }

    @Rule(
            number = 5,
            id = "repeatable",
            says = "The same history is always sent in the same way, and a longer one begins as the shorter did.")
    void repeatable() {
        assertValidAndRepeatable(to(USUAL_ID, calls("call.1")));
        Property.forAll(random, 50, SwitchGenerator::withDistinctIds, this::assertRepeatable);

        VendorMapping shared = mappings.create();
        List<Switch> sessions = IntStream.range(0, 3)
                .mapToObj(i -> to(SHORT_ID, List.of(new ToolCall("a." + i, "a." + i, "{}"), call("b." + i))))
                .toList();
        Stress.assertSameResults("map", sessions, input -> shared.map(input.request(), input.rules()));
    }

    @Rule(number = 6, id = "any-history", says = "Any history becomes valid for any vendor, and nothing else changes.")
    void anyHistory() {
        Property.forAll(random, 120, SwitchGenerator::withDistinctIds, this::assertValid);
        // Enough calls that a hash of a few characters gives two of them the same id.
        assertValid(to(
                SHORT_ID,
                calls(IntStream.range(0, 1_100).mapToObj(i -> "call_" + i).toArray(String[]::new))));
    }

    @Rule(
            number = 7,
            id = "repeated-ids",
            says = "Calls get ids of their own even if the stored ids repeat, or equal a replacement.",
            stretch = true)
    void repeatedIds() {
        assertValid(to(USUAL_ID, calls("call_0", "call_0")));
        assertValid(to(USUAL_ID, calls("", "", "")));

        // A model may copy an id that it was sent.
        Switch twice = to(SHORT_ID, calls("call_0", "call_0"));
        var sent = (AssistantMessage) assertValid(twice).request().messages().get(1);
        for (ToolCall copied : sent.toolCalls()) {
            assertValid(to(SHORT_ID, calls(copied.id(), "call_0", "call_0")));
            assertValid(to(SHORT_ID, calls("call_0", "call_0", copied.id())));
        }

        var unanswered = new AssistantMessage("", calls("call_0"));
        var withoutCall = new ToolMessage("call.9", "f", "42");
        Request gaps = Request.of(unanswered, unanswered, new ToolMessage("call_0", "f", "42"), withoutCall);
        assertValid(new Switch(gaps, new WireRules(USUAL_ID, VENDOR)));
        Property.forAll(random, 30, SwitchGenerator::withRepeatedIds, this::assertValidAndRepeatable);
    }

    private Mapped assertValid(Switch input) {
        Mapped mapped = mappings.create().map(input.request(), input.rules());
        new SentCheck(input, mapped).run();
        return mapped;
    }

    private void assertValidAndRepeatable(Switch input) {
        assertValid(input);
        assertRepeatable(input);
    }

    /** One instance serves another vendor and a growing history. Another instance is the program after a restart. */
    private void assertRepeatable(Switch input) {
        Cases.begin();
        Request whole = mappings.create().map(input.request(), input.rules()).request();
        VendorMapping used = mappings.create();
        used.map(
                to(SHORT_ID, List.of(new ToolCall("other.1", "other.tool", "{}")))
                        .request(),
                input.rules());
        used.map(input.request(), new WireRules(SHORT_ID, "openai://c.test/m"));
        for (int count = whole.messages().size(); count > 0; count--) {
            boolean endsAStep =
                    count == whole.messages().size() || !(whole.messages().get(count) instanceof ToolMessage);
            if (endsAStep) {
                assertStartOf(
                        whole,
                        used.map(input.firstMessages(count), input.rules()).request(),
                        input);
            }
        }
    }

    private static void assertStartOf(Request whole, Request start, Switch input) {
        if (!start.tools().equals(whole.tools())) {
            fail("the same tools had other names in another request%nstored: %s", input);
        }
        for (int i = 0; i < start.messages().size(); i++) {
            Message first = whole.messages().get(i);
            Message again = start.messages().get(i);
            if (!first.equals(again)) {
                fail(
                        "one request had %s%nand another had %s%nin its place, so the cache does not fit%nstored: %s",
                        quote(first.toString()), quote(again.toString()), input);
            }
        }
    }

    private static ToolCall call(String id) {
        return new ToolCall(id, "f", "{}");
    }

    private static List<ToolCall> calls(String... ids) {
        return Stream.of(ids).map(VendorSwitchContract::call).toList();
    }

    /** A question, a reply with these calls, and their results. */
    private static Switch to(Pattern idRule, List<ToolCall> calls) {
        var messages = new ArrayList<Message>(List.of(new UserMessage("When?"), new AssistantMessage("", calls)));
        calls.forEach(call -> messages.add(ToolMessage.answering(call, "Result " + messages.size())));
        return new Switch(new Request(messages, List.of(), Map.of()), new WireRules(idRule, VENDOR));
    }

    private static Switch withTools(List<String> names) {
        List<ToolSpec> tools =
                names.stream().map(name -> new ToolSpec(name, "A tool", "{}")).toList();
        Switch called = to(USUAL_ID, List.of(new ToolCall("c1", names.get(0), "{}")));
        return new Switch(new Request(called.request().messages(), tools, Map.of()), called.rules());
    }
}
