// Changes each checked number of the real lessons, one at a time, against the runs of the last build.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { discover } from '../scripts/catalog.js'
import { labAt, remembering } from '../scripts/lab.js'
import { expectedNumbers } from '../scripts/number-sources.js'
import { checkAgainstEnglish, checkAgainstRun } from '../scripts/numbers.js'
import { passagesOf } from '../scripts/passages.js'
import { Problems, SiteError } from '../scripts/problems.js'

const root = path.resolve(import.meta.dirname, '../..')
const lab = remembering(labAt(root), path.join(root, 'docs-site/.vitepress/cache/runs'), true)
const lessons = discover(root, new Problems()).filter(({ group }) => group === 'lessons')

/** The smallest change: the last digit, or the next whole number. */
function changed({ written, plain, isWord }) {
  return isWord ? ` ${Math.floor(plain) + 1} ` : written.replace(/\d$/, (digit) => (Number(digit) + 1) % 10)
}

/** The passage as it is read from a lesson in which this number has changed. */
function mutant(document, passage, number) {
  const at = document.lines.slice(0, passage.from).join('\n').length + 1 + number.index
  assert.ok(document.text.startsWith(number.written, at))
  const text = document.text.slice(0, at) + changed(number) + document.text.slice(at + number.written.length)
  return passagesOf({ ...document, text }).find(({ from }) => from === passage.from)
}

for (const { name, en, zh } of lessons) {
  test(`the build notices a change to any checked number of ${name}`, (t) => {
    const [english, chinese] = [passagesOf(en), passagesOf(zh)]
    const caught = { 'from a run': 0, declared: 0, Chinese: 0 }
    for (const [i, passage] of english.entries()) {
      if (passage.discussesRun) {
        checkAgainstRun(passage, lab)
        const expected = expectedNumbers(passage, lab)
        for (const [n, number] of passage.numbers.entries()) {
          const wrong = mutant(en, passage, number)
          assert.throws(() => checkAgainstRun(wrong, lab), SiteError, `${passage.where}: ${number.written}`)
          caught[expected[n].ofRun ? 'from a run' : 'declared']++
        }
      }
      checkAgainstEnglish(chinese[i], passage)
      for (const number of chinese[i].numbers.filter(({ isWord }) => passage.discussesRun || !isWord)) {
        const wrong = mutant(zh, chinese[i], number)
        assert.throws(() => checkAgainstEnglish(wrong, passage), SiteError, `${wrong.where}: ${number.written}`)
        caught.Chinese++
      }
    }
    assert.ok(caught['from a run'] > 0, 'the lesson quotes no number of a run')
    t.diagnostic(`caught ${JSON.stringify(caught)}`)
  })
}
