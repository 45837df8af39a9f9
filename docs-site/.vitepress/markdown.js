import { slug } from 'github-slugger'

/**
 * Markdown as a git host reads it. Tags, braces and smileys stay text, so the only way to a Vue component is the
 * fence that scripts/markers.js writes. `links` maps each page's hrefs to their places on the site, and
 * `anchors` has the ids of a translation's headings.
 */
export function markdownOptions(links, anchors = {}) {
  return {
    html: false,
    linkify: false,
    attrs: { disable: true },
    anchor: { slugify: (heading) => slug(heading) },
    config(md) {
      md.disable(['emoji', 'snippet'])
      hideBracesFromVue(md)
      renderComponents(md)
      md.core.ruler.after('inline', 'map-links', (state) => mapLinks(state.tokens, links[state.env.relativePath] ?? {}))
      md.core.ruler.before('anchor', 'set-ids', (state) => setIds(state.tokens, anchors[state.env.relativePath] ?? []))
    },
  }
}

function hideBracesFromVue(md) {
  for (const rule of ['text', 'code_inline', 'code_block']) {
    const render = md.renderer.rules[rule]
    md.renderer.rules[rule] = (...args) => render(...args).replaceAll('{', '&#123;')
  }
}

function renderComponents(md) {
  const render = md.renderer.rules.fence
  md.renderer.rules.fence = (tokens, i, ...rest) => {
    const [, name] = tokens[i].info.match(/^component (\w+)$/) ?? []
    if (!name) return render(tokens, i, ...rest)
    return `<MarkerContent name="${name}" json="${md.utils.escapeHtml(tokens[i].content.trim())}" />\n`
  }
}

function setIds(tokens, ids) {
  const headings = tokens.filter((token) => token.type === 'heading_open')
  headings.slice(0, ids.length).forEach((heading, i) => heading.attrSet('id', ids[i]))
}

function mapLinks(tokens, links) {
  for (const token of tokens.flatMap((block) => block.children ?? [])) {
    const attribute = { link_open: 'href', image: 'src' }[token.type]
    const mapped = attribute && links[token.attrGet(attribute)]
    if (mapped) token.attrSet(attribute, mapped)
  }
}
