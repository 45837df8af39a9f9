import fs from 'node:fs'
import path from 'node:path'
import { siteAnchor } from './anchors.js'
import { SiteError } from './problems.js'

const IMAGE = /\.(png|jpe?g|gif|webp|svg)$/i

/**
 * Where a link that works on a git host leads on the site. `file` is set if that is no page, but another file or
 * folder of the repository, which the site then has to carry.
 */
export function resolveLink(root, pages, document, href, prefix) {
  if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(href)) return { url: href }
  const translated = pages.find((page) => page.zh && page.zh.source === document.source)
  if (href.startsWith('#')) return { url: translated ? siteAnchor(translated, href) : href }
  const [, relative, anchor] = href.match(/^([^#]*)(.*)$/)
  const base = relative.startsWith('/') ? '.' : path.posix.dirname(document.source)
  const target = path.posix.join(base, decodeURIComponent(relative)).replace(/\/$/, '')

  for (const page of pages) {
    if (page.zh && page.zh.source === target) return { url: `/zh/${page.route}.md${siteAnchor(page, anchor)}` }
    if ([target, `${target}/README.md`].includes(page.en.source)) {
      // The reader stays in one language, unless a translation links to its own original.
      return { url: `${page === translated ? '/' : prefix}${page.route}.md${anchor}` }
    }
  }
  if (target.startsWith('..') || !fs.existsSync(path.join(root, target))) throw new SiteError(`dead link ${href}`)
  if (target.startsWith('docs-site/public/')) return { url: target.slice('docs-site/public'.length) }

  // Static hosts and VitePress both skip names that start with a dot.
  const route = `source/${target.replace(/(^|\/)\./g, '$1_')}`
  if (IMAGE.test(target)) return { url: `/${route}`, file: { target, route, image: true } }
  return { url: `${prefix}${route}.md`, file: { target, route } }
}
