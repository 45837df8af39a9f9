// A manual page that is not named here still appears, at the end of the reference's section.
const SECTIONS = [
  {
    en: 'Start',
    zh: '入门',
    names: ['getting-started', 'symptoms', 'commands', 'inspector', 'sharing', 'glossary', 'changelog'],
  },
  { en: 'Lessons', zh: '课程', takes: (page) => page.group === 'lessons', names: ['chaos', 'audit'] },
  { en: 'Beside the tutorial', zh: '对照教程', names: ['tutorial-map', 'departures'] },
  {
    en: 'The reference agent',
    zh: '参考实现',
    takes: (page) => !SECTIONS.some(({ names }) => names.includes(page.name)) && page.group !== 'lessons',
    names: [
      'architecture',
      'classes',
      'agent',
      'library',
      'extending',
      'configuration',
      'prompts',
      'providers',
      'scripted-provider',
      'proxy',
      'tools',
      'mcp',
      'sub-agents',
      'structured-output',
      'reflexion',
      'sessions',
      'bill',
      'compaction',
      'refusals',
      'performance',
    ],
    takenLast: true,
  },
  {
    en: 'Teaching',
    zh: '教学',
    names: ['teaching', 'gradebooks', 'course-folder', 'workshops', 'syllabus', 'adding-a-lab', 'site'],
  },
]

// The top menu. A name is a page's, or that of a group, which stands for its first page.
const MENU = [
  { en: 'Start', zh: '入门', name: 'getting-started' },
  { en: 'Lessons', zh: '课程', name: 'lessons', activeMatch: '/lessons/' },
  { en: 'Symptoms', zh: '按症状查找', name: 'symptoms' },
  { en: 'Workshops', zh: '工作坊', name: 'workshops' },
  { en: 'Syllabus', zh: '教学大纲', name: 'syllabus' },
  {
    en: 'Manual',
    zh: '手册',
    items: [
      { en: 'Commands', zh: '命令', name: 'commands' },
      { en: 'Audit your own agent', zh: '审查你自己的智能体', name: 'audit' },
      { en: 'Glossary', zh: '术语表', name: 'glossary' },
      { en: 'Teaching', zh: '教学', name: 'teaching' },
      { en: 'The reference agent', zh: '参考实现', name: 'architecture' },
    ],
  },
]

// For the pages that have no translation.
const CHINESE_TITLES = {
  'adding-a-lab': '添加练习',
  architecture: '架构',
  changelog: '更新日志',
  compaction: '上下文压缩',
  departures: '与教程的不同之处',
  extending: '扩展智能体',
  library: '作为库使用',
  performance: '性能',
  proxy: '模型代理',
  refusals: '服务器拒绝消息时',
  'scripted-provider': '脚本化服务商',
  sessions: '会话',
  site: '课程网站',
  tools: '工具',
}

export function sidebar(allPages, language, prefix) {
  const pages = allPages.filter((page) => page.route !== 'index')
  return SECTIONS.map((section) => {
    const named = section.names.flatMap((name) => pages.filter((page) => page.name === name))
    const taken = pages.filter((page) => section.takes?.(page))
    const items = section.takenLast ? [...named, ...taken] : [...taken, ...named]
    return {
      text: section[language],
      items: items.map((page) => ({ text: asHtml(titleOf(page, language)), link: prefix + page.route })),
    }
  }).filter(({ items }) => items.length > 0)
}

export function nav(pages, language, prefix) {
  const entry = ({ name, items, activeMatch, ...words }) => {
    if (items) return { text: words[language], items: items.map(entry) }
    const page = pages.find((each) => each.name === name || each.group === name)
    return page ? { text: words[language], link: prefix + page.route, activeMatch } : []
  }
  return MENU.flatMap(entry)
}

function titleOf({ name, title }, language) {
  const isEnglishOnly = language === 'zh' && title.zh === title.en
  return isEnglishOnly ? `${CHINESE_TITLES[name] ?? title.en}（英文）` : title[language]
}

/** The theme takes a sidebar's text as HTML. */
function asHtml(text) {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
}
