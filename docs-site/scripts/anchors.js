// On the site, a section has one anchor in both languages: the English one. Headings are paired by their position.
import fs from 'node:fs'
import path from 'node:path'
import { readDocument } from './document.js'
import { Problems, SiteError } from './problems.js'

/** For each Chinese page in the generated folder, the ids that its headings get. */
export function sharedAnchors(generated) {
  const problems = new Problems()
  const { pages } = JSON.parse(fs.readFileSync(path.join(generated, 'site.json'), 'utf8'))
  const anchors = {}
  for (const { route } of pages) {
    const [english, chinese] = ['', 'zh/'].map((prefix) => readDocument(generated, `${prefix}${route}.md`).headings)
    problems.attempt(`the translation of ${route}`, () => requireSameLevels(english, chinese))
    anchors[`zh/${route}.md`] = english.map(({ id }) => id)
  }
  problems.throwIfAny()
  return anchors
}

function requireSameLevels(english, chinese) {
  const longer = english.length > chinese.length ? english : chinese
  const at = longer.findIndex((_, i) => english[i]?.level !== chinese[i]?.level)
  if (at < 0) return
  const said = (heading) => (heading ? `"${'#'.repeat(heading.level)} ${heading.text}"` : 'missing')
  throw new SiteError(`heading ${at + 1} is ${said(chinese[at])} here, and ${said(english[at])} in English`)
}

/** The site's anchor for one that names a heading of the page's translation on a git host. */
export function siteAnchor({ en, zh }, anchor) {
  const isNamed = ({ id }) => `#${id}` === decodeURIComponent(anchor)
  const counterpart = en.headings[zh.headings.findIndex(isNamed)]
  if (counterpart) return `#${counterpart.id}`
  // The check of the built site cannot find this fault, because there the English anchor works.
  const meant = zh.headings[en.headings.findIndex(isNamed)]
  if (meant) throw new SiteError(`dead anchor ${anchor} on a git host; ${zh.source} calls it #${meant.id}`)
  return anchor
}
