package freyalab.bigresult;

import freyalab.session.Session;
import freyalab.support.FreyaException;
import freyalab.tool.FileTools;
import freyalab.tool.ResultFilter;
import freyalab.tool.ToolResult;
import freyalab.tool.Toolboxes;
import java.util.function.Consumer;

/** Passes each result through the limit, with the store of its session. The user is warned of what is not saved. */
public final class BigResults implements ResultFilter {
    private final ResultLimit limit;
    private final ResultStores stores;
    private final Consumer<String> warnings;

    public BigResults(ResultLimit limit, ResultStores stores, Consumer<String> warnings) {
        this.limit = limit;
        this.stores = stores;
        this.warnings = warnings;
    }

    @Override
    public ToolResult apply(ToolResult result, Toolboxes toolboxes, Session session) {
        String content = limit.apply(result.content(), text -> {
            try {
                return store(toolboxes, session).save(text);
            } catch (FreyaException e) {
                warnings.accept("a tool's result of " + text.length() + " characters was cut and not saved, because "
                        + e.getMessage());
                throw e;
            }
        });
        return new ToolResult(result.call(), result.state(), content);
    }

    private ResultStore store(Toolboxes toolboxes, Session session) {
        // The model reads this. The words are the same whether the tool is forbidden or does not exist.
        if (toolboxes.find(FileTools.READ).isEmpty()) {
            throw new FreyaException("there is no tool that could read a saved file");
        }
        return stores.of(session);
    }
}
