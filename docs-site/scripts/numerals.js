// Finds the numbers that a piece of Markdown states, in digits or in English or Chinese words.

const NO_QUANTITY = [
  /\]\([^)]*\)/g, // a link's address
  /^ *\d+\. /gm, // an item of a numbered list
  /\d+(\.\d+){2,}|HTTP\/[\d.]+/g, // a version
  /§[\d.]+(–[\d.]+)?|\bchapter\s+\d+|第\s*\d+\s*章/gi,
  /\b[A-Za-z_][\w+-]*\d\w*/g, // a name, such as cl100k or UTF-8
]
const CODE = /`[^`]*`/g
const DIGITS = /((?<![\w)-])[−-])?\d+(,\d{3}(?!\d))*(\.\d+)?/g

const numbered = (words, first, step = 1) => words.split(' ').map((word, i) => [word, first + i * step])

// "One", "once", "first" and "second" are left out, as they seldom count anything.
const ENGLISH = new Map([
  ...numbered('two three four five six seven eight nine ten eleven twelve', 2),
  ...numbered('thirteen fourteen fifteen sixteen seventeen eighteen nineteen', 13),
  ...numbered('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  ...numbered('third fourth fifth sixth seventh eighth ninth tenth', 3),
  ...Object.entries({ zero: 0, half: 0.5, twice: 2, double: 2, triple: 3, quarter: 4, dozen: 12 }),
  ...Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }),
])
const ENGLISH_WORD = new RegExp(`\\b(${[...ENGLISH.keys()].join('|')})\\b`, 'gi')

const CHINESE_DIGITS = new Map([...numbered('零 一 二 三 四 五 六 七 八 九', 0), ['两', 2]])
const CHINESE_UNITS = new Map(Object.entries({ 十: 10, 百: 100, 千: 1e3 }))
const CHINESE_WORDS = new Map(Object.entries({ 半: 0.5, 翻倍: 2, 加倍: 2 }))
const CHINESE_WORD = /半|翻倍|加倍|(?<![周期几数])[零一二两三四五六七八九十][零一二两三四五六七八九十百千万]*/g

/**
 * In the order of the text. A number stands at `index`, and is `written` so. It means `value`, to the nearest
 * `precision`; for a percentage, both are shares of 1.
 */
export function numbersIn(markdown) {
  const text = NO_QUANTITY.reduce(blankOut, markdown)
  const prose = blankOut(text, CODE)
  const found = [
    ...[...text.matchAll(DIGITS)].map(inDigits),
    ...[...prose.matchAll(ENGLISH_WORD)].map((match) => inWords(match, ENGLISH.get(match[0].toLowerCase()))),
    ...[...prose.matchAll(CHINESE_WORD)].map((match) => inWords(match, chineseValue(match[0]))),
  ]
  return found.filter(({ isWord, value }) => !isWord || value !== 1).sort((a, b) => a.index - b.index)
}

/** Whether the number is this value, as it is or rounded. */
export function states({ value, precision }, exact) {
  return Math.abs(value - exact) <= precision / 2 + Number.EPSILON
}

function blankOut(text, pattern) {
  return text.replace(pattern, (match) => ' '.repeat(match.length))
}

function inDigits({ 0: written, index, input }) {
  const plain = written.replaceAll(',', '').replace('−', '-')
  const [whole, decimals = ''] = plain.split('.')
  const isRough = !decimals && /\b(about|roughly|nearly)\s+$/i.test(input.slice(0, index))
  const precision = 10 ** (isRough ? whole.match(/0*$/)[0].length : -decimals.length)
  const scale = /^\s?%/.test(input.slice(index + written.length)) ? 100 : 1
  return { index, written, plain: Number(plain), value: Number(plain) / scale, precision: precision / scale }
}

function inWords({ 0: written, index }, value) {
  return { index, written, plain: value, value, precision: Number.isInteger(value) ? 1 : 0.1, isWord: true }
}

function chineseValue(word) {
  if (CHINESE_WORDS.has(word)) return CHINESE_WORDS.get(word)
  let [total, digit] = [0, 0]
  for (const character of word) {
    if (CHINESE_DIGITS.has(character)) digit = CHINESE_DIGITS.get(character)
    else if (character === '万') [total, digit] = [(total + digit) * 1e4, 0]
    else [total, digit] = [total + (digit || 1) * CHINESE_UNITS.get(character), 0]
  }
  return total + digit
}
