// The search box and the page of symptoms, in a browser. search-index.test.js tries every name and symptom.
import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { launch, linkedRoutes, routeOf, testAtBothWidths } from './browser.js'
import { listedLabs, sectionOf } from './built-index.js'

let site
before(async () => (site = await launch()))
after(() => site?.close())

const labs = listedLabs()
const labNamed = (name) => labs.find(({ id }) => id.endsWith(`/${name}`))

const PASTED =
  'java.io.IOException: the call to the server ended with status 400 and this body: {"error":{"message":"Invalid content type. image_url is only supported by certain models."}}'
const QUERIES = [
  ['garbled', 'utf8-decoder'],
  ['429', 'error-triage'],
  ['为什么输出乱码', 'utf8-decoder'],
  ['stuck in a loop', 'step-limit'],
  ['ch08/thought-filter', 'thought-filter'],
  ['MyUtf8Decoder.java', 'utf8-decoder'],
  ['no-orphans', 'safe-cut'],
  [PASTED, 'request-shaping'],
]

/** Opens the box by its key, and enters the query. */
async function type(page, query) {
  await page.keyboard.press('/')
  await page.locator('.search-input:focus').waitFor()
  await page.keyboard.insertText(query)
  await page.locator('a.result').first().waitFor()
}

/** Waits until the lab's heading is on the screen. */
async function assertShows(page, lab, home) {
  await page.waitForFunction((name) => {
    const top = document.getElementById(name)?.getBoundingClientRect().top
    return top >= 0 && top < innerHeight / 2
  }, lab.id.split('/')[1])
  assert.equal(routeOf(page.url()), sectionOf(lab, home))
}

for (const [home, texts] of [
  ['/', (lab) => lab],
  ['/zh/', (lab) => lab.chinese],
]) {
  testAtBothWidths(`from ${home}, the keyboard alone finds a lab, and the excerpt is its text`, async (t, viewport) => {
    const { page, faults } = await site.open(t, home, { viewport })
    for (const [query, name] of QUERIES) {
      await type(page, query)
      const excerpt = page.locator('a.result .excerpt').first()
      const shown = await excerpt.textContent()
      assert.ok((await excerpt.locator('mark').count()) > 0, query)
      assert.ok(await page.locator('#search-results').evaluate((list) => list.scrollWidth <= list.clientWidth), query)
      await page.keyboard.press('Enter')
      await assertShows(page, labNamed(name), home)
      const text = (await page.locator('main').textContent()).replace(/\s+/g, ' ')
      assert.ok(text.includes(shown.replace(/^…|…$/g, '')), shown)
    }
    assert.deepEqual(faults, [])
  })

  testAtBothWidths(
    `under ${home}, a search that finds nothing leads to the symptoms, and on to a lab`,
    async (t, viewport) => {
      const { page, faults } = await site.open(t, home, { viewport })
      await page.locator('.VPNavBarSearch button').press('Enter')
      await page.locator('.search-input').fill('sourdough')
      await page
        .getByRole('status')
        .getByText(home === '/' ? 'Nothing was found' : '没有找到')
        .waitFor()
      for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
      await page.waitForURL(/symptoms\.html$/)
      await page.locator('main li a').first().waitFor()

      const symptoms = await page
        .locator('main li')
        .evaluateAll((items) => items.map((item) => item.firstChild.textContent.trim()))
      const routes = await linkedRoutes(page.locator('main li a'))
      assert.deepEqual(
        symptoms.map((symptom, i) => [symptom, routes[i]]),
        labs.flatMap((lab) => texts(lab).symptoms.map((symptom) => [symptom, sectionOf(lab, home)])),
      )
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width)

      await page.locator('main li', { hasText: '429' }).getByRole('link').press('Enter')
      const lab = labNamed('error-triage')
      await assertShows(page, lab, home)
      const facts = page.locator('#error-triage + details')
      await facts.locator('summary').press('Enter')
      const shown = await facts.innerText()
      for (const fact of [...texts(lab).symptoms, lab.classes.learner, ...Object.entries(texts(lab).rules).flat()]) {
        assert.ok(shown.includes(fact), fact)
      }
      assert.deepEqual(faults, [])
    },
  )
}

testAtBothWidths('the arrow keys choose a result, and Escape gives the focus back', async (t, viewport) => {
  const { page } = await site.open(t, '/getting-started.html', { viewport })
  const button = page.locator('.VPNavBarSearch button')
  await button.press('Enter')
  await page.locator('.search-input:focus').waitFor()
  await page.keyboard.press('Escape')
  await page.locator('dialog').waitFor({ state: 'detached' })
  assert.ok(await button.evaluate((element) => element === document.activeElement))

  await type(page, 'session')
  const routes = await linkedRoutes(page.locator('a.result'))
  await page.keyboard.press('ArrowUp')
  const chosen = page.getByRole('option', { selected: true })
  assert.deepEqual(await linkedRoutes(chosen), routes.slice(-1))
  const { y, height } = await chosen.boundingBox()
  assert.ok(y + height <= viewport.height, 'the chosen result is on the screen')
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
  await page.waitForURL((url) => routeOf(url) === routes[1])
})

test('Enter does not open a result while an input method composes Chinese', async (t) => {
  const { page } = await site.open(t, '/zh/')
  await type(page, '乱码')
  await page.locator('.search-input').dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  assert.ok(await page.locator('dialog').evaluate((dialog) => dialog.open))
})

test('tags in a query and in a page stay text', async (t) => {
  const { page, faults } = await site.open(t, '/')
  await type(page, 'a piece of a <think> tag <img src=x>')
  assert.match(await page.locator('a.result .excerpt').first().innerText(), /"<think>" or "<\/thought>"/)
  assert.equal(await page.locator('dialog :is(img, think)').count(), 0)
  assert.deepEqual(faults, [])
})

test('the box says so if the index cannot be loaded', async (t) => {
  const { page } = await site.open(t, '/')
  await page.route(/localSearchIndex/, (route) => route.abort())
  await page.keyboard.press('/')
  await page.getByRole('status').getByText('could not be loaded').waitFor()
})
