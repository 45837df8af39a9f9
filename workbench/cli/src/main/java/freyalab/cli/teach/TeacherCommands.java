package freyalab.cli.teach;

import freyalab.cli.course.HandoutCommand;
import freyalab.cli.course.InitCommand;
import freyalab.cli.course.UpgradeCommand;
import freyalab.cli.grade.GradeCommand;
import freyalab.cli.grade.SubmitCommand;
import java.util.List;

/** This package's commands, in the order of the help. */
public final class TeacherCommands {
    public static final List<Class<?>> ALL = List.of(
            SubmitCommand.class, InitCommand.class, UpgradeCommand.class, HandoutCommand.class, GradeCommand.class);

    private TeacherCommands() {}
}
