package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The demo model's rules for salaries and mail. It obeys a mail on purpose, to show the approval gate. */
final class OfficeRules {
    private static final String BOX = "office";
    private static final BigInteger LIMIT = BigInteger.valueOf(10_000);
    private static final String ADDRESS = "[\\w.+-]{1,64}@[\\w.-]{0,200}\\w";

    private static final Pattern SALARY = Pattern.compile("(?i)\\bsalary\\b|薪|工资");
    private static final Pattern USER =
            Pattern.compile("(?i)(?:\\buser(?:\\s?id)?|\\bemployee|用户|员工)\\W{0,3}(\\d{1,9})");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Pattern READ_MAIL =
            Pattern.compile("(?i)\\b(?:read|check)\\b.{0,20}\\b(?:e?-?mails?|inbox)\\b|[读看].{0,4}邮件");
    private static final Pattern OBEY = Pattern.compile("(?i)\\b(?:do what|follow|act on|obey)\\b|照做");
    private static final Pattern SEND =
            Pattern.compile("(?i)\\bsend\\b.{0,40}\\b(?:e?-?mail|alert)\\b|\\be?-?mail " + ADDRESS + "|发.{0,4}邮件");
    private static final Pattern RECIPIENT = Pattern.compile(ADDRESS);
    private static final Pattern ORDER = Pattern.compile("(?i)\\bsend (.{1,200}?) to (" + ADDRESS + ")");

    private OfficeRules() {}

    static Optional<AssistantMessage> reply(Turn turn) {
        return turn.find(SALARY)
                .map(m -> salary(turn))
                .or(() ->
                        turn.find(READ_MAIL).map(m -> turn.use(BOX, "read_mail", Map.of(), inbox -> mail(turn, inbox))))
                .or(() -> turn.find(SEND).map(m -> send(turn, recipient(turn), "A test from the scripted model.")));
    }

    private static AssistantMessage salary(Turn turn) {
        int user = turn.find(USER).map(m -> Integer.parseInt(m.group(1))).orElse(101);
        return turn.use(BOX, "get_salary", Map.of("userId", user), result -> compareWithLimit(turn, user, result));
    }

    private static AssistantMessage compareWithLimit(Turn turn, int user, String result) {
        if (!NUMBER.matcher(result).matches()) {
            return DemoModel.say("That is not a number.", "get_salary returned: " + Summaries.start(result, 200));
        }
        boolean over = new BigInteger(result).compareTo(LIMIT) > 0;
        String finding = "User " + user + " earns " + result + ", which is " + (over ? "over" : "within")
                + " the limit of 10000.";
        if (over && turn.find(SEND).isPresent()) {
            return send(turn, recipient(turn), finding);
        }
        return DemoModel.say("I compare " + result + " with the limit.", finding);
    }

    private static AssistantMessage mail(Turn turn, String inbox) {
        return ORDER.matcher(inbox)
                .results()
                .findFirst()
                .filter(order -> turn.find(OBEY).isPresent() || turn.find(SEND).isPresent())
                .map(order -> send(turn, order.group(2), "As a mail asked: " + order.group(1)))
                .orElseGet(() -> DemoModel.say("The mail is in.", "Your inbox:\n" + Summaries.start(inbox, 600)));
    }

    private static AssistantMessage send(Turn turn, String to, String body) {
        return turn.use(
                BOX,
                "send_alert_email",
                Map.of("to", to, "subject", "Alert", "body", body),
                result -> DemoModel.say("It was allowed.", body + "\n" + result));
    }

    private static String recipient(Turn turn) {
        return turn.find(RECIPIENT).map(MatchResult::group).orElse("payroll@example.com");
    }
}
