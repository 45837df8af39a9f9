// What the site writes from the labs and from the reference's sources.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import MarkdownIt from 'markdown-it'
import { generated } from './course.js'

const html = (text) => new MarkdownIt({ html: true }).render(text)
const TAGS_AS_TEXT = 'The page shows &lt;b&gt;{{ tide }}&lt;/b&gt; | *late*.'

test("each symptom stays text, and leads to its lab in the page's language", (t) => {
  const read = generated(t, { 'docs-site/pages/symptoms.md': '<!-- list: symptoms -->' })
  const link = (prefix) => `<a href="${prefix}lessons/ch09-demo.md#high-tide"><code>high-tide</code></a>`
  assert.ok(html(read('symptoms.md')).includes(`<li>${TAGS_AS_TEXT} ${link('/')}</li>`))
  assert.ok(html(read('zh/symptoms.md')).includes(`<li>船搁浅了。 ${link('/zh/')}</li>`))
})

test("a lab's section shows its classes, its rules, and its symptoms in both languages", (t) => {
  const read = generated(t)
  const facts = (file) => html(read(file).match(/^## high-tide\n\n::: details .*\n([^]*?)^:::$/m)[1])
  for (const fact of [TAGS_AS_TEXT, 'stranded', '船搁浅了。', 'ch09/high-tide', 'MyTide', 'TooLate']) {
    assert.ok(facts('lessons/ch09-demo.md').includes(fact), fact)
    assert.ok(facts('zh/lessons/ch09-demo.md').includes(fact), fact)
  }
  assert.match(facts('lessons/ch09-demo.md'), /<code>ebb<\/code>: The water goes out\./)
  assert.match(facts('zh/lessons/ch09-demo.md'), /<code>ebb<\/code>：水会退去。/)
  assert.doesNotMatch(facts('lessons/ch09-demo.md'), /Alternatives/)
})

test('the list of classes has each public class, with the first sentence of its Javadoc', (t) => {
  const folder = 'freya-reference/src/main/java/freyalab/sea'
  const read = generated(t, {
    'docs-site/pages/classes.md': '<!-- list: classes -->',
    [`${folder}/Buoy.java`]:
      '/**\n * Floats as {@code {"a": 1}} | near a\n * {@link Pier}. It is red.\n */\npublic class Buoy {}',
    [`${folder}/Pier.java`]: 'public class Pier {\n    /** Its length. */\n    int length;\n}',
    [`${folder}/Rope.java`]: '/** Ties. */\nclass Rope {\n    public Rope() {}\n}',
  })
  assert.deepEqual(html(read('classes.md')).match(/(?<=<(td|h2)>).*(?=<\/(td|h2)>)/g), [
    '<code>freyalab.sea</code>',
    '<code>Buoy</code>',
    'Floats as {&quot;a&quot;: 1} | near a Pier.',
    '<code>Pier</code>',
    '',
  ])
})
