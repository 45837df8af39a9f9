// Finds the sections for a query, best first.
import MiniSearch from 'minisearch'
import { bestSentence } from './excerpt.js'
import { nameIn, termsIn } from './query.js'
import { fold, INDEX, isHan } from './terms.js'

const BOOSTS = { symptoms: 4, title: 3, body: 1, titles: 0.5 }
const MAX_RESULTS = 12
const CANDIDATES = 40

// A sentence or an error message has words that no page has, so a section needs only a share of the query.
const MIN_SHARE = 0.3
const MIN_SCORE_BESIDE_BEST = 0.1

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const byScore = (a, b) => b.score - a.score

/** From the JSON of an index to a function from a query to its results: `{id, title, titles, excerpt, matched}`. */
export function searcher(json) {
  const index = MiniSearch.loadJSON(json, INDEX)
  const lookUp = (term, options) =>
    index.search(term, { fields: Object.keys(BOOSTS), boost: BOOSTS, tokenize: (whole) => [whole], ...options })

  /** The last word may be unfinished, and a long word that no page has may be misspelt. */
  function sectionsWith(term, isLast) {
    const isWord = /^[a-z]/.test(term)
    const found = lookUp(term, { prefix: isWord && isLast })
    return found.length === 0 && isWord && term.length > 4 ? lookUp(term, { fuzzy: 1 }) : found
  }

  /** Each section that has a term of the query, with a hit for each such term. A rare term counts for more. */
  function gather(query) {
    const terms = termsIn(query, (term) => lookUp(term).length > 0)
    const sections = new Map()
    let total = 0
    for (const term of terms) {
      const found = sectionsWith(term, term === terms.at(-1))
      const rarity = Math.log(1 + index.documentCount / (found.length + 10))
      total += rarity
      for (const result of found) {
        if (!sections.has(result.id)) sections.set(result.id, { ...result, hits: [] })
        sections.get(result.id).hits.push({ term, rarity, score: result.score, forms: result.terms })
      }
    }
    const isTelling = ({ term }) => terms.length === 1 || !isHan(term) || term.length > 1
    return [...sections.values()]
      .filter(({ hits }) => hits.some(isTelling))
      .map((section) => ({ ...section, share: sum(section.hits.map(({ rarity }) => rarity)) / total }))
  }

  return (query) => {
    const named = lookUp(nameIn(query), { fields: ['names'] }).map(({ id }) => id)
    const ranked = gather(query)
      .filter(({ id, share }) => share >= MIN_SHARE || named.includes(id))
      .map((section) => ({ ...section, score: named.includes(section.id) ? Infinity : scoreOf(section) }))
      .sort(byScore)
      .slice(0, CANDIDATES)
      .map((section) => withExcerpt(section, query))
      .sort(byScore)
    const best = ranked.find(({ score }) => score < Infinity)?.score ?? 0
    return ranked.filter(({ score }) => score >= best * MIN_SCORE_BESIDE_BEST).slice(0, MAX_RESULTS)
  }
}

function scoreOf({ hits, share, weight }) {
  return sum(hits.map(({ score }) => score)) * share * weight
}

/** A section rises if the words stand in one sentence, and again if they stand as they were typed. */
function withExcerpt({ id, title, titles, body, hits, share, score }, query) {
  const phrase = fold(query).trim()
  const { sentence, rarity } = bestSentence(body, hits, phrase)
  const together = (share * rarity) / sum(hits.map((hit) => hit.rarity))
  const asTyped = fold(`${title}\n${sentence}`).includes(phrase)
  const matched = new Set(hits.flatMap(({ forms }) => forms))
  return { id, title, titles, excerpt: sentence, matched, score: score * (1 + together) * (asTyped ? 2 : 1) }
}
