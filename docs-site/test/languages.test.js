import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { sharedAnchors } from '../scripts/anchors.js'
import { builtPages, launch, linkedRoutes, PHONE, routeOf, testAtBothWidths, WIDE } from './browser.js'
import { folderWith, generated } from './course.js'

const LESSON = 'lessons/ch08-streaming.html'
const TABLET = { width: 800, height: 900 }
const HAN = /\p{Script=Han}/u

let site
before(async () => (site = await launch()))
after(() => site?.close())

/** By keyboard, through whichever of its three language menus the theme shows at this width. */
async function switchLanguage(page) {
  const before = await page.locator('html').getAttribute('lang')
  if (page.viewportSize().width < 768) await page.locator('.VPNavBarHamburger').press('Enter')
  const menu = page.locator('.VPNavBarTranslations:visible, .VPNavBarExtra:visible, .VPNavScreenTranslations')
  await menu.locator('button').first().press('Enter')
  await menu.getByRole('link').press('Enter')
  await page.locator(`html:not([lang=${before}])`).waitFor()
}

/** Waits until the section's heading stands just below the bars. */
async function arrivalAt(page, id) {
  await page.waitForFunction((id) => {
    const top = document.getElementById(id)?.getBoundingClientRect().top
    return top > 60 && top < 170
  }, id)
  return page.locator(`[id="${id}"]`).innerText()
}

function scrollInto(page, id) {
  return page.locator(`[id="${id}"]`).evaluate((heading) => scrollBy(0, heading.getBoundingClientRect().top + 100))
}

for (const viewport of [WIDE, TABLET, PHONE]) {
  test(`at ${viewport.width} px, the language menu keeps the section that the reader scrolled to`, async (t) => {
    const { page, faults } = await site.open(t, `/${LESSON}`, { viewport })
    await scrollInto(page, 'why-stream')
    await switchLanguage(page)
    assert.equal(routeOf(page.url()), `/zh/${LESSON}#why-stream`)
    assert.match(await arrivalAt(page, 'why-stream'), HAN)

    // The address now names a section that the reader leaves.
    await scrollInto(page, 'event-replay')
    await switchLanguage(page)
    assert.equal(routeOf(page.url()), `/${LESSON}#event-replay`)
    await arrivalAt(page, 'event-replay')

    await page.evaluate(() => scrollTo(0, 0))
    await switchLanguage(page)
    assert.equal(routeOf(page.url()), `/zh/${LESSON}`)
    assert.deepEqual(faults, [])
  })
}

testAtBothWidths('the language menu keeps a last section, and a section of the first page', async (t, viewport) => {
  const { page, visit } = await site.open(t, '/getting-started.html#where-next', { viewport })
  await page.waitForFunction(() => scrollY > 0)
  await switchLanguage(page)
  assert.equal(routeOf(page.url()), '/zh/getting-started.html#where-next')
  await visit('/zh/')
  await scrollInto(page, 'from-red-to-green')
  await switchLanguage(page)
  assert.equal(routeOf(page.url()), '/#from-red-to-green')
})

testAtBothWidths("a lesson's link to its other language keeps the section, both ways", async (t, viewport) => {
  const { page } = await site.open(t, `/${LESSON}#why-stream`, { viewport })
  await arrivalAt(page, 'why-stream')
  for (const [name, prefix] of [
    ['简体中文', '/zh/'],
    ['English', '/'],
  ]) {
    await page.locator('main').getByRole('link', { name }).press('Enter')
    await page.locator('main').getByRole('link', { name }).waitFor({ state: 'detached' })
    assert.equal(routeOf(page.url()), `${prefix}${LESSON}#why-stream`)
    assert.equal(HAN.test(await arrivalAt(page, 'why-stream')), prefix === '/zh/')
  }
})

