package freyalab;

import freyalab.agent.Agent;
import freyalab.config.Config;
import freyalab.config.Prompts;
import freyalab.proxy.RetryPolicy;
import freyalab.support.FreyaException;
import freyalab.tool.FileTools;
import freyalab.tool.Tool;
import freyalab.tool.Toolbox;
import freyalab.tool.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of one {@link Freya}. All are optional: with none, the agent has no tools and touches no file. */
public final class FreyaBuilder {
    final Config config;
    Parts parts = Parts.defaults();
    Prompts prompts = Prompts.builtIn();
    int maxSteps = Agent.DEFAULT_MAX_STEPS;
    int retries = RetryPolicy.DEFAULT_RETRIES;

    @Nullable
    Path logFolder;

    Consumer<String> warnings = warning -> System.getLogger("freyalab").log(System.Logger.Level.WARNING, warning);

    private final List<Tool> tools = new ArrayList<>();
    private final List<Toolbox> toolboxes = new ArrayList<>();
    private @Nullable Path workspaceRoot;

    FreyaBuilder(Config config) {
        this.config = config;
    }

    public FreyaBuilder parts(Parts parts) {
        this.parts = parts;
        return this;
    }

    /** Adds tools to the box named {@code tools}, which every new session starts with. */
    public FreyaBuilder tools(Tool... more) {
        tools.addAll(List.of(more));
        return this;
    }

    public FreyaBuilder toolbox(Toolbox box) {
        toolboxes.add(box);
        return this;
    }

    /** Adds the file tools, confined to this folder. It is created when a tool first needs it. */
    public FreyaBuilder workspace(Path root) {
        workspaceRoot = root;
        return this;
    }

    public FreyaBuilder prompts(Prompts prompts) {
        this.prompts = prompts;
        return this;
    }

    /** How many rounds of tool calls a turn may run. */
    public FreyaBuilder maxSteps(int maxSteps) {
        this.maxSteps = maxSteps;
        return this;
    }

    /** How many more times a call may ask each model after a failure that may pass. */
    public FreyaBuilder retries(int retries) {
        this.retries = retries;
        return this;
    }

    /** Logs every request in this folder, with the keys removed. */
    public FreyaBuilder requestLog(Path folder) {
        logFolder = folder;
        return this;
    }

    /** Who hears of trouble that fails no turn, such as a repaired session. At first the {@link System.Logger}. */
    public FreyaBuilder warnings(Consumer<String> warnings) {
        this.warnings = warnings;
        return this;
    }

    /** @throws FreyaException if there is no model, or a setting is out of range */
    public Freya build() {
        return new Freya(this);
    }

    List<Toolbox> allToolboxes() {
        var all = new ArrayList<Toolbox>();
        if (workspaceRoot != null) {
            all.add(FileTools.box(onDemand(workspaceRoot, parts.workspace())));
        }
        all.addAll(toolboxes);
        if (!tools.isEmpty()) {
            String names = String.join(", ", tools.stream().map(Tool::name).toList());
            all.add(new Toolbox("tools", names, tools, true));
        }
        return all;
    }

    private static Workspace onDemand(Path root, Function<Path, Workspace> workspaces) {
        return path -> {
            try {
                if (!Files.isDirectory(root)) {
                    Files.createDirectories(root);
                }
            } catch (IOException e) {
                // The model reads this, and the cause would name a path on this machine.
                throw new FreyaException("the workspace folder cannot be created", e);
            }
            return workspaces.apply(root).resolve(path);
        };
    }
}
