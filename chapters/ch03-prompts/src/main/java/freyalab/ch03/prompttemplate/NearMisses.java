package freyalab.ch03.prompttemplate;

import freyalab.prompt.OnePassTemplate;
import freyalab.prompt.Template;
import freyalab.support.FreyaException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tempting fixes. Each leaves most of the work to a correct template, and differs in one thing. */
final class NearMisses {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([A-Za-z_]\\w*)}");

    private NearMisses() {}

    private abstract static class Variation implements Template {
        final Template right;

        Variation(String file, String text, Set<String> names) {
            right = new OnePassTemplate(file, text, names);
        }

        @Override
        public String render(Map<String, String> values) {
            return right.render(values);
        }
    }

    public static final class OneAfterAnother extends Variation {
        private final String text;
        private final Set<String> names;

        public OneAfterAnother(String file, String text, Set<String> names) {
            super(file, text, names);
            this.text = text;
            this.names = new TreeSet<>(names);
        }

        @Override
        public String render(Map<String, String> values) {
            String prompt = text;
            for (String name : names) {
                prompt = prompt.replace("{" + name + "}", values.get(name));
            }
            return prompt;
        }
    }

    public static final class UnquotedValue extends Variation {
        private final String text;

        public UnquotedValue(String file, String text, Set<String> names) {
            super(file, text, names);
            this.text = text;
        }

        @Override
        public String render(Map<String, String> values) {
            return PLACEHOLDER.matcher(text).replaceAll(found -> values.get(found.group(1)));
        }
    }

    /** Leaves an unknown placeholder in the prompt, as the code in §3.4 of the tutorial does. */
    public static final class KeepsUnknown implements Template {
        private final Map<String, String> asTyped = new HashMap<>();
        private final Template right;

        public KeepsUnknown(String file, String text, Set<String> names) {
            names.forEach(name -> asTyped.put(name, ""));
            PLACEHOLDER.matcher(text).results().forEach(found -> asTyped.put(found.group(1), found.group()));
            right = new OnePassTemplate(file, text, asTyped.keySet());
        }

        @Override
        public String render(Map<String, String> values) {
            var all = new HashMap<>(asTyped);
            all.putAll(values);
            return right.render(all);
        }
    }

    public static final class ChecksLate implements Template {
        private final String file;
        private final String text;
        private final Set<String> names;

        public ChecksLate(String file, String text, Set<String> names) {
            this.file = file;
            this.text = text;
            this.names = names;
        }

        @Override
        public String render(Map<String, String> values) {
            return new OnePassTemplate(file, text, names).render(values);
        }
    }

    public static final class AnyBraces extends Variation {
        public AnyBraces(String file, String text, Set<String> names) {
            super(file, text, names);
            Matcher braces = Pattern.compile("\\{[^{}]+}").matcher(text);
            while (braces.find()) {
                if (!PLACEHOLDER.matcher(braces.group()).matches()) {
                    throw new FreyaException(file + ": unknown placeholder " + braces.group());
                }
            }
        }
    }

    /** Notes one position for each name, as {@code indexOf} gives it. */
    public static final class FirstOnly extends Variation {
        private final String text;

        public FirstOnly(String file, String text, Set<String> names) {
            super(file, text, names);
            this.text = text;
        }

        @Override
        public String render(Map<String, String> values) {
            var unused = new HashMap<>(values);
            return PLACEHOLDER
                    .matcher(text)
                    .replaceAll(found -> Matcher.quoteReplacement(
                            Objects.requireNonNullElse(unused.remove(found.group(1)), found.group())));
        }
    }

    /** A model-written fix, which saves an allocation in each call. */
    public static final class SharedBuilder extends Variation {
        private final String text;
        private final StringBuilder prompt = new StringBuilder();

        public SharedBuilder(String file, String text, Set<String> names) {
            super(file, text, names);
            this.text = text;
        }

        @Override
        public String render(Map<String, String> values) {
            prompt.setLength(0);
            Matcher found = PLACEHOLDER.matcher(text);
            while (found.find()) {
                found.appendReplacement(prompt, Matcher.quoteReplacement(values.get(found.group(1))));
            }
            return found.appendTail(prompt).toString();
        }
    }

    /** A model-written fix, which looks for the line with {@code indexOf(name)}. */
    public static final class SearchesForTheName implements Template {
        private final Template right;

        public SearchesForTheName(String file, String text, Set<String> names) {
            Matcher found = PLACEHOLDER.matcher(text);
            while (found.find()) {
                String name = found.group(1);
                if (!names.contains(name)) {
                    int line = text.substring(0, text.indexOf(name)).split("\n", -1).length;
                    throw new FreyaException(file + ":" + line + ": unknown placeholder " + name);
                }
            }
            right = new OnePassTemplate(file, text, names);
        }

        @Override
        public String render(Map<String, String> values) {
            return right.render(values);
        }
    }

    /** Its lines come from {@code split("\n+")}. */
    public static final class SkipsEmptyLines implements Template {
        private final Template right;

        public SkipsEmptyLines(String file, String text, Set<String> names) {
            new OnePassTemplate(file, text.replaceAll("\n+", "\n"), names);
            right = new OnePassTemplate(file, text, names);
        }

        @Override
        public String render(Map<String, String> values) {
            return right.render(values);
        }
    }
}
