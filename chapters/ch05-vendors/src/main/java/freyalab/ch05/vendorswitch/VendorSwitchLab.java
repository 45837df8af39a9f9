package freyalab.ch05.vendorswitch;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.provider.HashedMapping;
import freyalab.provider.VendorMapping;

public final class VendorSwitchLab {
    public static final Lab<VendorMapping> LAB = Lab.define("ch05/vendor-switch", 1, VendorMapping.class)
            .title("The next vendor refuses the last one's history")
            .symptoms("""
                    After a switch to another vendor, an old chat fails with "Invalid signature in thinking block".
                    The backup vendor answers new chats, but says of old ones that a tool call id is too long.
                    Mistral says that a tool call id "must be a-z, A-Z, 0-9, with a length of 9".
                    """)
            .keywords("change provider mid-conversation, thoughtSignature, tool_use_id pattern, sanitize, Claude")
            .takes(30, "Maps, and Pattern.matcher")
            .task("""
                    Return the request as this vendor accepts it, and change nothing that it already accepts.
                    Replace each call id that rules.callId() refuses, in the call and in its result.
                    Replace each tool name that WireRules.TOOL_NAME refuses, in the tools, the calls and the results.
                    Two ids never become one, and nor do two names. originalNames leads from each new name to the old.
                    Replace arguments that are not one JSON object with {}.
                    Drop a reply's or a call's signature if Signature.parse names a signer other than rules.signer().
                    The result depends only on the request and the rules. A longer history begins as the shorter did.
                    All sessions share one instance, on several threads.
                    Stretch: give each call an id of its own even if stored ids repeat, as the lesson describes.
                    """)
            .naive(NaiveVendorMapping.class)
            .fails("valid-ids", "refuses the id")
            .fails("valid-names", "refuses the name")
            .fails("object-arguments", "the arguments")
            .fails("own-signatures", "the signature")
            .fails("repeatable", "refuses the id")
            .fails("any-history", "stored:")
            .fails("repeated-ids", "two calls")
            .nearMiss(
                    NearMisses.CutsIds.class,
                    "It cuts an id to length, so two ids that begin alike become one.",
                    "valid-ids",
                    "any-history",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.ForgetsTheResult.class,
                    "It changes a call but not its result, which then answers no call.",
                    "valid-ids",
                    "valid-names",
                    "repeatable",
                    "any-history",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.NewIdsEachTime.class,
                    "It makes new ids for each request. The vendor accepts them, but its cache never fits again.",
                    "repeatable",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.RewritesTheHistory.class,
                    "It keeps the changed history, so the first vendor never gets its ids and signatures back.",
                    "repeatable",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.ParsesOldArguments.class,
                    "It parses old arguments with no catch, so one broken call fails every later request.",
                    "object-arguments",
                    "repeatable",
                    "any-history",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.DropsEverySignature.class,
                    "It also drops the vendor's own signatures, which it needs to go on after a tool's result.",
                    "own-signatures",
                    "any-history",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.ForgetsTheWayBack.class,
                    "It offers a tool under a new name, but cannot tell which tool that is when the model calls it.",
                    "valid-names",
                    "any-history",
                    "repeated-ids")
            .nearMiss(
                    NearMisses.LosesTheState.class,
                    "It copies a result without its state, so a call that failed is sent as one that completed.",
                    "any-history",
                    "repeated-ids")
            .alternative(NumberingMapping.class)
            .fills((parts, version) -> parts.wire(VendorMapping.SLOT, wiring -> version.create()))
            .caughtBy(Invariant.VALID_REQUESTS)
            .reference(HashedMapping.class);

    private VendorSwitchLab() {}
}