testAtBothWidths('a link to a Chinese anchor lands on its section', async (t, viewport) => {
  const { page } = await site.open(t, '/zh/getting-started.html', { viewport })
  await page.locator('main').getByRole('link', { name: '首页' }).press('Enter')
  await page.locator('.jar-download').waitFor()
  assert.equal(routeOf(page.url()), '/zh/#your-first-lab-in-three-commands')
  assert.match(await page.locator('#your-first-lab-in-three-commands').innerText(), /^三条命令/)
})

const TRANSLATED = {
  'docs-site/manual/b.md': '# B\n\n## Set up\n\n## Set up\n',
  'docs-site/manual/b.zh-CN.md': '# 乙\n\n## 安装\n\n## 再装一次\n\n[上面](#安装) [English](b.md)\n',
}

test('from a Chinese page, an anchor of either language leads to the Chinese section', (t) => {
  const read = generated(t, {
    ...TRANSLATED,
    'docs-site/manual/a.md': '# A\n\n[b](b.md#set-up)\n',
    'docs-site/manual/a.zh-CN.md': '# 甲\n\n[b](b.md#set-up) [b](b.zh-CN.md#再装一次)\n',
  })
  const { links } = JSON.parse(read('site.json'))
  assert.deepEqual(Object.values(links['manual/a.md']), ['/manual/b.md#set-up'])
  assert.deepEqual(Object.values(links['zh/manual/a.md']), ['/zh/manual/b.md#set-up', '/zh/manual/b.md#set-up-1'])
  assert.deepEqual(Object.values(links['zh/manual/b.md']), ['#set-up', '/manual/b.md'])
})

test('the build refuses an anchor that would work on the site, but not on a git host', (t) => {
  const changes = { ...TRANSLATED, 'docs-site/manual/a.md': '[b](b.zh-CN.md#set-up)' }
  assert.throws(() => generated(t, changes), /a.md:1: dead anchor #set-up on a git host; .* calls it #安装/)
})

test('the build refuses a translation whose headings cannot be paired', (t) => {
  const pages = { 'site.json': '{"pages":[{"route":"a"}]}', 'a.md': '---\ntitle: A\n---\n## One\n### Two\n' }
  const anchors = (chinese) => sharedAnchors(folderWith(t, { ...pages, 'zh/a.md': chinese }))
  assert.deepEqual(anchors('## 一\n### 二\n'), { 'zh/a.md': ['one', 'two'] })
  assert.throws(() => anchors('## 一\n'), /translation of a: heading 2 is missing here, and "### Two" in English/)
  assert.throws(() => anchors('## 一\n## 二\n'), /heading 2 is "## 二" here/)
})

testAtBothWidths('the Chinese sidebar is Chinese, and marks the pages that are not', async (t, viewport) => {
  const { page } = await site.open(t, '/zh/getting-started.html', { viewport })
  if (viewport === PHONE) await page.getByRole('button', { name: '目录' }).press('Enter')
  const links = page.locator('.VPSidebar a')
  const [titles, routes] = [await links.allTextContents(), await linkedRoutes(links)]
  const english = builtPages().filter(({ title }) => !HAN.test(title.zh))
  assert.ok(titles.includes('架构（英文）'), titles.join())
  titles.forEach((title, i) => {
    const isEnglish = english.some(({ route }) => routes[i] === `/zh/${route}.html`)
    assert.match(title, HAN)
    assert.equal(title.endsWith('（英文）'), isEnglish, title)
  })
})

testAtBothWidths("a proof table's Chinese headings each stand on one line", async (t, viewport) => {
  const { page } = await site.open(t, `/zh/${LESSON}`, { viewport })
  const table = page.getByRole('table', { name: 'ch08/utf8-decoder' })
  for (const name of ['规则', '朴素版本', '参考实现']) {
    const { width, height } = await table.getByRole('columnheader', { name }).evaluate((cell) => {
      const text = document.createRange()
      text.selectNodeContents(cell)
      return text.getBoundingClientRect().toJSON()
    })
    assert.ok(width > 1.2 * height, `${name} is ${width} by ${height} px`)
  }
})
