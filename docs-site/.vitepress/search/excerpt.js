// Chooses the text that a result shows, and marks the query's words in it.
import { sum } from './matches.js'
import { fold, isHan, RUN, stem, termsOf } from './terms.js'

const SENTENCE_END = /\n|(?<=[.?!]) (?=[A-Z])|(?<=[。？！])(?![”）])/
const MAX_BEFORE = 70
const MAX_LENGTH = 240

export const sentenceOf = (text) => ({ text, folded: fold(text), terms: new Set(termsOf(text)) })

export const sentencesOf = (body) => body.split(SENTENCE_END).map((text) => sentenceOf(text.trim()))

/** The sentence that holds the greatest `share` of its section's hits. One that starts with the query wins a tie. */
export function bestSentence(sentences, hits, query) {
  const rarityOf = (some) => sum(some, ({ rarity }) => rarity)
  const phrase = fold(query)
  const rated = sentences.map(({ text, folded, terms }) => {
    const held = hits.filter(({ forms }) => forms.some((form) => terms.has(form)))
    const share = rarityOf(held) / rarityOf(hits)
    return { text, share, asTyped: folded.includes(phrase), starts: text.startsWith(`${query} `) }
  })
  return rated.sort((a, b) => b.share - a.share || b.starts - a.starts || b.asTyped - a.asTyped)[0]
}

/** The text in pieces, `{text, marked}`. A long text is shortened around its first mark. */
export function marked(text, matched) {
  const marks = Array(text.length).fill(false)
  for (const { 0: run, index } of text.matchAll(RUN)) {
    if (!isHan(run)) marks.fill(matched.has(stem(fold(run))), index, index + run.length)
    else for (const term of matched) markEach(run, term, (at) => marks.fill(true, index + at, index + at + term.length))
  }
  const from = text.length > MAX_LENGTH ? Math.max(0, marks.indexOf(true) - MAX_BEFORE) : 0
  const to = Math.min(text.length, from + MAX_LENGTH)
  const pieces = from > 0 ? [{ text: '…', marked: false }] : []
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    if (index < from || index >= to) continue
    if (pieces.at(-1)?.marked === marks[index]) pieces.at(-1).text += character
    else pieces.push({ text: character, marked: marks[index] })
  }
  return to < text.length ? [...pieces, { text: '…', marked: false }] : pieces
}

function markEach(run, term, mark) {
  for (let at = run.indexOf(term); at >= 0; at = run.indexOf(term, at + 1)) mark(at)
}
