// Reads what a person typed.
import { fold, isHan, pairsOf, RUN, stem } from './terms.js'
import { FILLERS, SYNONYMS } from './vocabulary.js'

const LINES = SYNONYMS.map((line) => line.map((word) => stem(fold(word))))
const LINE_OF = new Map(LINES.flatMap((line) => line.map((word) => [word, line])))

// The browser's dictionary would cut some of these apart, such as 智能体.
const longChineseWords = [...LINE_OF.keys()].filter((word) => isHan(word) && word.length > 1)
const LISTED = new RegExp(`(${longChineseWords.sort((a, b) => b.length - a.length).join('|')})`)
const SEGMENTER = new Intl.Segmenter('zh', { granularity: 'word' })

/** The query without quotes around it. Of a class with its package, folder or `.java`, only its name. */
export function bare(query) {
  const text = query.normalize('NFKC').replace(/^[\s`'"“”]+|[\s`'"“”]+$/g, '')
  const file = text.match(/^(?:\S*[/\\])?(\w+)\.(?:java|class)(?::\d+)?$/i)
  const qualified = text.match(/^(?:\w+[.$])+([A-Z]\w*[a-z]\w*)$/)
  return (file ?? qualified)?.[1] ?? text
}

/** The query's words, each once, as stems and without fillers. `isKnown` tells whether the index has a term. */
export function wordsIn(query, isKnown) {
  const runs = (query.normalize('NFKC').match(RUN) ?? []).map((run) =>
    isHan(run) ? chineseWords(run) : englishWords(run, isKnown),
  )
  const onlyFillers = runs.flat().every((word) => FILLERS.has(word))
  const found = runs.flatMap((words) =>
    words.flatMap((word, i) => {
      if (FILLERS.has(word) && !onlyFillers) return []
      if (!isHan(word)) return stem(word)
      if ([...word].length > 1) return LINE_OF.has(word) ? word : pairsOf(word)
      // A lone character is most likely part of a word that the dictionary lacks.
      const around = (words[i - 1]?.at(-1) ?? '') + word + (words[i + 1]?.[0] ?? '')
      const pairs = pairsOf(around).filter(isKnown)
      return pairs.length > 0 ? pairs : word
    }),
  )
  return [...new Set(found)]
}

export function synonymsOf(word) {
  return (LINE_OF.get(word) ?? []).filter((other) => other !== word)
}

/** A name that no page has, such as `RateLimitError`, still says something by its parts. */
function englishWords(run, isKnown) {
  const parts = isKnown(stem(fold(run))) ? [run] : run.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/)
  return parts.map(fold)
}

function chineseWords(run) {
  const segments = (text) => [...SEGMENTER.segment(text)].map(({ segment }) => segment)
  return run.split(LISTED).flatMap((part) => (LINE_OF.has(part) ? part : segments(part)))
}
