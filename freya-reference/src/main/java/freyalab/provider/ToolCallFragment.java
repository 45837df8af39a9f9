package freyalab.provider;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of a tool call, which a vendor's reader fills in field by field. What the server left out stays empty. */
public final class ToolCallFragment {
    public static final long NO_INDEX = -1;

    public long index = NO_INDEX;
    public String id = "";
    public String name = "";
    public String arguments = "";
    public String signature = "";

    public ToolCallFragment() {}

    public ToolCallFragment(long index, String id, String name, String arguments, String signature) {
        this.index = index;
        this.id = id;
        this.name = name;
        this.arguments = arguments;
        this.signature = signature;
    }

    public boolean isEmpty() {
        return length() == 0;
    }

    int length() {
        return id.length() + name.length() + arguments.length() + signature.length();
    }

    /** Whether its arguments begin with a brace, after any white space. */
    public boolean startsAnObject() {
        return arguments.stripLeading().startsWith("{");
    }

    /** The fields that the server sent. */
    @Override
    public String toString() {
        return Stream.of(
                        index == NO_INDEX ? "" : "index=" + index,
                        id.isEmpty() ? "" : "id=" + id,
                        name.isEmpty() ? "" : "name=" + name,
                        arguments.isEmpty() ? "" : "arguments=`" + arguments + "`",
                        signature.isEmpty() ? "" : "signature=" + signature)
                .filter(field -> !field.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
