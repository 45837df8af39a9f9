package freyalab.provider;

/** A piece of a tool call, which a vendor's reader fills in field by field. What the server left out stays empty. */
public final class ToolCallFragment {
    public static final long NO_INDEX = -1;

    public long index = NO_INDEX;
    public String id = "";
    public String name = "";
    public String arguments = "";
    public String signature = "";

    public boolean isEmpty() {
        return length() == 0;
    }

    int length() {
        return id.length() + name.length() + arguments.length() + signature.length();
    }

    boolean startsAnObject() {
        return arguments.stripLeading().startsWith("{");
    }
}
