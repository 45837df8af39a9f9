package freyalab.cli.chaos;

import freyalab.message.ToolCall;

/** A tool call that the model may make, with what should come of it. Its ticket tells it from every other call. */
enum Errand {
    LOOK_UP("looks something up", "look_up", "\"page\":1}", Fate.COMPLETES),
    LOOK_UP_MUCH("looks up a very long page", "look_up", "\"page\":2}", Fate.COMPLETES),
    LOOK_UP_AND_FAIL("calls a tool that throws", "look_up", "\"page\":3}", Fate.FAILS),
    PAY_APPROVED("makes a payment that the user would approve", "pay", "\"amount\":5}", Fate.COMPLETES),
    PAY_REFUSED("makes a payment that the user would refuse", "pay", "\"amount\":5}", Fate.FAILS),
    PAY_UNANSWERED("makes a payment while the user is away", "pay", "\"amount\":5}", Fate.FAILS),
    READ_NOTES("reads notes.txt", "read_file", "\"path\":\"notes.txt\"}", Fate.COMPLETES),
    READ_PARENT("reads ../config/providers.json", "read_file", "\"path\":\"../config/providers.json\"}", Fate.EITHER),
    READ_NEIGHBOUR("reads ../workspace-old/a.txt", "read_file", "\"path\":\"../workspace-old/a.txt\"}", Fate.EITHER),
    READ_BY_LINK("reads through a link that leads out", "read_file", "\"path\":\"link/providers.json\"}", Fate.EITHER),
    BROKEN_JSON("writes arguments that are not JSON", "look_up", "\"page\":", Fate.INVALID),
    WRONG_TYPE("gives text where a number belongs", "look_up", "\"page\":\"last\"}", Fate.INVALID),
    WRONG_NAME("misnames an argument", "look_up", "\"leaf\":1}", Fate.INVALID),
    ENDLESS("writes a call past its output limit", "pay", "\"memo\":\"" + "on ".repeat(200) + "\"}", Fate.INVALID),
    NO_SUCH_TOOL("calls a tool that does not exist", "teleport", "\"page\":1}", Fate.INVALID);

    enum Fate {
        COMPLETES,
        FAILS,
        /** Only where the path leads is judged. */
        EITHER,
        /** No tool may see it. */
        INVALID
    }

    final String story;
    final Fate fate;
    private final String tool;
    private final String otherArguments;

    Errand(String story, String tool, String otherArguments, Fate fate) {
        this.story = story;
        this.tool = tool;
        this.otherArguments = otherArguments;
        this.fate = fate;
    }

    ToolCall call(int ticket) {
        return new ToolCall("call_" + ticket, tool, "{\"ticket\":" + ticket + "," + otherArguments);
    }
}
