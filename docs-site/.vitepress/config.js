import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitepress'
import { markdownOptions } from './markdown.js'
import { nav, sidebar } from './navigation.js'
import { search, searchAlias } from './search.js'

const generated = (file) => JSON.parse(fs.readFileSync(new URL(`../generated/${file}`, import.meta.url), 'utf8'))
const { pages, links } = generated('site.json')
const { anchors, jar } = generated('build.json')
const menus = (language, prefix) => ({ nav: nav(pages, language, prefix), sidebar: sidebar(pages, language, prefix) })

export default defineConfig({
  title: 'Freya Lab',
  srcDir: 'generated',
  outDir: 'dist',
  // VitePress does not put the base before an address in `head`.
  transformHead: ({ siteData }) => [['link', { rel: 'icon', href: `${siteData.base}logo.svg` }]],
  ignoreDeadLinks: 'localhostLinks',
  markdown: markdownOptions(links, anchors),
  vite: {
    resolve: { alias: searchAlias },
    publicDir: fileURLToPath(new URL('../public', import.meta.url)),
    build: { chunkSizeWarningLimit: 1500 },
  },
  themeConfig: { logo: { src: '/logo.svg', alt: '' }, jar, search },
  locales: {
    root: {
      label: 'English',
      lang: 'en',
      description: 'See the production faults of LLM agents happen, and fix them in Java.',
      themeConfig: { ...menus('en', '/'), notFound: { quote: 'Try the search, or start from the home page.' } },
    },
    zh: {
      label: '简体中文',
      lang: 'zh-CN',
      description: '亲眼看到 LLM 智能体的线上故障，再用 Java 把它修好。',
      themeConfig: {
        ...menus('zh', '/zh/'),
        outline: { label: '本页内容' },
        docFooter: { prev: '上一页', next: '下一页' },
        sidebarMenuLabel: '目录',
        returnToTopLabel: '回到顶部',
        langMenuLabel: '切换语言',
        skipToContentLabel: '跳到正文',
        darkModeSwitchLabel: '外观',
        lightModeSwitchTitle: '切换到浅色模式',
        darkModeSwitchTitle: '切换到深色模式',
        notFound: { title: '找不到这个页面', quote: '试试搜索，或者回到首页。', linkText: '回到首页' },
      },
    },
  },
})
