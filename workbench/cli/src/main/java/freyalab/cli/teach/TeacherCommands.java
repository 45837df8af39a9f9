package freyalab.cli.teach;

import freyalab.cli.course.HandoutCommand;
import freyalab.cli.course.InitCommand;
import freyalab.cli.course.UpgradeCommand;
import java.util.List;

/** This package's commands, in the order of the help. */
public final class TeacherCommands {
    public static final List<Class<?>> ALL =
            List.of(InitCommand.class, UpgradeCommand.class, HandoutCommand.class, GradeCommand.class);

    private TeacherCommands() {}
}
