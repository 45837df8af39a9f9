// VitePress builds the search's index, and shows its button. The box is ours, because VitePress's own cuts a pasted
// error message at 64 characters, and can rank only by single words.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { sectionsOf } from './search/sections.js'
import { INDEX } from './search/terms.js'

const here = (file) => fileURLToPath(new URL(file, import.meta.url))
const labs = () => JSON.parse(fs.readFileSync(here('../generated/labs.json'), 'utf8'))
const routeOf = (file) => `/${path.relative(here('../generated'), file).replaceAll(path.sep, '/')}`.replace(/\.md$/, '')

export const searchAlias = [{ find: /^.*\/VPLocalSearchBox\.vue$/, replacement: here('search/SearchBox.vue') }]

export const search = {
  provider: 'local',
  options: {
    miniSearch: { options: INDEX, _splitIntoSections: (file, html) => sectionsOf(routeOf(file), html, labs()) },
    locales: { zh: { translations: { button: { buttonText: '搜索', buttonAriaLabel: '搜索' } } } },
  },
}
