package freyalab.kit.work;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reports each violation of a {@link Restriction} as a compile error. It checks resolved symbols, not the text. */
final class RestrictionChecker extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final JavacTask task;
    private final Trees trees;
    private final Restriction restriction;

    RestrictionChecker(JavacTask task, Restriction restriction) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.restriction = restriction;
    }

    /** An import alone calls nothing, and an IDE may have left it behind. */
    @Override
    public @Nullable Void visitImport(ImportTree tree, @Nullable Void unused) {
        return null;
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
        inspect(tree);
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        super.visitMemberSelect(tree, null);
        inspect(tree);
        return null;
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        super.visitMemberReference(tree, null);
        inspect(tree);
        return null;
    }

    private void inspect(Tree tree) {
        Element used = trees.getElement(getCurrentPath());
        if (used == null) {
            return;
        }
        Element owner = used instanceof TypeElement ? used : used.getEnclosingElement();
        if (owner instanceof TypeElement type) {
            String member = used.equals(type) ? "" : used.getSimpleName().toString();
            String shown = type.getSimpleName() + (member.isEmpty() ? "" : "." + member);
            restriction
                    .whyForbidden(task.getElements().getBinaryName(type).toString(), member)
                    .ifPresent(reason -> trees.printMessage(
                            Diagnostic.Kind.ERROR,
                            shown + " " + reason,
                            tree,
                            getCurrentPath().getCompilationUnit()));
        }
    }
}
