// How text becomes the terms of the index. The build and the browser share it.

/** A run of Han characters, a word, or U+FFFD, so that people can paste their garbled text. */
export const RUN = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+|\uFFFD/gu

export const isHan = (text) => /^\p{Script=Han}/u.test(text)

/** Lower case, with full-width letters and digits as their usual forms. */
export const fold = (text) => text.normalize('NFKC').toLowerCase()

/** Chinese has no spaces, so its terms are each character and each pair of neighbours. */
export function termsOf(text) {
  return (fold(text).match(RUN) ?? []).flatMap((run) => (isHan(run) ? [...run, ...pairsOf(run)] : stem(run)))
}

export function pairsOf(run) {
  const characters = [...run]
  return characters.slice(1).map((second, i) => characters[i] + second)
}

/** One term for the forms of an English word, such as "summarizes", "summarising" and "summarisation". */
export function stem(word) {
  if (!/^[a-z]{4,}$/.test(word)) return word
  return word
    .replace(/iz(?=e|ing|ation)/, 'is')
    .replace(/(?<=.....)ly$/, '')
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<![su])s$/, '')
    .replace(/(?<=is)ation$/, '')
    .replace(/(?<=[aeiouy].*)(?<!^..?)(ing|(?<!e)ed)$/, '')
    .replace(/(?<=..)([bgmnpt])\1$/, '$1')
    .replace(/(?<=...)e$/, '')
}

/** MiniSearch's options. VitePress passes on only a section's `text`, so that holds the fields of sections.js. */
export const INDEX = {
  fields: ['title', 'titles', 'body', 'symptoms', 'names', 'classes'],
  storeFields: ['title', 'titles', 'body', 'weight'],
  extractField: (section, field) => section[field] ?? section.text[field],
  tokenize: (text, field) => (['names', 'classes'].includes(field) ? text.split(' ') : termsOf(text)),
  processTerm: (term) => term,
}
