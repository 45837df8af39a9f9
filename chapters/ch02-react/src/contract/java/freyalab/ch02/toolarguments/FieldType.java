package freyalab.ch02.toolarguments;

import java.util.List;

/**
 * The schema of one field, with values that meet it and values that break it. In the JSON here, ' stands for ", and |
 * separates values. No wrong value has a meaning that is beyond doubt, so each must be refused.
 */
record FieldType(String schema, List<String> right, List<String> wrong) {
    /** The definition that one of the types refers to. */
    static final String DEFINITIONS = json("'$defs':{'code':{'type':'string','maxLength':3}}");

    /** The limits in the schemas come from {@code n}, which is at least 10. */
    static List<FieldType> all(int n) {
        return List.of(
                of("{'type':'integer'}", n + "|0|-1|9007199254740993|12345678901234567890123", "'x'|1.5|true|[1]"),
                of("{'type':'integer','default':" + n + "}", "1", "'1e3'|'1.5'|'+1'|'1 2'|'1,000'|''|'１０'"),
                of("{'type':'number'}", "19.9|-0.25|0.123456789012345|2e3|" + n, "'NaN'|'1,5'|'01.5'|'1e3'|'5 kg'|{}"),
                of("{'type':'boolean'}", "true|false", "'yes'|'1'|1|''"),
                of("{'type':'string'}", "'101'|''|' a '|'null'|'true'|'[1]'", n + "|true|['a']"),
                of("{'type':'string'}", "'工资：“😀” }{'|'a\\r\\n\\'b\\',}\\\\'|'// $1 %s'", "{}"),
                of("{'type':'integer','minimum':1,'maximum':" + n + "}", "1|" + n, "0|" + (n + 1) + "|'-1'"),
                of("{'type':'number','exclusiveMinimum':0,'multipleOf':" + n + "}", "" + 2 * n, "0|" + (n + 1)),
                of("{'type':'string','minLength':1,'maxLength':2}", "'a'|'😀😀'", "''|'abc'"),
                of("{'type':'string','pattern':'^u" + n + "$'}", "'u" + n + "'", "'U" + n + "'"),
                of("{'enum':['CNY','E" + n + "']}", "'CNY'|'E" + n + "'", "'cny'|'gold'"),
                of("{'const':" + n + "}", "" + n, "" + (n + 1)),
                of("{'type':['string','integer','null']}", "null|'5'|5", "true"),
                of("{'anyOf':[{'type':'boolean'},{'type':'null'}]}", "null|true", "'x'"),
                of("{'oneOf':[{'multipleOf':2},{'multipleOf':3}]}", "4|9", "6|5"),
                of("{'not':{'const':" + n + "}}", "null|'1'|{'a':null}", "" + n),
                of("{'$ref':'#/$defs/code'}", "'007'", "'abcd'|[]"),
                of("{'type':'array','items':{'type':'integer'}}", "[]|[2,1,2]", "1|'1'|'[1, 2'|[1,'x']|[1,null]"),
                of("{'type':'array','minItems':1,'maxItems':2,'uniqueItems':true}", "[1]|[1,'1']", "[]|[1,1]|[1,2,3]"),
                of("{'type':'array','prefixItems':[{'type':'boolean'}]}", "[true,1]", "[5]"),
                of("{'type':'object','additionalProperties':{'type':'boolean'}}", "{}|{'a':true}", "[]|'x'"),
                of("{'type':'object'}", "{'a':1,'A':2,'':3,' a':4}", "'{a:1}'|'{} {}'|'{\\'a\\':1,\\'a\\':2}'"));
    }

    static String json(String text) {
        return text.replace('\'', '"');
    }

    private static FieldType of(String schema, String right, String wrong) {
        return new FieldType(json(schema), values(right), values(wrong));
    }

    private static List<String> values(String text) {
        return List.of(json(text).split("\\|", -1));
    }
}
