import { useData } from 'vitepress'

const VERSIONS = { naive: '朴素版本', reference: '参考实现' }

/** `t(english, chinese)` picks the page's language; `version` names a version of a lab in it. */
export function useWords() {
  const { lang } = useData()
  const t = (english, chinese) => (lang.value === 'zh-CN' ? (chinese ?? english) : english)
  return { t, version: (name) => t(name, VERSIONS[name]) }
}

export function number(value, decimals = 0) {
  return value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })
}

/** A CSS length. */
export function share(part, whole) {
  return `${((100 * part) / whole).toFixed(2)}%`
}

export function distinct(values) {
  return [...new Set(values)]
}
