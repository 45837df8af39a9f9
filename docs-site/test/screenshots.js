// Writes every type of page and every figure to screenshots/, to be looked at: light and dark, wide and narrow.
import { builtPages, launch, PHONE, WIDE } from './browser.js'

const PAGES = [
  'index',
  'getting-started',
  'architecture',
  'tutorial-map',
  'departures',
  'manual/agent',
  'manual/glossary',
  'source/freya-reference/src/main/java/freyalab/Parts.java',
  'no-such-page',
]
const VIEWS = [
  { name: 'wide-light', viewport: WIDE, colorScheme: 'light', prefix: '' },
  { name: 'wide-dark', viewport: WIDE, colorScheme: 'dark', prefix: 'zh/' },
  { name: 'narrow-light', viewport: PHONE, colorScheme: 'light', prefix: 'zh/' },
  { name: 'narrow-dark', viewport: PHONE, colorScheme: 'dark', prefix: '' },
]
const WITHOUT_BARS = '.VPNav, .VPLocalNav { visibility: hidden }'

const site = await launch()
for (const { name, prefix, ...options } of VIEWS) {
  const { page, visit } = await site.tab(options)
  const file = (what) => `screenshots/${name}/${what.replaceAll('/', '-')}.png`
  for (const route of PAGES) {
    await visit(`/${prefix}${route}.html`)
    await page.screenshot({
      path: file(route),
      fullPage: true,
      clip: { x: 0, y: 0, width: options.viewport.width, height: 1800 },
    })
  }
  for (const { route } of builtPages().filter(({ group }) => group === 'lessons')) {
    await visit(`/${prefix}${route}.html`)
    await page.screenshot({ path: file(route) })
    for (const figure of await page.locator('.lab-figure').all()) {
      await figure.screenshot({ path: file(`figure-${await figure.getAttribute('data-figure')}`), style: WITHOUT_BARS })
    }
  }
  await page.locator('.source-caption').first().scrollIntoViewIfNeeded()
  await page.screenshot({ path: file('snippet') })
  await page.locator('.proof').screenshot({ path: file('proof'), style: WITHOUT_BARS })
  await page.keyboard.press('/')
  await page.locator('.search-input').fill(prefix ? '上下文窗口' : 'context window')
  await page.locator('a.result .excerpt').first().waitFor()
  await page.screenshot({ path: file('search') })
  await page.close()
}
await site.close()
