import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checkNumbers } from '../scripts/numbers.js'
import { numbersIn } from '../scripts/numerals.js'
import { Problems } from '../scripts/problems.js'

const RUN = {
  window: 8192,
  runs: [
    { version: 'naive', refused: 10, waited: 401.68, turns: [{ used: 1250 }, { used: 5325 }] },
    { version: 'reference cut + summary', refused: 0 },
  ],
  printed: 'naive      120   refused; too long\n',
}
const lab = (args) => JSON.stringify(args.includes('--window') ? { ...RUN, window: 2048 } : RUN)

/** A lesson with these passages before and after its task. */
const lesson = (before, after = 'Done.') =>
  `# Tides\n\n## tide\n\n<!-- run: Tide -->\n\n${before}\n\n**Your task.**\n\n${after}\n`
const said = (text, sources) => lesson(`${text}\n<!-- numbers: ${sources} -->`)

function check(english, chinese = english.replace(/^<!-- numbers:.*\n/gm, '')) {
  const problems = new Problems()
  checkNumbers({ en: { source: 'en', text: english }, zh: { source: 'zh', text: chinese } }, lab, problems)
  problems.throwIfAny()
}

const ACCEPTED = {
  'fields, in order': said('10 of 8,192', 'runs.naive.refused; window'),
  'an item by index, as the last and by its version': said(
    '1250, 5325, zero',
    'runs.0.turns.0.used; runs.0.turns.last.used; runs.reference-cut-summary.refused',
  ),
  'a rounded value': said('401.7, 402 or about 400', 'runs.naive.waited; runs.naive.waited; runs.naive.waited'),
  'a share as a percentage': said('65 %', 'runs.naive.turns.1.used / window'),
  'another unit': said('8 KiB', 'window / 1024'),
  'a word': said('Two turns', 'runs.naive.turns.length'),
  'printed text': said('120', '"naive 120 refused; too long"'),
  'declared numbers': said('400 or 429', '400, 429 (statuses)'),
  'another run': said('2,048 and 8,192', 'in Tide --window 2048; window; in Tide; window'),
  'sources in several markers': said('10 of 8,192', 'runs.naive.refused -->\n<!-- numbers: window'),
  'numbers that count nothing': lesson('Chapter 7, §2.1–2.4, 0.4.1, UTF-8, cl100k, HTTP/1.1 and [a](b-2.md#3)'),
  'a number of the task': lesson('None.', 'Keep 16 MiB.'),
}

const REFUSED = [
  ['a number with no source', lesson('It refuses 10.'), /en:7: has 1 numbers \(10\), and sources for 0/],
  ['a word with no source', lesson('It is twice as long.'), /\(twice\)/],
  ['a number with its unit attached', lesson('It takes 40ms.'), /\(40\)/],
  ['a number in a table', lesson('| a |\n|---|\n| 10 |'), /\(10\)/],
  ['a number in a block of text', lesson('```text\nten\n```'), /\(ten\)/],
  ['a number after the task, beside the name', lesson('None.', '`Tide` shows 10.'), /en:11: has 1/],
  ['a number after the task, beside an option', lesson('None.', '`--low` gives 10.'), /en:11: has 1/],
  ['a wrong number', said('11', 'runs.naive.refused'), /says 11, but runs.naive.refused of .\/lab run Tide is 10/],
  ['swapped numbers', said('8,192 of 10', 'runs.naive.refused; window'), /says 8,192/],
  ['a wrong rounding', said('401.6', 'runs.naive.waited'), /says 401.6/],
  ['a rough number that claims to be exact', said('400', 'runs.naive.waited'), /says 400/],
  ['a source too many', said('10', 'runs.naive.refused; window'), /sources for 2/],
  ['a field that is gone', said('10', 'runs.naive.denied'), /no "denied" in runs.naive.denied/],
  ['a field that is no number', said('10', 'runs.naive'), /is not a number/],
  ['a text that is not printed', said('12', '"naive 12"'), /does not print "naive 12"/],
  ['the end of a printed number', said('20', '"20 refused"'), /does not print/],
  ['a declared number with no reason', said('400', '400'), /number with its reason/],
  ['a number that differs from its declaration', said('401', '400 (a status)'), /says 401/],
  ['a sum of constants', said('10', '5 + 5'), /is no field/],
]

for (const [what, text] of Object.entries(ACCEPTED)) {
  test(`a lesson may state ${what}`, () => assert.doesNotThrow(() => check(text)))
}

for (const [what, text, message] of REFUSED) {
  test(`the build refuses ${what}`, () => assert.throws(() => check(text), message))
}

test('the Chinese lesson states the same numbers, in any order, and in digits or in words', () => {
  const english = said('Ten of 8,192', 'runs.naive.refused; window')
  check(english, lesson('8192 个里有十个，两者都见第 7 章'))
  assert.throws(() => check(english, lesson('8,192 个里有十一个')), /zh:7: says 十一 where en:7 says Ten/)
  assert.throws(() => check(english, lesson('有 10 个')), /says nothing where en:7 says 8,192/)
  assert.throws(() => check(english, lesson('8,192\n\n10')), /the same paragraphs/)
  assert.throws(() => check(english, english), /needs no numbers marker/)
  assert.throws(() => check(lesson('None.', '16 MiB'), lesson('无。', '18 MiB')), /says 18 where en:11 says 16/)
})

test('Chinese numerals are read, but not weekdays or vague amounts', () => {
  const values = numbersIn('十四，二十，两百，三万五千，五分之一，周五，几千，成千上万').map(({ value }) => value)
  assert.deepEqual(values, [14, 20, 200, 35_000, 5])
})
