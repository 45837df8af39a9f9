// A manual page that is not named here still appears, at the end of the reference's section.
const SECTIONS = [
  {
    en: 'Start',
    zh: '入门',
    names: ['getting-started', 'symptoms', 'commands', 'inspector', 'sharing', 'glossary', 'changelog'],
  },
  { en: 'Lessons', zh: '课程', takes: (page) => page.group === 'lessons', names: ['chaos'] },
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
      'providers',
      'scripted-provider',
      'proxy',
      'tools',
      'sessions',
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

export function sidebar(allPages, language, prefix) {
  const pages = allPages.filter((page) => page.route !== 'index')
  return SECTIONS.map((section) => {
    const named = section.names.flatMap((name) => pages.filter((page) => page.name === name))
    const taken = pages.filter((page) => section.takes?.(page))
    const items = section.takenLast ? [...named, ...taken] : [...taken, ...named]
    return {
      text: section[language],
      items: items.map((page) => ({ text: asHtml(page.title[language]), link: prefix + page.route })),
    }
  }).filter(({ items }) => items.length > 0)
}

export function nav(pages, language, prefix) {
  const firstLesson = pages.find((page) => page.group === 'lessons')
  return [
    { en: 'Start', zh: '入门', route: 'getting-started' },
    { en: 'Lessons', zh: '课程', route: firstLesson.route, activeMatch: '/lessons/' },
    { en: 'Reference', zh: '参考实现', route: 'architecture' },
    { en: 'Glossary', zh: '术语表', route: 'manual/glossary' },
  ].map((item) => ({ text: item[language], link: prefix + item.route, activeMatch: item.activeMatch }))
}

/** The theme takes a sidebar's text as HTML. */
function asHtml(text) {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
}
