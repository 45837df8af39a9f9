package freyalab.ch04.callassembly;

import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Text;
import freyalab.message.ToolCall;
import freyalab.provider.CallAssembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** In the fixed cases, a fragment is "index id name arguments signature": see {@link Piece#parse}. */
@Contract
record CallAssemblyContract(Version<CallAssembler> assemblers, Random random) {
    @Rule(number = 1, id = "one-call", says = "The fragments of a call are joined, and open() always begins a call.")
    void oneCall() {
        assertGives("0 x f -; 0 - - {'a':; 0 - - 1}", "x f {'a':1}");
        assertGives("0 x f {'a':'b; 0 - - ~; 0 - - c'}", "x f {'a':'b~c'}");
        assertGives("0 x f {'a':; - - - 1}", "x f {'a':1}");
        assertGives("open - - f {} S; open - - f {}", "- f {} S; - f {}");
        assertGives("open 0 x f {}; open 0 x f -; 0 - - {'a':1}", "x f {}; x f {'a':1}");
    }

    @Rule(number = 2, id = "in-turns", says = "Calls whose fragments arrive in turns stay apart, and in order.")
    void inTurns() {
        assertGives("0 x f {'a':; 1 y g {'b':; 0 - - 1}; 1 - - 2}", "x f {'a':1}; y g {'b':2}");
        assertGives("1 y f -; 0 x f -; 0 - - {'a':1}; 1 - - {'a':2}", "y f {'a':2}; x f {'a':1}");
    }

    @Rule(number = 3, id = "shared-marks", says = "Calls stay apart if they share, or lack, the index or the id.")
    void sharedMarks() {
        assertGives("0 x f {'a':; 0 - - 1}; 0 y f {'a':; 0 - - 2}", "x f {'a':1}; y f {'a':2}");
        assertGives("0 x f {'a':; 0 y f {'a':; 0 x - 1}; 0 y - 2}", "x f {'a':1}; y f {'a':2}");
        assertGives("0 x f -; 1 x f -; 0 x - {'a':1}; 1 x - {'a':2}", "x f {'a':1}; x f {'a':2}");
        assertGives("0 x f {}; 1 x f {}", "x f {}; x f {}");
        assertGives("- x f {'a':; - y g {'b':; - x - 1}; - y - 2}", "x f {'a':1}; y g {'b':2}");
        assertGives("0 - f {'a':; 1 - g {'b':; 0 - - 1}; 1 - - 2}", "- f {'a':1}; - g {'b':2}");
    }

    @Rule(number = 4, id = "set-once", says = "A call keeps its first id, its first name and its first signature.")
    void setOnce() {
        assertGives("0 x f {'a':; 0 x f 1}; 0 x f -", "x f {'a':1}");
        assertGives("0 x f {'a':; 0 x g 1}", "x f {'a':1}");
        assertGives("0 x f {'a':; 1 y g {}; 0 z - 1}", "x f {'a':1}; y g {}");
        assertGives("0 x f {; 0 - - - S; 0 - - } T", "x f {} S");
    }

    @Rule(number = 5, id = "as-written", says = "Arguments that are empty or not JSON are returned as they are.")
    void asWritten() {
        assertGives("0 x f -; 1 y g -", "x f -; y g -");
        assertGives("0 x f {userId:; 0 - - ~101}", "x f {userId:~101}");
        assertGives("0 x f {'a':10; 1 y f {'a':~2}~", "x f {'a':10; y f {'a':~2}~");
        if (!assemblers.create().finish().isEmpty()) {
            fail("a new assembler already has a call: do two of them share state?");
        }
    }

    @Rule(number = 6, id = "any-stream", says = "Any number of calls come out whole, however the server marks them.")
    void anyStream() {
        Property.forAll(random, 250, StreamGenerator::marked, this::assertGives);
        assertGives("0 x f -; 1 x g -; 0 y h -; 0 x - {}", "x f {}; x g -; y h -");
        var pieces = new ArrayList<Piece>();
        var meant = new ArrayList<ToolCall>();
        int calls = 130 + random.nextInt(30);
        for (int i = 0; i < 2 * calls; i++) {
            pieces.add(Piece.parse(i < calls ? i + " c" + i + " f {'a':" : (i - calls) + " - - " + (i - calls) + "}"));
        }
        for (int i = 0; i < calls; i++) {
            meant.add(new ToolCall("c" + i, "f", "{\"a\":" + i + "}"));
        }
        assertGives(new CallStream(pieces, meant));
    }

    @Rule(
            number = 7,
            id = "no-marks",
            says = "Where index and id do not tell the calls apart, the name and the arguments do.",
            stretch = true)
    void noMarks() {
        // After complete arguments.
        assertGives("- - f {'a':; - - f 1}; - - f -; - - - {'a':2}", "- f {'a':1}; - f {'a':2}");
        assertGives("- - f {'a':1}; - - f -", "- f {'a':1}; - f -");
        assertGives("0 - f {'a':1}; 0 y f -", "- f {'a':1}; y f -");
        assertGives("- - f {'a':'}; - - f {'}", "- f {'a':'}{'}");
        // Another tool.
        assertGives("- - f -; - - g -", "- f -; - g -");
        assertGives("0 x f {}; 0 x g -", "x f {}; x g -");
        // A second object.
        assertGives("0 - f {'a':1}; 0 - f {'a':1}", "- f {'a':1}; - f {'a':1}");
        assertGives("0 x f {'a':1}; 0 x - {'a':2} S", "x f {'a':1}; x f {'a':2} S");
        assertGives("0 - f {}; 0 - f {'a':1}; 0 - f {}", "- f {}; - f {'a':1}; - f {}");
        assertGives("0 x f {'a':; 0 - - 1}; 0 x f {'a':1}", "x f {'a':1}");
        assertGives("0 x f {}; 0 - - {'a':; 0 - - 1}", "x f {'a':1}");
        assertGives("0 x f {'a':1}; 0 - - {}", "x f {'a':1}");
        // Fields that come late, and an index that counts fragments.
        assertGives("0 - - {'a':; 0 x f 1}", "x f {'a':1}");
        assertGives("0 - - - S; 0 x f {}", "x f {} S");
        assertGives("0 - f {'a':; 0 x f 1}", "x f {'a':1}");
        assertGives("- x f -; 0 x f {'a':; 1 y g {; 0 - - 1}; 1 - - }", "x f {'a':1}; y g {}");
        assertGives("0 x f -; 1 - - {'a':; 2 - - 1}", "x f {'a':1}");
        assertGives("0 x f {'a':; 1 x f 1}", "x f {'a':1}");
        assertGives("0 x f {}; 1 - - {'a':; 1 y g 1}", "x f {}; y g {'a':1}");
        Property.forAll(random, 80, StreamGenerator::unmarked, this::assertGives);
    }

    private void assertGives(String pieces, String calls) {
        assertGives(CallStream.parse(pieces, calls));
    }

    private void assertGives(CallStream stream) {
        CallAssembler assembler = assemblers.create();
        for (Piece piece : stream.pieces()) {
            if (piece.opens()) {
                assembler.open(piece.fragment());
            } else {
                assembler.add(piece.fragment());
            }
        }
        int size = assembler.size();
        List<ToolCall> calls = assembler.finish();
        if (!stream.meant().equals(calls)) {
            fail("after %s%nthe calls were %s%nbut should be %s", stream, show(calls), show(stream.meant()));
        }
        if (size != calls.size()) {
            fail("after %s%nsize() was %d, but %d calls had begun", stream, size, calls.size());
        }
    }

    private static String show(List<ToolCall> calls) {
        String all = calls.stream()
                .map(call -> (call.id().isEmpty() ? "" : call.id() + ": ") + call.name() + "(" + call.arguments() + ")"
                        + (call.signature() == null ? "" : " signed " + Text.quote(call.signature())))
                .collect(Collectors.joining(", ", "[", "]"));
        return Text.shorten(all, 400);
    }
}
