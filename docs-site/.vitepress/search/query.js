// Reads what a person typed.
import { fold, isHan, pairsOf, RUN, stem } from './terms.js'

// Words that make a sentence, and say nothing about its subject.
const FILLERS = new Set(
  `a about after all also am an and any are aren as at be been being but by can cannot could d did didn do does doesn don
  for from get gets getting got had has have how i if in into is isn it its just keep keeps ll m me my no not of on or our
  please re s should so some t than that the their them then there these they this to us ve very was wasn we were what
  when where which while who why will with won would you your
  的 了 吗 呢 啊 吧 呀 着 过 得 地 是 在 有 和 与 或 把 被 给 让 对 就 都 也 还 又 很 太 会 要 能 我 你 它 这 那 个 里 时 后 到 不 没
  我的 我们 你的 它的 这个 那个 一个 为什么 为何 为啥 什么 怎么 怎么办 怎样 怎么样 如何 回事 请问 解决 原因 导致 出现 遇到
  总是 老是 经常 有时 可以 但是 而且 因为 所以 时候 以后 之后 已经`.split(/\s+/),
)

/** The name that the query may be: `ch08/sse-parser`, or a class with its package, folder or `.java`. */
export function nameIn(query) {
  const bare = query.normalize('NFKC').replace(/^[\s`'"“”]+|[\s`'"“”]+$/g, '')
  const file = bare.match(/^(?:\S*[/\\])?(\w+)\.(?:java|class)(?::\d+)?$/i)
  const qualified = bare.match(/^(?:\w+[.$])+([A-Z]\w*)$/)
  return fold((file ?? qualified)?.[1] ?? bare)
}

/** The query's terms, each once and without fillers. `isKnown` tells whether the index has a term. */
export function termsIn(query, isKnown) {
  const runs = (fold(query).match(RUN) ?? []).map((run) => (isHan(run) ? chineseWords(run) : [run]))
  const onlyFillers = runs.flat().every((word) => FILLERS.has(word))
  const terms = runs.flatMap((words) =>
    words.flatMap((word, i) => {
      if (FILLERS.has(word) && !onlyFillers) return []
      if (!isHan(word)) return stem(word)
      if ([...word].length > 1) return pairsOf(word)
      // A lone character is most likely part of a word that the browser's dictionary lacks.
      const around = (words[i - 1]?.at(-1) ?? '') + word + (words[i + 1]?.[0] ?? '')
      const pairs = pairsOf(around).filter(isKnown)
      return pairs.length > 0 ? pairs : word
    }),
  )
  return [...new Set(terms)]
}

function chineseWords(run) {
  return [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(run)].map(({ segment }) => segment)
}
