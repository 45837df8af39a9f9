import { getScrollOffset } from 'vitepress'

// A heading to which the page has just scrolled stands this far below the offset, at most.
const HEADING_PADDING = 32

/** Makes each link to this page's other language lead to the section that is being read. Both have the same anchors. */
export function keepPlaceAcrossLanguages(router, base) {
  const pageOf = ({ pathname }) => pathname.slice(base.length).replace(/^zh\//, '')
  let corrected

  router.onBeforeRouteChange = (href) => {
    const target = new URL(href, location.href)
    const switches = target.pathname !== location.pathname && pageOf(target) === pageOf(location)
    if (!switches || href === corrected) return true
    corrected = target.pathname + anchorFor(target)
    router.go(corrected)
    corrected = undefined
    return false
  }
}

/** The theme's menu repeats the address's anchor, however far the reader has scrolled since. */
function anchorFor(target) {
  if (target.hash && target.hash !== location.hash) return target.hash
  const headings = [...document.querySelectorAll('.vp-doc :is(h2, h3, h4)[id]')]
  const anchorOf = (heading) => `#${encodeURIComponent(heading.id)}`
  const top = (heading) => heading.getBoundingClientRect().top
  // The last sections of a page cannot scroll to the top, so the one that the address names counts while it is in view.
  const named = headings.find((each) => anchorOf(each) === location.hash && top(each) >= 0 && top(each) < innerHeight)
  const current = named ?? headings.findLast((each) => top(each) <= getScrollOffset() + HEADING_PADDING)
  if (current) return anchorOf(current)
  // The link in a page's text stands under the title, so the reader had to leave the section to reach it.
  return target.hash ? '' : location.hash
}
