import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { launch, PHONE, routeOf, tabTo, testAtBothWidths } from './browser.js'

const ENTRIES = [
  { route: 'manual/workshops', en: 'Workshops', zh: '工作坊' },
  { route: 'manual/syllabus', en: 'Syllabus', zh: '教学大纲' },
  { route: 'symptoms', en: 'Symptoms', zh: '按症状查找' },
  { route: 'manual/glossary', en: 'Glossary', zh: '术语表', folded: true },
]

let site
before(async () => (site = await launch()))
after(() => site?.close())

for (const [language, home] of Object.entries({ en: '/', zh: '/zh/' })) {
  testAtBothWidths(`the keyboard reaches the plans and the symptoms in the menu of ${home}`, async (t, viewport) => {
    const { page, faults, visit } = await site.open(t, home, { viewport })
    const menu = page.locator(viewport === PHONE ? '.VPNavScreenMenu' : '.VPNavBarMenu')
    async function press(control) {
      await tabTo(page, control)
      await page.keyboard.press('Enter')
    }
    for (const entry of ENTRIES) {
      await visit(home)
      if (viewport === PHONE) await press(page.locator('.VPNavBarHamburger'))
      if (entry.folded) await press(menu.getByRole('button'))
      await press(menu.getByRole('link', { name: entry[language] }))
      const title = await page.locator('.VPDoc h1').innerText()
      assert.equal(routeOf(page.url()), `${home}${entry.route}.html`)
      assert.equal(/\p{Script=Han}/u.test(title), language === 'zh', title)
    }
    assert.deepEqual(faults, [])
  })

  test(`the top bar of ${home} fits from 768 to 1280 px, with and without a sidebar`, async (t) => {
    const { page, visit } = await site.open(t, home)
    for (const route of [home, `${home}getting-started.html`]) {
      await visit(route)
      for (const width of [768, 959, 960, 1024, 1279, 1280]) {
        await page.setViewportSize({ width, height: 800 })
        const parts = page.locator('.VPNavBarTitle a, .VPNavBarSearch button, .VPNavBarMenu > :is(a, div)')
        const controls = page.locator('.VPNavBar .content-body > :is(.translations, .appearance, .extra):visible')
        const edges = await parts
          .or(controls)
          .evaluateAll((all) =>
            all.map((each) => each.getBoundingClientRect()).flatMap(({ left, right }) => [left, right].map(Math.round)),
          )
        const across = [0, ...edges, width]
        assert.ok(edges.length >= 2 * 9, `${edges}`)
        assert.deepEqual(
          across,
          across.toSorted((a, b) => a - b),
          `${route} at ${width} px`,
        )
      }
    }
  })
}
