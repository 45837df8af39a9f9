import DefaultTheme from 'vitepress/theme-without-fonts'
import MarkerContent from './markers/MarkerContent.vue'
import './site.css'
import './figures.css'

export default {
  extends: DefaultTheme,
  enhanceApp: ({ app }) => app.component('MarkerContent', MarkerContent),
}
