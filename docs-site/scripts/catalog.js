import fs from 'node:fs'
import path from 'node:path'
import { readDocument } from './document.js'

export const CHANGELOG = 'CHANGELOG.md'

/** Every page of the site: its group, its route, and its document in English and, if there is one, in Chinese. */
export function discover(root, problems) {
  const exists = (file) => fs.existsSync(path.join(root, file))
  const list = (folder) => (exists(folder) ? fs.readdirSync(path.join(root, folder)).sort() : [])
  const names = (folder) => list(folder).flatMap((file) => file.match(/^([^.].*?)(?<!\.zh-CN)\.md$/)?.[1] ?? [])

  function page(group, name, route, source) {
    const chinese = source.replace(/\.md$/, '.zh-CN.md')
    if (group === 'lessons' && !exists(chinese)) problems.add(chinese, 'is missing: a lesson needs both languages')
    return { group, name, route, en: readDocument(root, source), zh: exists(chinese) && readDocument(root, chinese) }
  }

  return [
    ...names('docs-site/pages').map((name) => page('pages', name, name, `docs-site/pages/${name}.md`)),
    ...[CHANGELOG].filter(exists).map((source) => page('pages', 'changelog', 'changelog', source)),
    ...list('chapters')
      .filter((name) => exists(`chapters/${name}/README.md`))
      .map((name) => page('lessons', name, `lessons/${name}`, `chapters/${name}/README.md`)),
    ...names('docs-site/manual').map((name) => page('manual', name, `manual/${name}`, `docs-site/manual/${name}.md`)),
  ]
}
