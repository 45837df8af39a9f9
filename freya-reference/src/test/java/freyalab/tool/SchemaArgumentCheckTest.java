package freyalab.tool;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.ToolSpec;
import freyalab.support.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which values are converted. In the JSON here, ' stands for " and ` for \". */
class SchemaArgumentCheckTest {
    private static final ToolSpec TOOL = new ToolSpec("t", "", json("""
            {'type': 'object', 'additionalProperties': false, 'properties': {
              'id': {'type': 'integer', 'maximum': 500},
              'price': {'type': 'number'},
              'all': {'type': 'boolean'},
              'path': {'type': 'string'},
              'a/b~c': {'type': 'integer'},
              'size': {'enum': [1, 2]},
              'either': {'type': ['string', 'integer', 'null']},
              'limit': {'anyOf': [{'type': 'integer'}, {'type': 'null'}]},
              'ids': {'type': 'array', 'items': {'type': 'integer'}},
              'labels': {'type': 'object', 'additionalProperties': {'type': 'string'}},
              'user': {'$ref': '#/$defs/user'}},
             '$defs': {'user': {'type': 'object', 'required': ['id'], 'properties': {
              'id': {'type': 'integer'}, 'name': {'type': 'string'}}}}}"""));

    private static String json(String text) {
        return text.replace('\'', '"').replace("`", "\\\"");
    }

    private static ArgumentCheck.Verdict check(String arguments) {
        return new SchemaArgumentCheck().check(TOOL, json(arguments));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'id':'101'}                          | {'id':101}
            {'id':'-3','price':'19.90'}           | {'id':-3,'price':19.9}
            {'all':'false'}                       | {'all':false}
            {'all':'True'}                        | {'all':true}
            {'path':null,'size':null}             | {}
            {'size':'2','limit':'5','a/b~c':'1'}  | {'size':2,'limit':5,'a/b~c':1}
            {'ids':['1',2]}                       | {'ids':[1,2]}
            {'ids':'[1, `2`]'}                    | {'ids':[1,2]}
            {'user':{'id':'7','name':null}}       | {'user':{'id':7}}
            {'user':'{`id`:7}'}                   | {'user':{'id':7}}
            {'id':'1','path':'101','either':'5'}  | {'id':1,'path':'101','either':'5'}
            {'id':'1','either':null,'limit':null} | {'id':1,'either':null,'limit':null}
            """)
    void aValueWithOneMeaningIsConvertedAndAValidOneIsLeftAlone(String written, String meant) {
        assertThat(check(written)).isEqualTo(new ArgumentCheck.Valid(Json.MAPPER.readTree(json(meant))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'id':'007'}                       | id
            {'id':'1e2'}                       | id
            {'id':'+1'}                        | id
            {'id':' 1'}                        | id
            {'id':'1 2'}                       | id
            {'id':'1.5'}                       | id
            {'id':'１０１'}                    | id
            {'id':''}                          | id
            {'id':'null'}                      | id
            {'id':'501'}                       | id
            {'id':true}                        | id
            {'price':'1,000'}                  | price
            {'price':'2.500'}                  | price
            {'price':'NaN'}                    | price
            {'price':'0.12345678901234567891'} | price
            {'all':'yes'}                      | all
            {'all':'1'}                        | all
            {'all':1}                          | all
            {'path':7}                         | path
            {'ids':'1'}                        | ids
            {'ids':'[1, 2'}                    | ids
            {'ids':[1,null]}                   | ids
            {'labels':{'colour':null}}         | labels
            {'user':{'id':null}}               | user/id
            {'user':'{`id`:1,`id`:2}'}         | user
            {'other':null}                     | other
            """)
    void aValueInDoubtIsRefusedAndItsFieldIsNamed(String written, String field) {
        assertThat(check(written))
                .isInstanceOfSatisfying(
                        ArgumentCheck.Invalid.class,
                        no -> assertThat(no.problem()).contains(field));
    }
}
