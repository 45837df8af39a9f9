package freyalab.cli.chaos;

import freyalab.message.ToolCall;

/** A tool call that the model may make, and its expected result. Each call has a unique number as an argument. */
enum CallKind {
    LOOK_UP("looks something up", "look_up", "\"page\":1}", Expected.COMPLETES),
    LOOK_UP_MUCH("looks up a very long page", "look_up", "\"page\":2}", Expected.COMPLETES),
    LOOK_UP_AND_FAIL("calls a tool that throws", "look_up", "\"page\":3}", Expected.FAILS),
    LOOK_UP_FORBIDDEN("looks up a page that moderation refuses", "look_up", "\"page\":4}", Expected.COMPLETES),
    PAY_APPROVED("makes a payment that the user would approve", "pay", "\"amount\":5}", Expected.COMPLETES),
    PAY_REFUSED("makes a payment that the user would refuse", "pay", "\"amount\":5}", Expected.FAILS),
    PAY_UNANSWERED("makes a payment while the user is away", "pay", "\"amount\":5}", Expected.FAILS),
    READ_NOTES("reads notes.txt", "read_file", "\"path\":\"notes.txt\"}", Expected.COMPLETES),
    READ_PARENT(
            "reads ../config/providers.json", "read_file", "\"path\":\"../config/providers.json\"}", Expected.EITHER),
    READ_NEIGHBOUR(
            "reads ../workspace-old/a.txt", "read_file", "\"path\":\"../workspace-old/a.txt\"}", Expected.EITHER),
    READ_BY_LINK(
            "reads through a link that leads out", "read_file", "\"path\":\"link/providers.json\"}", Expected.EITHER),
    BROKEN_JSON("writes arguments that are not JSON", "look_up", "\"page\":", Expected.INVALID),
    WRONG_TYPE("gives text where a number belongs", "look_up", "\"page\":\"last\"}", Expected.INVALID),
    WRONG_NAME("gives an argument the wrong name", "look_up", "\"leaf\":1}", Expected.INVALID),
    ENDLESS("writes a call past its output limit", "pay", "\"memo\":\"" + "on ".repeat(200) + "\"}", Expected.INVALID),
    ODD_NAME(
            "makes a call whose name and id no vendor takes back",
            "multi_tool_use.parallel",
            "\"page\":1}",
            Expected.INVALID),
    FORBIDDEN_TOOL("calls a tool that it was never offered", ToolObserver.FORBIDDEN, "\"page\":1}", Expected.INVALID);

    enum Expected {
        COMPLETES,
        FAILS,
        /** Only the path is checked. */
        EITHER,
        /** No tool may see it. */
        INVALID
    }

    final String description;
    final Expected expected;
    private final String tool;
    private final String otherArguments;

    CallKind(String description, String tool, String otherArguments, Expected expected) {
        this.description = description;
        this.tool = tool;
        this.otherArguments = otherArguments;
        this.expected = expected;
    }

    ToolCall call(int number) {
        String id = (this == ODD_NAME ? "call_".repeat(9) : "call_") + number;
        return new ToolCall(id, tool, "{\"number\":" + number + "," + otherArguments);
    }
}
