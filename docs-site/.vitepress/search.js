// VitePress sends these functions to the browser as text, so they can use nothing around them.

/** Chinese has no spaces, so the index holds each Han character and each pair of neighbours. */
function indexTerms(text) {
  const runs = text.replace(/&#?\w+;/g, ' ').match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? []
  return runs.flatMap((run) => {
    if (!/\p{Script=Han}/u.test(run)) return [run]
    const characters = [...run]
    return [...characters, ...characters.slice(1).map((second, i) => characters[i] + second)]
  })
}

/**
 * A section must hold each word of the query, but not side by side. A run of lone characters is most likely one word
 * that the browser's dictionary lacks.
 */
function queryTerms(query) {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(query)].map(({ segment }) => segment)
  const isLone = (word) => /^\p{Script=Han}$/u.test(word)
  const spaced = words.map((word) => (isLone(word) ? word : ` ${word} `)).join('')
  return (spaced.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => {
    if (isLone(word) || !/\p{Script=Han}/u.test(word)) return [word]
    const characters = [...word]
    return characters.slice(1).map((second, i) => characters[i] + second)
  })
}

export const search = {
  provider: 'local',
  options: {
    detailedView: true,
    miniSearch: {
      options: { tokenize: indexTerms },
      searchOptions: { tokenize: queryTerms, combineWith: 'AND', fuzzy: 0.1 },
    },
    locales: {
      zh: {
        translations: {
          button: { buttonText: '搜索', buttonAriaLabel: '搜索' },
          modal: {
            displayDetails: '显示摘要',
            resetButtonTitle: '清空',
            backButtonTitle: '关闭搜索',
            noResultsText: '没有找到',
            footer: { selectText: '打开', navigateText: '切换', closeText: '关闭' },
          },
        },
      },
    },
  },
}
