package freyalab.cli;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.text.Messages;
import freyalab.kit.text.Text;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The text of {@code --help}. An annotation cannot call {@code tr}, so its description is looked up here, in the
 * catalog of the package that declares it.
 */
final class Help {
    private Help() {}

    static String overview(List<Class<?>> commands) {
        var text = new StringBuilder(tr("Usage: ./lab [COMMAND] [--lang zh|en] [--help]\n       ./lab --version"));
        text.append("\n\n");
        for (Class<?> type : commands) {
            Command command = type.getAnnotation(Command.class);
            text.append(Text.format("  %-9s %s\n", command.name(), Messages.lookUp(type, command.description()[0])));
        }
        return text + "\n" + tr("With no command, ./lab shows the course and your next step.");
    }

    static void addCommonOptions(CommandSpec spec) {
        spec.addOption(OptionSpec.builder(LanguageFlag.NAME)
                .type(String.class)
                .paramLabel("LANG")
                .description(tr("The language: zh or en. Default: your locale's."))
                .build());
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description(tr("Show this help."))
                    .build());
        }
    }

    /** Makes picocli print this command's help in the current language. */
    static void translate(CommandSpec spec) {
        Class<?> type = spec.userObject().getClass();
        var texts = new HashMap<String, String>();
        texts.put("usage.synopsisHeading", tr("Usage: "));
        texts.put(
                "usage.description",
                translate(type, type.getAnnotation(Command.class).description()));
        spec.options().forEach(option -> put(texts, option.longestName().replaceFirst("^-+", ""), option));
        spec.positionalParameters()
                .forEach(parameter -> put(texts, parameter.paramLabel() + "[" + parameter.index() + "]", parameter));
        spec.resourceBundle(new ListResourceBundle() {
            @Override
            protected Object[][] getContents() {
                return texts.entrySet().stream()
                        .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
                        .toArray(Object[][]::new);
            }
        });
    }

    private static void put(Map<String, String> texts, String key, ArgSpec argument) {
        if (argument.userObject() instanceof Field field) {
            String[] english = argument.isOption()
                    ? field.getAnnotation(Option.class).description()
                    : field.getAnnotation(Parameters.class).description();
            texts.put(key, translate(field.getDeclaringClass(), english));
        }
    }

    private static String translate(Class<?> owner, String[] lines) {
        return Arrays.stream(lines).map(line -> Messages.lookUp(owner, line)).collect(Collectors.joining("%n"));
    }
}
