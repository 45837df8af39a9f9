import DefaultTheme from 'vitepress/theme-without-fonts'
import { keepPlaceAcrossLanguages } from './language-switch.js'
import MarkerContent from './markers/MarkerContent.vue'
import './site.css'
import './figures.css'

export default {
  extends: DefaultTheme,
  enhanceApp({ app, router, siteData }) {
    app.component('MarkerContent', MarkerContent)
    if (!import.meta.env.SSR) keepPlaceAcrossLanguages(router, siteData.value.base)
  },
}
