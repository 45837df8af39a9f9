import assert from 'node:assert/strict'
import fs from 'node:fs'
import { after, before, test } from 'node:test'
import { builtPages, launch, PHONE } from './browser.js'

const lessons = builtPages().filter(({ group }) => group === 'lessons')
let site
before(async () => (site = await launch()))
after(() => site?.close())

async function openFigure(t, chapter, name) {
  const { page, visit } = await site.tab()
  t.after(() => page.close())
  await visit(`/${lessons.find((lesson) => lesson.name.startsWith(chapter)).route}.html`)
  const figure = page.locator(`[data-figure=${name}]`)
  const panel = (version) => figure.locator(`[data-version="${version}"]`).innerText()
  return { page, figure, panel, slider: figure.getByRole('slider').first() }
}

for (const [prefix, title] of [
  ['', /^[^\p{Script=Han}]+$/u],
  ['zh/', /\p{Script=Han}/u],
]) {
  test(`on a phone, the keyboard works every control of every figure in /${prefix}lessons`, async (t) => {
    const { page, faults, visit } = await site.tab({ viewport: PHONE })
    t.after(() => page.close())
    const seen = new Set()
    for (const { route } of lessons) {
      await visit(`/${prefix}${route}.html`)
      for (const figure of await page.locator('.lab-figure').all()) {
        const name = await figure.getAttribute('data-figure')
        seen.add(`${name}.vue`)
        assert.match(await figure.locator('.title').innerText(), title)
        await workControls(figure, name)
      }
    }
    assert.deepEqual([...seen].sort(), fs.readdirSync('.vitepress/theme/figures').sort())
    assert.deepEqual(faults, [])
  })
}

async function workControls(figure, name) {
  async function panels() {
    const { text, fits } = await figure.evaluate((element) => ({
      text: [...element.querySelectorAll('.panel')].map((panel) => panel.innerText).join('\n'),
      fits: element.scrollWidth <= element.clientWidth,
    }))
    assert.ok(fits, `${name} overflows`)
    assert.doesNotMatch(text, /undefined|\[object|NaN %/, name)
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
}

test('dragging the cut out of 我 mends the naive text', async (t) => {
  const { page, figure, panel, slider } = await openFigure(t, 'ch08', 'DecoderChaos')
  assert.match(await panel('naive'), /damaged\s+��是智能体/)
  await slider.scrollIntoViewIfNeeded()
  const [third, fourth] = await Promise.all([2, 3].map((i) => figure.locator('.chip').nth(i).boundingBox()))
  await page.mouse.move(third.x, third.y + 10)
  await page.mouse.down()
  await page.mouse.move(fourth.x, fourth.y + 10, { steps: 3 })
  await page.mouse.up()
  assert.equal(await slider.inputValue(), '3')
  assert.match(await panel('naive'), /intact\s+我是智能体/)
})

test('at the end of the replay race, only the reference has heard both lists in order', async (t) => {
  const { figure, panel } = await openFigure(t, 'ch08', 'ReplayRace')
  await figure.getByRole('button', { name: 'Forward' }).click({ clickCount: 3 })
  assert.match(await panel('naive'), /missed a list/)
  assert.match(await panel('DeferredReplay'), /old prices\s+heard 2 → 1/)
  assert.match(await panel('reference'), /in order\s+heard 1 → 2/)
})

test('at temperature 0 the naive chances are NaN, and the reference is sure', async (t) => {
  const { panel, slider } = await openFigure(t, 'ch00', 'NextToken')
  assert.doesNotMatch(await panel('naive'), /NaN/)
  await slider.press('Home')
  assert.match(await panel('naive'), /every chance is NaN/)
  assert.match(await panel('reference'), /100.0 %/)
})

test('in the outage the naive chain waits, and after it one near miss stays on the spare', async (t) => {
  const { figure, panel } = await openFigure(t, 'ch01', 'FailoverDrill')
  assert.match(await panel('naive'), /spare answers after 2\d\.\d s/)
  assert.match(await panel('reference'), /spare answers after 0.0 s/)
  await figure.locator('.columns').first().locator('span').last().click()
  assert.match(await panel('LastSuccessFirst'), /spare answers/)
  assert.match(await panel('reference'), /main answers/)
})

test('the window is compacted by the reference, and overflows with the naive budget', async (t) => {
  const { panel, slider } = await openFigure(t, 'ch07', 'OverflowCliff')
  const [sent, left] = (await panel('reference')).match(/\d,\d+/g).map((count) => Number(count.replace(',', '')))
  assert.ok(left < sent, `${sent} became ${left}`)
  await slider.press('End')
  assert.match(await panel('naive'), /refused/)
  assert.match(await panel('reference'), /answered/)
})
