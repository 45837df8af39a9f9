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

export function percent(fraction, decimals = 0) {
  return `${number(100 * fraction, decimals)} %`
}

export function dollars(amount) {
  return `$${number(amount, 4)}`
}

/** As on a stopwatch: 2:30. */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`
}

/** Enough of a text to name it on a button. */
export function opening(text) {
  return [...text].slice(0, 5).join('')
}

/** Tones that tell neighbours apart. */
export function alternate(index) {
  return index % 2 ? 'blue' : 'amber'
}

/** A CSS length. */
export function share(part, whole) {
  return `${((100 * part) / whole).toFixed(2)}%`
}

export function distinct(values) {
  return [...new Set(values)]
}
