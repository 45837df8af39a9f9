package freyalab.cli.learn;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.learn.Plan.Row;
import freyalab.kit.lab.Lab;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The timetables of workshops.md must follow the minutes that the labs state. */
class WorkshopTimesTest {
    private static final int SPARE_MINUTES = 5;

    @Test
    void theShortPlansEndOnTime() throws Exception {
        assertThat(Plan.under("90 minutes").rows())
                .map(Row::minute)
                .isSorted()
                .startsWith(0)
                .endsWith(90);
        assertThat(Plan.twoHours().rows())
                .map(Row::minute)
                .isSorted()
                .startsWith(0)
                .endsWith(120);
    }

    @Test
    void eachLabHasItsMinutesAndSomeToSpare() throws Exception {
        for (Plan plan :
                List.of(Plan.under("90 minutes"), Plan.twoHours(), Plan.under("Half a day"), Plan.under("One day"))) {
            assertThat(plan.rows())
                    .filteredOn(row -> !row.labs().isEmpty())
                    .isNotEmpty()
                    .allSatisfy(row -> assertThat(plan.minutesOf(row)).isGreaterThanOrEqualTo(minutesFor(row.labs())));
        }
    }

    @Test
    void twoHoursAreTheShortPlanWithABreakAndALab() throws Exception {
        Plan shorter = Plan.under("90 minutes");
        Plan longer = Plan.twoHours();
        int pause = longer.minutesOf(Plan.under("Two hours").rows().get(0));
        List<Lab<?>> added =
                longer.labs().subList(shorter.labs().size(), longer.labs().size());

        assertThat(steps(longer)).containsSubsequence(steps(shorter));
        assertThat(90 + pause + minutesFor(added)).isEqualTo(120);
        assertThat(Plan.page("workshops.md"))
                .contains("a break of %d minutes, and %d minutes for `%s`"
                        .formatted(pause, minutesFor(added), added.get(0).name()));
    }

    @Test
    void theChinesePageHasTheSameTimesAndCommands() throws Exception {
        assertThat(Plan.of(Plan.page("workshops.zh-CN.md"))).isEqualTo(Plan.of(Plan.page("workshops.md")));
    }

    private static int minutesFor(List<Lab<?>> labs) {
        return labs.stream().mapToInt(lab -> lab.minutes() + SPARE_MINUTES).sum();
    }

    /** Each row but the last, which only marks the end, as its commands and its length. */
    private static List<String> steps(Plan plan) {
        return plan.rows().stream()
                .limit(plan.rows().size() - 1L)
                .map(row -> row.commands() + " for " + plan.minutesOf(row))
                .toList();
    }
}
