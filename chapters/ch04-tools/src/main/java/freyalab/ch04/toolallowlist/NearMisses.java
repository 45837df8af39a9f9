package freyalab.ch04.toolallowlist;

import freyalab.allowlist.AllowList;
import freyalab.tool.Tool;
import freyalab.tool.ToolPolicy;
import freyalab.tool.Toolbox;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Tempting fixes. Each limits the tools, and gets one thing wrong. */
final class NearMisses {
    private static final ToolPolicy ALL = new AllowList();

    private NearMisses() {}

    /** Right in every method. A child has the same fault as its parent. */
    abstract static class Variation implements ToolPolicy {
        final ToolPolicy right;
        private final UnaryOperator<ToolPolicy> child;

        Variation(ToolPolicy right, UnaryOperator<ToolPolicy> child) {
            this.right = right;
            this.child = child;
        }

        @Override
        public boolean allows(String toolName) {
            return right.allows(toolName);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return right.visible(all);
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            return right.decide(toolName, all);
        }

        @Override
        public ToolPolicy narrowedTo(Collection<String> toolNames) {
            return child.apply(right.narrowedTo(toolNames));
        }
    }

    public static final class OnlyRefuses extends Variation {
        public OnlyRefuses() {
            this(new AllowList());
        }

        private OnlyRefuses(ToolPolicy right) {
            super(right, OnlyRefuses::new);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return all;
        }
    }

    public static final class TrustsUnloadedBoxes extends Variation {
        public TrustsUnloadedBoxes() {
            this(new AllowList());
        }

        private TrustsUnloadedBoxes(ToolPolicy right) {
            super(right, TrustsUnloadedBoxes::new);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return all.stream()
                    .flatMap(box -> (box.loadedAtFirst() ? right : ALL).visible(List.of(box)).stream())
                    .toList();
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            return ALL.decide(toolName, visible(all));
        }
    }

    public static final class RunsWhatWasOffered extends Variation {
        private final Set<String> offered;

        public RunsWhatWasOffered() {
            this(new AllowList(), ConcurrentHashMap.newKeySet());
        }

        private RunsWhatWasOffered(ToolPolicy right, Set<String> offered) {
            super(right, child -> new RunsWhatWasOffered(child, offered));
            this.offered = offered;
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            List<Toolbox> visible = right.visible(all);
            visible.forEach(box -> box.tools().forEach(tool -> offered.add(tool.name())));
            return visible;
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            return (offered.contains(toolName) ? ALL : right).decide(toolName, all);
        }
    }

    public static final class ListsEveryTool extends Variation {
        public ListsEveryTool() {
            this(new AllowList());
        }

        private ListsEveryTool(ToolPolicy right) {
            super(right, ListsEveryTool::new);
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            List<String> names = all.stream()
                    .flatMap(box -> box.tools().stream())
                    .map(Tool::name)
                    .toList();
            return right.decide(toolName, all) instanceof Run run ? run : new Refuse("choose one of " + names);
        }
    }

    public static final class SaysForbidden extends Variation {
        public SaysForbidden() {
            this(new AllowList());
        }

        private SaysForbidden(ToolPolicy right) {
            super(right, SaysForbidden::new);
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            Decision decision = ALL.decide(toolName, all);
            return decision instanceof Run && !allows(toolName) ? new Refuse(toolName + " is forbidden") : decision;
        }
    }

    public static final class KeepsTheDescription extends Variation {
        public KeepsTheDescription() {
            this(new AllowList());
        }

        private KeepsTheDescription(ToolPolicy right) {
            super(right, KeepsTheDescription::new);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return all.stream()
                    .flatMap(box -> right.visible(List.of(box)).stream()
                            .map(part -> new Toolbox(box.name(), box.description(), part.tools(), box.loadedAtFirst())))
                    .toList();
        }
    }

    public static final class ChildReplacesTheList extends Variation {
        public ChildReplacesTheList() {
            this(new AllowList());
        }

        private ChildReplacesTheList(ToolPolicy right) {
            super(right, ChildReplacesTheList::new);
        }

        @Override
        public ToolPolicy narrowedTo(Collection<String> toolNames) {
            return new ChildReplacesTheList(ALL.narrowedTo(toolNames));
        }
    }

    public static final class EmptyMeansNoLimit extends Variation {
        public EmptyMeansNoLimit() {
            this(new AllowList());
        }

        private EmptyMeansNoLimit(ToolPolicy right) {
            super(right, EmptyMeansNoLimit::new);
        }

        @Override
        public ToolPolicy narrowedTo(Collection<String> toolNames) {
            return toolNames.isEmpty() ? this : super.narrowedTo(toolNames);
        }
    }

    /** Model-written in a blind trial. */
    public static final class SearchesTheDescription extends Variation {
        public SearchesTheDescription() {
            this(new AllowList());
        }

        private SearchesTheDescription(ToolPolicy right) {
            super(right, SearchesTheDescription::new);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return all.stream()
                    .flatMap(box -> right.visible(List.of(box)).stream()
                            .map(part -> namesAHiddenTool(box)
                                    ? part
                                    : new Toolbox(box.name(), box.description(), part.tools(), box.loadedAtFirst())))
                    .toList();
        }

        private boolean namesAHiddenTool(Toolbox box) {
            return box.tools().stream()
                    .map(Tool::name)
                    .anyMatch(name -> !allows(name) && box.description().contains(name));
        }
    }

    /** Model-written in a blind trial. */
    public static final class KeepsTheCallersList implements ToolPolicy {
        private final Supplier<ToolPolicy> now;

        public KeepsTheCallersList() {
            this(AllowList::new);
        }

        private KeepsTheCallersList(Supplier<ToolPolicy> now) {
            this.now = now;
        }

        @Override
        public boolean allows(String toolName) {
            return now.get().allows(toolName);
        }

        @Override
        public List<Toolbox> visible(List<Toolbox> all) {
            return now.get().visible(all);
        }

        @Override
        public Decision decide(String toolName, List<Toolbox> all) {
            return now.get().decide(toolName, all);
        }

        @Override
        public ToolPolicy narrowedTo(Collection<String> toolNames) {
            return new KeepsTheCallersList(() -> now.get().narrowedTo(toolNames));
        }
    }
}
