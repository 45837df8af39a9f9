import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createMarkdownRenderer } from 'vitepress'
import { createSSRApp, h } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { markdownOptions } from '../.vitepress/markdown.js'
import { sidebar } from '../.vitepress/navigation.js'
import { generated, inBothLanguages, LESSON } from './course.js'

const md = await createMarkdownRenderer('.', markdownOptions({}))
const TRICKY = '{{ 6 * 7 }} <thought> </div> :) {.big}'
const AS_TEXT = '{{ 6 * 7 }} &lt;thought&gt; &lt;/div&gt; :) {.big}'

/** Markdown to a Vue template to HTML, as in a build. */
function throughVue(markdown) {
  const MarkerContent = (props) => h('pre', JSON.parse(props.json).text)
  return renderToString(createSSRApp({ template: md.render(markdown), components: { MarkerContent } }))
}

for (const [place, markdown] of Object.entries({
  prose: TRICKY,
  'a heading': `## ${TRICKY}`,
  'inline code': `\`${TRICKY}\``,
  'a table': `| a |\n|---|\n| ${TRICKY} |`,
  'an indented block': `    ${TRICKY}`,
  'a fence': `\`\`\`text\n${TRICKY}\n\`\`\``,
})) {
  test(`braces and tags in ${place} stay text`, async () => {
    assert.ok((await throughVue(markdown)).includes(AS_TEXT))
  })
}

test("braces, tags and fences in a program's output stay text", async (t) => {
  const read = generated(t, inBothLanguages(LESSON.replace("'a b'", `'${TRICKY} \`\`\`\` "&amp;'`)))
  const html = await throughVue(read('lessons/ch09-demo.md'))
  assert.ok(html.includes(`[${AS_TEXT} \`\`\`\` &quot;&amp;amp;]`))
})

test('a manual page that the sidebar has never heard of is listed, after the known ones', () => {
  const pages = ['brand-new', 'tools'].map((name) => ({ group: 'manual', name, route: name, title: { en: name } }))
  const links = sidebar(pages, 'en', '/').flatMap(({ items }) => items.map(({ link }) => link))
  assert.deepEqual(links, ['/tools', '/brand-new'])
})
