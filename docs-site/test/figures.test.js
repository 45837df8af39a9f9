import assert from 'node:assert/strict'
import fs from 'node:fs'
import { after, before, test } from 'node:test'
import { builtPages, launch, PHONE, testAtBothWidths } from './browser.js'
import { CASES } from './figure-cases.js'
import { drive, numbers } from './figure-driver.js'

const lessons = builtPages().filter(({ group }) => group === 'lessons')
const FIGURES = fs.readdirSync('.vitepress/theme/figures').map((file) => file.replace('.vue', ''))
const routeOf = (chapter) => `/${lessons.find(({ name }) => name.startsWith(chapter)).route}.html`
const figuresOn = (page) => page.locator('.lab-figure').evaluateAll((all) => all.map(({ dataset }) => dataset.figure))

let site
before(async () => (site = await launch()))
after(() => site?.close())

testAtBothWidths('each figure keeps the promise of its sentence, with the printed numbers', async (t, viewport) => {
  const { page, faults, visit } = await site.open(t, '/index.html', { viewport })
  const seen = new Set()
  for (const { route } of lessons) {
    await visit(`/${route}.html`)
    for (const name of await figuresOn(page)) {
      seen.add(name)
      assert.ok(CASES[name], `test/figure-cases.js needs a case for ${name}`)
      await t.test(name, async () => CASES[name](await drive(page, name)))
    }
  }
  assert.deepEqual([...seen].sort(), FIGURES.sort())
  assert.deepEqual(faults, [])
})

test('on a phone, each figure fits, has one sentence, and shows the same numbers in both languages', async (t) => {
  const tabs = await Promise.all([1, 2].map(() => site.open(t, '/index.html', { viewport: PHONE })))
  for (const { route } of lessons) {
    await Promise.all(['/', '/zh/'].map((prefix, i) => tabs[i].visit(`${prefix}${route}.html`)))
    for (const name of await figuresOn(tabs[0].page)) {
      const [english, chinese] = tabs.map(({ page }) => page.locator(`[data-figure=${name}]`))
      assert.match(await english.locator('.try-this').innerText(), /^[A-Z](?!.*[.?!] [A-Z]).*\.$/)
      assert.match(await chinese.locator('.try-this').innerText(), /^\p{Script=Han}[^。？！]*。$/u)
      assert.match(await chinese.locator('.title').innerText(), /\p{Script=Han}/u)
      const [shown, translated] = await Promise.all([english, chinese].map((figure) => workControls(figure, name)))
      assert.deepEqual(translated, shown, name)
    }
  }
  assert.deepEqual(
    tabs.flatMap(({ faults }) => faults),
    [],
  )
})

/** The numbers that the figure shows after each key. */
async function workControls(figure, name) {
  const shown = []
  async function panels() {
    const { text, all, fits } = await figure.evaluate((element) => ({
      text: [...element.querySelectorAll('.panel')].map((panel) => panel.innerText).join('\n'),
      all: element.innerText,
      fits: element.scrollWidth <= element.clientWidth,
    }))
    assert.ok(fits, `${name} overflows`)
    assert.doesNotMatch(all, /undefined|\[object|NaN %/, name)
    shown.push(numbers(all).sort())
    return text
  }

  const controls = await figure.locator('input[type=range], [role=radiogroup]').all()
  assert.ok(controls.length > 0, `${name} has no control`)
  for (const control of controls) {
    const isSlider = (await control.getAttribute('type')) === 'range'
    const views = new Set([await panels()])
    for (const key of isSlider ? ['Home', 'ArrowRight', 'End'] : ['ArrowRight', 'ArrowRight']) {
      await (isSlider ? control : control.locator(':checked')).press(key)
      views.add(await panels())
    }
    assert.ok(views.size > 1, `a control of ${name} changes nothing`)
  }
  return shown
}

test('dragging the cut out of 我 mends the naive text', async (t) => {
  const { page } = await site.open(t, routeOf('ch08'))
  const { panels, position } = await drive(page, 'DecoderChaos')
  const bytes = page.locator('[data-figure=DecoderChaos] .chip')
  assert.equal((await panels()).naive, 'damaged ��是智能体')
  await bytes.first().scrollIntoViewIfNeeded()
  const [third, fourth] = await Promise.all([2, 3].map((i) => bytes.nth(i).boundingBox()))
  await page.mouse.move(third.x, third.y + 10)
  await page.mouse.down()
  await page.mouse.move(fourth.x, fourth.y + 10, { steps: 3 })
  await page.mouse.up()
  assert.equal(await position(), 3)
  assert.equal((await panels()).naive, 'intact 我是智能体')
})

test('a click on a chart moves its slider, and so do the buttons beside the slider', async (t) => {
  const { page } = await site.open(t, routeOf('ch01'))
  const { position } = await drive(page, 'FailoverDrill')
  const figure = page.locator('[data-figure=FailoverDrill]')
  await figure.locator('.columns').first().locator('span').nth(30).click()
  assert.equal(await position(), 30)
  await figure.getByRole('button', { name: 'Forward' }).click({ clickCount: 3 })
  await figure.getByRole('button', { name: 'Back' }).click()
  assert.equal(await position(), 32)
})
