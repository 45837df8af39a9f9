package freyalab.tool;

import freyalab.session.Session;

/** May change a call's result before the session stores it and the model reads it. It runs on the turn's thread. */
@FunctionalInterface
public interface ResultFilter {
    ToolResult apply(ToolResult result, Toolboxes toolboxes, Session session);
}
