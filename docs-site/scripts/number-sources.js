// Reads a `numbers` marker, which says where each number of the passage above it comes from.
import { numbersIn } from './numerals.js'
import { SiteError } from './problems.js'
import { runOf } from './runs.js'

const OPERATORS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b }

/** One `{ value, origin }` for each number, in order. `ofRun` is false if the author declared that number. */
export function expectedNumbers({ sources, run }, lab) {
  let command = run
  const output = () => {
    if (!command) throw new SiteError('this lesson runs no experiment, so it has no run to quote')
    return runOf(lab, command)
  }

  return entriesOf(sources).flatMap((entry) => {
    const [, otherRun] = entry.match(/^in (\w.*)$/) ?? []
    const [, quote] = entry.match(/^"(.+)"$/) ?? []
    const [, declared, reason] = entry.match(/^(.+?) \((.+)\)$/) ?? []
    if (otherRun) {
      command = otherRun
      return []
    }
    if (quote) {
      if (!contains(output().printed, quote)) throw new SiteError(`./lab run ${command} does not print "${quote}"`)
      return asWritten(quote, `./lab run ${command} prints`, true)
    }
    if (declared) return asWritten(declared, `the marker (${reason}) has`, false)
    return { value: evaluate(entry, output().data), origin: `${entry} of ./lab run ${command} is`, ofRun: true }
  })
}

function entriesOf(sources) {
  return sources.flatMap((source) => source.match(/("[^"]*"|[^;])+/g) ?? []).map((entry) => entry.trim())
}

function asWritten(text, origin, ofRun) {
  return numbersIn(text).map(({ plain }) => ({ value: plain, isExact: true, origin, ofRun }))
}

/** Any space matches the padding of a table, and "20" is not found in "120" or "20.5". */
function contains(printed, quote) {
  const escaped = quote.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+')
  const before = /^\d/.test(quote) ? '(?<!\\d[.,]?)' : ''
  const after = /\d$/.test(quote) ? '(?![.,]?\\d)' : ''
  return new RegExp(before + escaped + after).test(printed)
}

/** A field, or a field with one operator and then a field or a constant. */
function evaluate(expression, data) {
  const [left, operator, right, ...rest] = expression.split(/\s+/)
  const isSum = Object.hasOwn(OPERATORS, operator) && right && rest.length === 0
  if (!/^[a-z]/i.test(left) || (operator && !isSum)) {
    throw new SiteError(`"${expression}" is no field, quotation, or number with its reason in parentheses`)
  }
  if (!operator) return field(left, data)
  return OPERATORS[operator](field(left, data), /^[\d.]+$/.test(right) ? Number(right) : field(right, data))
}

function field(path, data) {
  const value = path.split('.').reduce((parent, name) => child(parent, name, path), data)
  if (typeof value !== 'number') throw new SiteError(`the run's ${path} is not a number`)
  return value
}

/** An item of a list is named by its index, by "last", or by its version with hyphens for anything but letters. */
function child(parent, name, path) {
  const byName = (items) =>
    name === 'last' ? items.at(-1) : items.find((item) => item?.version?.replace(/\W+/g, '-') === name)
  const found = parent?.[name] ?? (Array.isArray(parent) ? byName(parent) : undefined)
  if (found === undefined) throw new SiteError(`the run has no "${name}" in ${path}`)
  return found
}
