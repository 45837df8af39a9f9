// Checks a lesson's numbers: the English ones against the experiments' runs, and the Chinese ones against those.
import { expectedNumbers } from './number-sources.js'
import { states } from './numerals.js'
import { passagesOf } from './passages.js'
import { SiteError } from './problems.js'

export function checkNumbers({ en, zh }, lab, problems) {
  const [english, chinese] = [passagesOf(en), passagesOf(zh)]
  for (const passage of english.filter(({ discussesRun }) => discussesRun)) {
    problems.attempt(passage.where, () => checkAgainstRun(passage, lab))
  }

  const longer = english.length > chinese.length ? english : chinese
  const parting = longer.findIndex((_, i) => english[i]?.type !== chinese[i]?.type)
  if (parting >= 0) {
    const [here, there] = [chinese[parting]?.where ?? zh.source, english[parting]?.where ?? `the end of ${en.source}`]
    return problems.add(here, `does not match ${there}; both languages need the same paragraphs, lists and tables`)
  }
  chinese.forEach((passage, i) => problems.attempt(passage.where, () => checkAgainstEnglish(passage, english[i])))
}

export function checkAgainstRun(passage, lab) {
  const { numbers } = passage
  const expected = expectedNumbers(passage, lab)
  if (numbers.length !== expected.length) {
    throw new SiteError(
      `has ${numbers.length} numbers (${listed(numbers)}), and sources for ${expected.length}. ` +
        'Name each under the passage, as in <!-- numbers: runs.naive.refused; "a printed text"; 400 (a status) -->',
    )
  }
  numbers.forEach((number, i) => {
    const { value, isExact, origin } = expected[i]
    if (isExact ? number.plain !== value : !states(number, value)) {
      throw new SiteError(`says ${number.written}, but ${origin} ${value}`)
    }
  })
}

/** The order is free, as it depends on the language's grammar. */
export function checkAgainstEnglish(chinese, english) {
  if (chinese.sources.length > 0) throw new SiteError('needs no numbers marker, as the English one counts for both')
  // Words such as "both" or 两者 have no fixed translation. Away from the experiments, no number in words has.
  const isFree = ({ isWord, plain }) => isWord && (plain <= 2 || !english.discussesRun)
  const extra = without(chinese.numbers, english.numbers, isFree)
  const missing = without(english.numbers, chinese.numbers, isFree)
  if (extra.length + missing.length > 0) {
    throw new SiteError(`says ${listed(extra)} where ${english.where} says ${listed(missing)}`)
  }
}

/** Those numbers that need a partner among the others, and have none. Each of the others is used once. */
function without(numbers, others, isFree) {
  const unused = others.map(({ plain }) => plain)
  return numbers.filter((number) => {
    if (isFree(number)) return false
    const at = unused.indexOf(number.plain)
    if (at >= 0) unused.splice(at, 1)
    return at < 0
  })
}

function listed(numbers) {
  return numbers.map(({ written }) => written).join('; ') || 'nothing'
}
