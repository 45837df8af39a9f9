// Puts the sections for a query in order.
import { bestSentence, sentenceOf, sentencesOf } from './excerpt.js'
import { openIndex, sum } from './matches.js'
import { bare } from './query.js'

const MAX_RESULTS = 12
const CANDIDATES = 24

// A sentence or an error message has words that no page has, so a section needs only a share of the query, or
// several of its words.
const MIN_SHARE = 0.5
const MIN_SHARE_OF_SYMPTOM = 0.25
const ENOUGH_WORDS = 4
const MIN_SCORE_BESIDE_BEST = 0.1

// The top of a page rises if its title has every word of the query.
const standing = ({ score, isThePage }) => score * (isThePage ? 3 : 1)
const byScore = (a, b) => standing(b) - standing(a)

/** From the JSON of an index to a function from a query to its results: `{id, title, titles, excerpt, matched}`. */
export function searcher(json) {
  const index = openIndex(json)
  const sentences = new Map()

  function resultOf(section, query) {
    const { id, title, titles, body, hits } = section
    if (!sentences.has(id)) sentences.set(id, sentencesOf(body))
    const best = bestSentence(sentences.get(id), hits, query)
    const asTitle = bestSentence([sentenceOf(title)], hits, query)
    const isThePage = titles.length === 0 && asTitle.share * section.share > 0.99
    const score = section.score * Math.max(closeness(best, section), closeness(asTitle, section))
    const matched = new Set(hits.flatMap(({ forms }) => forms))
    return { id, title, titles, excerpt: best.text, matched, score, isThePage }
  }

  return (typed) => {
    const query = bare(typed)
    const sections = index.sectionsFor(query).map((section) => ({ ...section, score: scoreOf(section) }))
    const resultsOf = (some) => some.map((section) => resultOf(section, query)).sort(byScore)
    const among = (ids) => resultsOf(sections.filter(({ id }) => ids.includes(id)))

    const labs = among(index.labsNamed(query))
    const others = resultsOf(sections.filter(holdsEnough).sort(byScore).slice(0, CANDIDATES))
    const least = Math.max(...others.map(({ score }) => score)) * MIN_SCORE_BESIDE_BEST
    const ranked = [...labs, ...others.filter(({ score }) => score >= least)]

    // A class such as Reply is also a common word, so its row in the list of classes would be lost among the rest.
    ranked.splice(Math.max(labs.length, 1), 0, ...among(index.packagesWith(query)))
    return ranked.filter(({ id }, i) => ranked.findIndex((first) => first.id === id) === i).slice(0, MAX_RESULTS)
  }
}

function holdsEnough({ share, hits }) {
  const least = hits.some(({ inSymptom }) => inSymptom) ? MIN_SHARE_OF_SYMPTOM : MIN_SHARE
  return share >= least || hits.length >= ENOUGH_WORDS
}

function scoreOf({ hits, share, weight }) {
  return sum(hits, ({ score, rarity }) => score * rarity) * share * weight
}

/** A section rises if the words stand in one sentence, and again if they stand as they were typed. */
function closeness(sentence, section) {
  return (1 + 2 * sentence.share * section.share) * (sentence.asTyped ? 2 : 1)
}
