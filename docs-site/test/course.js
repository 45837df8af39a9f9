import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { generate } from '../scripts/generate.js'
import { labAt } from '../scripts/lab.js'

export const EN = 'chapters/ch09-demo/README.md'
export const ZH = 'chapters/ch09-demo/README.zh-CN.md'
export const JAVA = 'chapters/ch09-demo/src/main/java/Tide.java'

export const LESSON = `# Demo

## high-tide

\`\`\`sh
./lab start high-tide
\`\`\`

<!-- run: Echo --text 'a b' -->
<!-- figure: ReplayRace -->

<!-- source: ${JAVA} -->
\`\`\`java
int hour = 6;
return hour;
\`\`\`

**Your task.** Mend it.

<!-- proof: ch09 -->

| Lab | Fault |
|---|---|
| [high-tide](#high-tide) | The tide comes late |
`

export const README = `# A course

| Lesson | Labs |
|---|---|
| [Demo](${EN}) | 1 |
`

export const LAB_LINK = `[high-tide](../../${EN}#high-tide)`

const LISTS = {
  'README.md': README,
  'docs-site/manual/agent.md': '# The agent',
  'docs-site/manual/agent.zh-CN.md': '# 智能体',
  'docs-site/manual/syllabus.md': LAB_LINK,
  'docs-site/manual/syllabus.zh-CN.md': LAB_LINK.replace(EN, ZH),
  'docs-site/pages/tutorial-map.md': LAB_LINK,
  'docs-site/pages/tutorial-map.zh-CN.md': LAB_LINK.replace(EN, ZH),
}

const LISTED = {
  id: 'ch09/high-tide',
  symptoms: ['The page shows <b>{{ tide }}</b> | *late*.', 'Boats run aground.'],
  keywords: ['stranded'],
  rules: { ebb: 'The water goes out.' },
  classes: { learner: 'MyTide', naive: 'NaiveTide', nearMisses: ['TooLate'], alternatives: [] },
  chinese: { symptoms: ['船搁浅了。', '潮水来晚了。'], keywords: [], rules: { ebb: '水会退去。' } },
  replaceable: true,
  examined: false,
}

// Stands in for ./lab, so that these tests need no Java.
export const LAB = `#!/bin/sh
case "$1 $2" in
  'list --json') printf '%s' '${JSON.stringify([LISTED])}' ;;
  'prove --json') echo '[{"id":"ch09/high-tide","tests":["ebb"],"versions":[{"name":"TooLate","failed":["ebb"]}]}]' ;;
  'run ReplayRace') echo '{"steps":["emit"]}' ;;
  'run Echo') shift 2; node -p 'JSON.stringify({ printed: process.argv[1] })' "$(printf '[%s]' "$@")" ;;
  'run CrossTalk') echo 'no data' ;;
  'run Where') echo "wrote $FREYA_LAB_HOME/data" ;;
  *) echo "no experiment $2" >&2; exit 2 ;;
esac
`

/** A temporary folder with these files, but for those that are null. It goes when the test ends. */
export function folderWith(t, files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'freya-course-'))
  t.after(() => fs.rmSync(root, { recursive: true }))
  for (const [file, text] of Object.entries(files).filter(([, text]) => text !== null)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), text, { mode: 0o755 })
  }
  return root
}

/** Generates a course of one sound lesson with these changes, and returns a reader of the generated files. */
export function generated(t, changes = {}) {
  const java = 'class Tide {\n    int next() {\n        int hour = 6;\n        return hour;\n    }\n}\n'
  const root = folderWith(t, { lab: LAB, [EN]: LESSON, [ZH]: LESSON, [JAVA]: java, ...LISTS, ...changes })
  generate(root, path.join(root, 'out'), labAt(root))
  return (file) => fs.readFileSync(path.join(root, 'out', file), 'utf8')
}

export function inBothLanguages(lesson) {
  return { [EN]: lesson, [ZH]: lesson }
}
