import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checkBuiltSite } from '../scripts/built-site.js'
import { labAt, remembering } from '../scripts/lab.js'
import { SiteError } from '../scripts/problems.js'
import { checkFigure, figure, run } from '../scripts/runs.js'
import { EN, folderWith, generated, inBothLanguages, JAVA, LAB, LAB_LINK, LESSON, README, ZH } from './course.js'

const edited = (from, to) => inBothLanguages(LESSON.replace(from, to))
const added = (text) => inBothLanguages(`${LESSON}\n${text}\n`)
const withLab = (id) => ({ lab: LAB.replace('false}]', `false},{"id":"${id}","replaceable":true}]`) })
const inReadme = (text) => ({ 'README.md': `${README}\n${text}\n` })
const NEW_CHAPTER = {
  'chapters/ch10-next/README.md': LESSON.replaceAll('high-tide', 'low-tide'),
  'chapters/ch10-next/README.zh-CN.md': LESSON.replaceAll('high-tide', 'low-tide'),
  ...withLab('ch10/low-tide'),
}
const refusal = (message) => (error) => error instanceof SiteError && message.test(error.message)

const FAULTS = [
  ['a snippet that the file no longer holds', edited('= 6', '= 7'), /README.md:12: the snippet is not an excerpt/],
  ['a snippet that is part of a line', edited('int hour', 'hour'), /not an excerpt/],
  ['a snippet that skips a line', edited('int hour = 6;', 'int next() {'), /not an excerpt/],
  ['an empty snippet', edited('int hour = 6;\nreturn hour;\n', ''), /is empty/],
  ['a snippet whose file is gone', { [JAVA]: null }, /there is no file/],
  ['a snippet from a file that nothing compiles', { ...edited(JAVA, 'Tide.java'), 'Tide.java': '' }, /not a compiled/],
  ['a source marker with no fence', added(`<!-- source: ${JAVA} -->`), /no code fence follows/],
  ['a Java fence with no source', added('```java\nint x;\n```'), /needs <!-- source/],
  [
    'the same in a list in the manual',
    { 'docs-site/manual/a.md': '- a\n\n  ~~~Java\n  int x;\n  ~~~\n' },
    /a.md:3: a Java/,
  ],
  ['a run that fails', edited('run: Echo', 'run: Gone'), /run Gone.* failed \(exit 2\)\nno experiment Gone/],
  ['a run that prints a path of this machine', edited('run: Echo', 'run: Where'), /printed a path/],
  ['an unknown figure', edited('ReplayRace', 'Echo'), /there is no figure Echo/],
  ['a figure whose run prints no JSON', edited('ReplayRace', 'CrossTalk'), /printed no JSON/],
  ['a lesson with no figure', edited('<!-- figure: ReplayRace -->', ''), /at least one figure/],
  ['a figure of another run than the printed one', added('<!-- run: ReplayRace --steps on -->'), /needs the options/],
  ['a number with no source', edited('## high-tide\n', '$&\nIt is 6 hours late.\n'), /README.md:5: has 1 numbers/],
  ['a heading that only English has', { [EN]: `${LESSON}\n### More\n` }, /heading 3 is missing here, and "###"/],
  [
    'a heading of another level in Chinese',
    { [EN]: `${LESSON}\n### More\n`, [ZH]: `${LESSON}\n#### 更多\n` },
    /heading 3 is "####" here/,
  ],
  ['a misspelt marker', edited('run:', 'rnu:'), /"rnu" is no marker/],
  ['a proof of no chapter', edited('proof: ch09', 'proof: ch10'), /no lab or chapter ch10/],
  ['a claim that the proof does not bear out', added('`TooLate` breaks `flood`.'), /does not show/],
  ['a dead link', added('[a](../../docs-site/manual/gone.md)'), /dead link .*gone.md/],
  ['a dead link by reference', added('[a]\n\n[a]: Gone.java'), /dead link Gone.java/],
  ['a missing image', added('![a](gone.png)'), /dead link gone.png/],
  ['a link that leaves the repository', added('[a](../../..)'), /dead link/],
  ['a lesson in one language', { [ZH]: null }, /zh-CN.md: is missing/],
  ['a command that differs in Chinese', { [ZH]: LESSON.replace('start', 'check') }, /command 1 is ".\/lab check/],
  [
    'a command that only Chinese has',
    { [ZH]: `${LESSON}\n\`\`\`sh\n./lab\n\`\`\`\n` },
    /command 2 .* missing in English/,
  ],
  ['a marker that only English has', { [ZH]: LESSON.replace('<!-- proof: ch09 -->', '') }, /marker 4 is missing here/],
  ['a lab that only English has', { [ZH]: LESSON.replace('## high-tide', '## 涨潮') }, /section 1/],
  ['a lab with no section', edited('## high-tide', '## low-tide'), /no section "## high-tide"/],
  ['a lab with no lesson', withLab('ch10/low-tide'), /no lesson for the lab ch10\/low-tide/],
  ["a lab that its lesson's table misses", edited('(#high-tide)', ''), /zh-CN.md: no row .* #high-tide/],
  ['a chapter that the README misses', NEW_CHAPTER, / README.md: no row .* chapters\/ch10-next\/README.md/],
  ['a lab that the syllabus misses', NEW_CHAPTER, /syllabus.md: .* misses ch10\/low-tide/],
  ['a lab that the tutorial map misses', NEW_CHAPTER, /tutorial-map.md: .* misses ch10\/low-tide/],
  ['a lab that the Chinese map misses', { 'docs-site/pages/tutorial-map.zh-CN.md': '' }, /zh-CN.md: .* misses ch09/],
  ['a list whose file is gone', { 'docs-site/manual/syllabus.md': null }, /syllabus.md: is missing/],
  ['a row of the README for no chapter', { 'README.md': `${README}| [A](chapters/a/README.md) | 1 |` }, /no chapter/],
  ["a wrong count in the README's table", withLab('ch09/low-tide'), / README.md: the row of ch09-demo .* has 2/],
  ["a wrong count in the README's commands", inReadme('```sh\nmvn test # all 27 labs\n```'), / README.md: says "27/],
  ['a wrong count of chapters, over two lines', inReadme('6\nchapters'), /says "6 chapters", and the course has 1/],
  ['a wrong count of examined labs', { 'docs-site/manual/a.md': '1 examined labs' }, /a.md: says .* has 0/],
  ['a wrong count in Chinese', { 'docs-site/manual/a.md': '共 27 个练习' }, /a.md: says "27 个练习"/],
  ['a new lab that --mine cannot run', { lab: LAB.replace('true', 'false') }, /agent.md: .* misses ch09/],
  [
    'a replaceable lab among those that are not',
    { 'docs-site/manual/agent.md': `# The agent\n${LAB_LINK}` },
    /agent.md: .* also links/,
  ],
  ['an unknown list', added('<!-- list: tides -->'), /there is no list tides/],
  ['a dead link in the changelog', { 'CHANGELOG.md': '[a](gone.md)' }, /CHANGELOG.md:1: dead link/],
]

for (const [fault, changes, message] of FAULTS) {
  test(`the build refuses ${fault}`, (t) => assert.throws(() => generated(t, changes), refusal(message)))
}

const PAGE =
  '<h2 id="我">a</h2><a href="/">b</a><a class="c" href="./#%E6%88%91">c</a><a href="https://example.com/">d</a>'
const BUILT_FAULTS = [
  ['a dead link', '<a href="/gone.html">', /dead link \/gone.html/],
  ['a dead anchor', '<a href="/index.html#gone">', /dead anchor/],
  ['a script from outside', '<script type="module" src="https://example.com/a.js">', /loads from outside/],
  ['a path of this machine', '/home/me/freya/docs-site/generated', /a path of this machine/],
]

for (const [fault, html, message] of BUILT_FAULTS) {
  test(`the build refuses finished HTML with ${fault}`, (t) => {
    checkBuiltSite(folderWith(t, { 'index.html': PAGE }), '/home/me/freya')
    const dist = folderWith(t, { 'index.html': PAGE + html })
    assert.throws(() => checkBuiltSite(dist, '/home/me/freya'), refusal(message))
  })
}

const SENTENCE = '<TryThis :en="`Move to ${last}: a > b.`" zh="走到最后。" />'
const FIGURE_FAULTS = [
  ['no sentence', '<p>Try this</p>', /needs <TryThis/],
  ['a sentence in one language', '<TryThis en="Move it." />', /needs <TryThis/],
  ['an untranslated sentence', '<TryThis en="Move it." zh="Move it." />', /needs <TryThis/],
  ['a number in its text', `${SENTENCE}<p>42 bytes</p>`, /types in the number 42/],
  ['a case of its own choice', `${SENTENCE}<script>const at = ref(0.5)</script>`, /types in the number 0.5/],
]

for (const [fault, source, message] of FIGURE_FAULTS) {
  test(`the build refuses a figure with ${fault}`, () => {
    checkFigure('Tide', `${SENTENCE}<p>{{ runs[0].at(-1) }} cl100k</p><style>p { margin: 4px }</style>`)
    assert.throws(() => checkFigure('Tide', source), refusal(message))
  })
}

test('the text and the figure of an experiment come from one run', (t) => {
  const counting = `#!/bin/sh
echo >> runs; count=$(grep -c '' runs); echo "{\\"count\\":$count,\\"printed\\":\\"run $count\\"}"
`
  const root = folderWith(t, { lab: counting })
  const lab = remembering(labAt(root), `${root}/cache`, false)
  assert.match(run('ReplayRace', { lab }), /"text":"run 1"/)
  assert.match(figure('ReplayRace', { lab, document: { comments: [] } }), /"data":{"count":1}/)
})

test('a lesson gets the output of its runs, and their data', (t) => {
  const page = generated(t)('lessons/ch09-demo.md')
  assert.match(page, /"text":"\[--text\]\[a b\]\[--with-text\]\[--json\]"/)
  assert.match(page, /"data":{"steps":\["emit"\]}/)
  assert.match(page, /"name":"TooLate"/)
})

test('the build accepts right counts, and any count in a lesson or the changelog', (t) => {
  const right = inReadme('1 chapters, 1 labs, 1 replaceable labs and 0 examined labs')
  assert.doesNotThrow(() => generated(t, { ...right, ...added('4 labs'), 'CHANGELOG.md': '27 labs' }))
})

test('the list of chapters is generated, in the language of its page', (t) => {
  const chinese = LESSON.replace('# Demo', '# 演示').replace('The tide comes late', '涨 \\| 落')
  const read = generated(t, { [ZH]: chinese, 'docs-site/pages/index.md': '<!-- list: chapters -->' })
  const lastRow = (file) => read(file).split('\n').at(-1)
  assert.equal(lastRow('index.md'), '| [Demo](/lessons/ch09-demo.md) | 1 | The tide comes late |')
  assert.equal(lastRow('zh/index.md'), '| [演示](/zh/lessons/ch09-demo.md) | 1 | 涨 \\| 落 |')
})

test('the changelog is a page, and a link to it keeps its anchor', (t) => {
  const read = generated(t, { 'CHANGELOG.md': '# Changes', 'docs-site/manual/a.md': '[a](../../CHANGELOG.md#020)' })
  assert.equal(read('changelog.md'), '# Changes')
  assert.deepEqual(Object.values(JSON.parse(read('site.json')).links['manual/a.md']), ['/changelog.md#020'])
})

test('a lesson with a byte order mark and CRLF gives the same page', (t) => {
  const saved = inBothLanguages(`\uFEFF${LESSON.replaceAll('\n', '\r\n')}`)
  assert.equal(generated(t, saved)('lessons/ch09-demo.md'), generated(t)('lessons/ch09-demo.md'))
})

test('a comment in a command may be translated, and a marker in a fence is only an example', (t) => {
  const example = '\n```text\n<!-- run: Gone -->\n```\n'
  const read = generated(t, { [EN]: LESSON + example, [ZH]: LESSON.replace('start high-tide', '$&  # 开始') + example })
  assert.ok(read('lessons/ch09-demo.md').endsWith(example))
})

test('links lead to pages in the same language, and a source file gets a page', (t) => {
  const links = '[a](README.md) [b](../../docs-site/manual/a.md#b) [c](src/main/java/Tide.java) [d](src/)'
  const read = generated(t, { ...added(links), 'docs-site/manual/a.md': '# A\n' })
  assert.deepEqual(Object.values(JSON.parse(read('site.json')).links['zh/lessons/ch09-demo.md']), [
    '#high-tide',
    '/lessons/ch09-demo.md',
    '/zh/manual/a.md#b',
    `/zh/source/${JAVA}.md`,
    '/zh/source/chapters/ch09-demo/src.md',
  ])
  assert.match(read(`zh/source/${JAVA}.md`), /```java\nclass Tide/)
})

test('a build runs each command once, and reuses an earlier build only when asked', (t) => {
  const folder = folderWith(t, {})
  let runs = 0
  const lab = () => `run ${++runs}`
  const first = remembering(lab, folder, false)
  assert.deepEqual([first(['a']), first(['a']), first(['b'])], ['run 1', 'run 1', 'run 2'])
  assert.equal(remembering(lab, folder, true)(['a']), 'run 1')
  assert.equal(remembering(lab, folder, false)(['a']), 'run 3')
})
