// Finds the sections that hold the words of a query.
import MiniSearch from 'minisearch'
import { synonymsOf, wordsIn } from './query.js'
import { fold, INDEX, isHan, pairsOf } from './terms.js'

const BOOSTS = { symptoms: 6, title: 3, body: 1, titles: 0.5 }
const SYNONYM_WEIGHT = 0.7

// A word that few sections have may be rare by chance, so it must not outweigh the rest of a sentence.
const RARE_COUNT = 30

export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0)

const isInSymptom = ({ match }) => Object.values(match).flat().includes('symptoms')

/** Lookups in the JSON of an index. */
export function openIndex(json) {
  const index = MiniSearch.loadJSON(json, INDEX)
  const tokenize = (word) => (isHan(word) && word.length > 2 ? pairsOf(word) : [word])
  const lookUp = (word, options) =>
    index.search(word, { fields: Object.keys(BOOSTS), boost: BOOSTS, tokenize, combineWith: 'AND', ...options })
  const idsBy = (field, name) => lookUp(name, { fields: [field] }).map(({ id }) => id)

  /** The last word may be unfinished, and a long word that no page has may be misspelt. */
  function spellings(word, isLast) {
    const isEnglish = /^[a-z]/.test(word)
    const found = lookUp(word, { prefix: isEnglish && isLast })
    const mayBeMisspelt = found.length === 0 && isEnglish && word.length > 5 && synonymsOf(word).length === 0
    return mayBeMisspelt ? lookUp(word, { fuzzy: 1 }) : found
  }

  /** The best match of the word in each section, and how rare it is. A synonym counts only in a lab's symptoms. */
  function matchesOf(word, isLast) {
    const own = spellings(word, isLast)
    const synonyms = synonymsOf(word).flatMap((other) => lookUp(other))
    const best = new Map(own.map((result) => [result.id, result]))
    for (const result of synonyms.filter(isInSymptom)) {
      // MiniSearch adds up the pairs of a long Chinese word, and multiplies that by their number.
      const score = (result.score * SYNONYM_WEIGHT) / result.queryTerms.length ** 2
      if (score > (best.get(result.id)?.score ?? 0)) best.set(result.id, { ...result, score })
    }
    const count = new Set([...own, ...synonyms].map(({ id }) => id)).size
    const rarity = Math.log(1 + index.documentCount / (count + RARE_COUNT))
    return { word, rarity, results: [...best.values()] }
  }

  return {
    /** The sections of the labs that have this id, class or rule, in any letter case. */
    labsNamed: (name) => idsBy('names', fold(name)),

    /** The sections of the list of classes that have this class. */
    packagesWith: (className) => idsBy('classes', className),

    /** Each section with a hit for each word that it holds, and with its share of the query. A rare word counts more. */
    sectionsFor(query) {
      const words = wordsIn(query, (term) => lookUp(term, { prefix: true }).length > 0)
      const matches = words.map((word) => matchesOf(word, word === words.at(-1)))
      const sections = new Map()
      for (const { word, rarity, results } of matches) {
        for (const result of results) {
          if (!sections.has(result.id)) sections.set(result.id, { ...result, hits: [] })
          sections
            .get(result.id)
            .hits.push({ word, rarity, score: result.score, forms: result.terms, inSymptom: isInSymptom(result) })
        }
      }
      // One Han character occurs in too many words to be a reason for a result.
      const isTelling = ({ word }) => words.length === 1 || !isHan(word) || word.length > 1
      const total = sum(matches, ({ rarity }) => rarity)
      return [...sections.values()]
        .filter(({ hits }) => hits.some(isTelling))
        .map((section) => ({ ...section, share: sum(section.hits, ({ rarity }) => rarity) / total }))
    },
  }
}
