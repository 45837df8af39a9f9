package freyalab.proxy;

import static freyalab.proxy.ProxyFixture.MAIN;
import static freyalab.proxy.ProxyFixture.SPARE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.provider.ReplyListener;
import freyalab.proxy.ModelHealth.State;
import freyalab.support.CancelledException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ErrorConsequencesTest {
    private final ProxyFixture fixture = new ProxyFixture(2, MAIN, SPARE);

    @ParameterizedTest
    @CsvSource({
        "AUTH, main spare, OUT",
        "QUOTA, main spare, OUT",
        "RATE_LIMIT, main main main spare, COOLING",
        "UNAVAILABLE, main main main spare, COOLING",
        "TIMEOUT, main main main spare, COOLING",
        "TRUNCATED, main main main spare, COOLING",
        "BAD_REQUEST, main spare, HEALTHY"
    })
    void theseKindsFallBack(ErrorKind kind, String asked, State state) {
        assertThat(fixture.fail(MAIN, kind).call().model()).isEqualTo(SPARE);
        assertThat(fixture.asked).containsExactly(asked.split(" "));
        assertThat(fixture.stateOfFirst()).isEqualTo(state);
    }

    @ParameterizedTest
    @EnumSource(names = {"OVERFLOW", "BLOCKED", "PROTOCOL"})
    void theseKindsGoStraightToTheCaller(ErrorKind kind) {
        assertThat(failureOf(fixture.fail(MAIN, kind)).kind()).isEqualTo(kind);
        assertThat(fixture.asked).containsExactly("main");
        assertThat(fixture.stateOfFirst()).isEqualTo(State.HEALTHY);
    }

    @Test
    void aFallbacksOverflowIsStillAnOverflow() {
        fixture.fail(MAIN, ErrorKind.AUTH).fail(SPARE, ErrorKind.OVERFLOW);
        assertThat(failureOf(fixture).kind()).isEqualTo(ErrorKind.OVERFLOW);
    }

    @ParameterizedTest
    @EnumSource
    void nothingIsTriedAgainOnceTextWasShown(ErrorKind kind) {
        breakAfterText(kind);
        assertThat(failureOf(fixture).kind()).isEqualTo(kind);
        assertThat(fixture.shown).containsExactly("Hel");
        assertThat(fixture.notices).isEmpty();
    }

    @Test
    void textThatNobodySawDoesNotStopAFailover() {
        breakAfterText(ErrorKind.TRUNCATED);
        assertThat(fixture.proxy
                        .call(ProxyFixture.HELLO, ReplyListener.NONE, fixture.caller(null))
                        .model())
                .isEqualTo(SPARE);
    }

    @Test
    void hiddenThoughtsDoNotStopAFailover() {
        fixture.let(MAIN, (model, request, listener, cancellation) -> {
            listener.reasoning("hmm");
            throw new ModelException(ErrorKind.TRUNCATED, "cut");
        });
        assertThat(fixture.call().model()).isEqualTo(SPARE);
    }

    @Test
    void aConnectionBrokenByCancellingIsNotHeldAgainstTheModel() {
        fixture.let(MAIN, (model, request, listener, cancellation) -> {
            cancellation.cancel();
            throw new ModelException(ErrorKind.UNAVAILABLE, "closed");
        });
        assertThatThrownBy(fixture::call).isInstanceOf(CancelledException.class);
        assertThat(fixture.asked).containsExactly("main");
        assertThat(fixture.stateOfFirst()).isEqualTo(State.HEALTHY);
    }

    @Test
    void whenAllFailTheErrorListsThemUnderTheKindThatNeedsAPerson() {
        ModelException failure = failureOf(fixture.fail(MAIN, ErrorKind.TIMEOUT).fail(SPARE, ErrorKind.AUTH));
        assertThat(failure.kind()).isEqualTo(ErrorKind.AUTH);
        assertThat(failure)
                .hasMessage("no model answered: p:main (timeout: main says no); p:spare (auth: spare says no)");
    }

    @Test
    void aModelThatWasOutAlreadyIsListedButDoesNotGiveTheKind() {
        fixture.fail(MAIN, ErrorKind.QUOTA).call();
        ModelException failure = failureOf(fixture.fail(SPARE, ErrorKind.RATE_LIMIT));
        assertThat(failure.kind()).isEqualTo(ErrorKind.RATE_LIMIT);
        assertThat(failure).hasMessageContainingAll("p:main (quota", "p:spare (rate_limit");
    }

    @ParameterizedTest
    @EnumSource
    void aSingleModelKeepsItsOwnKindAndMessage(ErrorKind kind) {
        ModelException failure = failureOf(new ProxyFixture(2, MAIN).fail(MAIN, kind));
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessage("main says no");
    }

    @ParameterizedTest
    @EnumSource
    void theOnlyModelIsAskedAgainByTheNextCall(ErrorKind kind) {
        var alone = new ProxyFixture(0, MAIN).fail(MAIN, kind);
        failureOf(alone);
        assertThat(alone.let(MAIN, ProxyFixture.ANSWER).call().model()).isEqualTo(MAIN);
        assertThat(alone.stateOfFirst()).isEqualTo(State.HEALTHY);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"OVERFLOW", "BLOCKED", "PROTOCOL"})
    void aModelThatIsOutAnswersWhenTheOtherCannot(ErrorKind kindOfTheOther) {
        failureOf(fixture.fail(MAIN, ErrorKind.QUOTA).fail(SPARE, kindOfTheOther));
        assertThat(fixture.let(MAIN, ProxyFixture.ANSWER).call().model()).isEqualTo(MAIN);
    }

    @Test
    void whenAllFailTheErrorKeepsItsCauseAndItsStatus() {
        var refusal = new ModelException(ErrorKind.BAD_REQUEST, "too large").withStatus(413);
        fixture.fail(MAIN, ErrorKind.TIMEOUT).let(SPARE, (model, request, listener, cancellation) -> {
            throw refusal;
        });
        assertThat(failureOf(fixture))
                .hasCause(refusal)
                .returns(ErrorKind.BAD_REQUEST, ModelException::kind)
                .returns(413, ModelException::status);
    }

    private void breakAfterText(ErrorKind kind) {
        fixture.let(MAIN, (model, request, listener, cancellation) -> {
            listener.text("Hel");
            throw new ModelException(kind, "cut");
        });
    }

    private static ModelException failureOf(ProxyFixture fixture) {
        return catchThrowableOfType(ModelException.class, fixture::call);
    }
}
