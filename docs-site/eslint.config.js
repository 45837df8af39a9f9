// Runs from the checkout's root, because it also covers the inspector's page, its browser tests and an example.
import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import globals from 'globals'

export default [
  { ignores: ['**/target/', '**/dist/', '**/cache/'] },
  js.configs.recommended,
  ...vue.configs['flat/essential'],
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // Components are imported under their capitalised names, so none can be taken for an HTML element.
  { rules: { 'vue/multi-word-component-names': 'off' } },
]
