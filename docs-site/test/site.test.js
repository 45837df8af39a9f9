import assert from 'node:assert/strict'
import fs from 'node:fs'
import { after, before, test } from 'node:test'
import { builtPages, launch, linkedRoutes, PHONE } from './browser.js'

let site
before(async () => (site = await launch()))
after(() => site?.close())

test('every page fits a phone, with no error, no stray Markdown and nothing from outside', async (t) => {
  const { page, faults, visit } = await site.open(t, '/', { viewport: PHONE })
  const pages = builtPages()
  const translated = pages.filter(({ title, route }) => title.zh !== title.en || route === 'index')
  for (const route of [...pages.map((each) => each.route), ...translated.map((each) => `zh/${each.route}`)]) {
    await visit(`/${route}.html`)
    const { width, prose } = await page.evaluate(() => {
      const copy = document.querySelector('#VPContent').cloneNode(true)
      copy.querySelectorAll('pre, code, figure').forEach((element) => element.remove())
      return { width: document.documentElement.scrollWidth, prose: copy.textContent }
    })
    assert.equal(width, PHONE.width, `${route} is wider than the phone`)
    assert.equal(prose.match(/.{0,20}(\*\*|<!--|<br).{0,20}/)?.[0], undefined, route)
  }
  assert.deepEqual(faults, [])
})

test('the sidebar lists every page of the manual, and every lesson', async (t) => {
  const { page } = await site.open(t, '/getting-started.html')
  const listed = await linkedRoutes(page.locator('.VPSidebar a'))
  const manual = fs.readdirSync('manual').filter((file) => /^[\w-]+\.md$/.test(file))
  const lessons = fs.readdirSync('../chapters').filter((name) => fs.existsSync(`../chapters/${name}/README.md`))
  const wanted = [
    ...manual.map((file) => `/manual/${file.slice(0, -3)}.html`),
    ...lessons.map((name) => `/lessons/${name}.html`),
  ]
  assert.deepEqual(
    wanted.filter((route) => !listed.includes(route)),
    [],
  )
})

test('the home page leads to every lesson, in both languages', async (t) => {
  const lessons = builtPages().filter(({ group }) => group === 'lessons')
  for (const home of ['/', '/zh/']) {
    const { page } = await site.open(t, home)
    const linked = await linkedRoutes(page.locator('.vp-doc td a'))
    assert.deepEqual(
      linked,
      lessons.map(({ route }) => `${home}${route}.html`),
    )
  }
})

test("the architecture's diagram names every package of the reference", () => {
  const diagram = fs.readFileSync('pages/architecture.svg', 'utf8')
  const packages = fs.readdirSync('../freya-reference/src/main/java/freyalab').filter((name) => !name.includes('.'))
  assert.deepEqual(
    packages.filter((name) => !diagram.includes(`>${name}<`)),
    [],
  )
})

test('a lesson shows real output, and the proof', async (t) => {
  const { page } = await site.open(t, '/lessons/ch08-streaming.html')
  assert.match(await page.locator('.run-output', { hasText: 'run SplitThought' }).innerText(), /"<thought>check/)
  const row = page.getByRole('table', { name: 'ch08/utf8-decoder' }).getByRole('row', { name: 'split-character' })
  const cells = await row.getByRole('cell').allInnerTexts()
  assert.deepEqual([cells[0], cells.at(-1)], ['✗', '✓'])
})

test('a lesson links to its translation, and back', async (t) => {
  const { page } = await site.open(t, '/lessons/ch08-streaming.html')
  await page.locator('main').getByRole('link', { name: '简体中文' }).click()
  await page.getByRole('heading', { name: '第 8 章' }).waitFor()
  assert.match(await page.locator('[data-figure=DecoderChaos]').innerText(), /朴素版本/)
  await page.locator('main').getByRole('link', { name: 'English' }).click()
  await page.getByRole('heading', { name: 'Chapter 8' }).waitFor()
})

test('dark mode follows the system, and the keyboard can switch it and skip the menus', async (t) => {
  const { page } = await site.open(t, '/getting-started.html', { colorScheme: 'dark' })
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  assert.equal(await background(), 'rgb(27, 27, 31)')
  await page.keyboard.press('Tab')
  assert.equal(await page.locator(':focus').innerText(), 'Skip to content')
  await page.getByRole('switch').first().press('Enter')
  assert.equal(await background(), 'rgb(255, 255, 255)')
})

test("a phone's menu opens the lessons", async (t) => {
  const { page } = await site.open(t, '/getting-started.html', { viewport: PHONE })
  await page.getByRole('button', { name: 'Menu' }).click()
  await page.locator('.VPSidebar').getByRole('link', { name: 'Chapter 7' }).click()
  await page.locator('[data-figure=OverflowCliff]').waitFor()
  assert.match(page.url(), /lessons\/ch07-compaction.html$/)
})
