// The pages that leave the machine: a session's, from the inspector and from the command, and the exam's.
import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { tabTo } from '../support/keyboard.js'
import { idle, inPage, lab, say, serve, shows, switchOn } from '../support/suite.js'

const KEY = 'quartz-Pelican-0451'
const MARKUP =
  '</div></details><img src="http://127.0.0.1:9/x" onerror="document.title=1"><script>document.title=2</script>'

serve(() => {
  mkdirSync(join(lab.home, 'workspace'), { recursive: true })
  writeFileSync(join(lab.home, 'workspace/notes.txt'), `${MARKUP} ${KEY} ${'long'.repeat(60)}`)
  return [[], { FREYA_API_KEY: KEY }]
})

/** Opens a file with no network, at the page's width. Any request or error fails the test. */
async function offline(page, file, body, options = {}) {
  const viewport = page.viewportSize()
  const opened = await page
    .context()
    .browser()
    .newPage({ viewport, offline: true, ...options })
  const problems = []
  opened.on('pageerror', (error) => problems.push(error.message))
  opened.on('console', (line) => problems.push(line.text()))
  opened.on('request', (request) => request.isNavigationRequest() || problems.push(request.url()))
  try {
    await opened.goto(pathToFileURL(file).href)
    await body(opened)
    assert.equal(await opened.evaluate(() => document.documentElement.scrollWidth), viewport.width)
    assert.deepEqual(problems, [])
  } finally {
    await opened.close()
  }
}

async function turn(page, text, answer) {
  await say(page, text)
  await shows(page, '.answer', answer)
  await idle(page)
}

for (const [width, viewport] of [
  ['a desktop', { width: 1360, height: 800 }],
  ['a phone', { width: 360, height: 740 }],
]) {
  inPage(
    `on ${width}, the keyboard exports a session, and reads its requests from the file`,
    async (page) => {
      const button = page.getByRole('button', { name: 'Export' })
      await tabTo(page, button)
      await page.keyboard.press('Enter')
      await shows(page, '#alert', 'nothing to export yet')

      if (viewport.width < 500) await page.getByRole('button', { name: 'Switches', exact: true }).click()
      await switchOn(page, '429')
      if (viewport.width < 500) await page.getByRole('button', { name: 'Chat' }).click()
      await turn(page, 'Read notes.txt', 'longlong')
      await turn(page, 'Hello', 'fixed rules')
      const [download] = await Promise.all([page.waitForEvent('download'), button.press('Enter')])
      const session = new URL(page.url()).searchParams.get('session')
      assert.equal(download.suggestedFilename(), `${session}.html`)
      const file = join(lab.folder, download.suggestedFilename())
      await download.saveAs(file)
      assert.doesNotMatch(readFileSync(file, 'utf8'), /Pelican/)
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width)

      await offline(page, file, async (opened) => {
        assert.equal(await opened.title(), `Session ${session}`)
        assert.equal(await opened.locator('img, main script').count(), 0)
        const text = await opened.locator('main').innerText()
        for (const part of [`${MARKUP} [key removed]`, 'HTTP 429', 'Retry', 'scripted replies', 'tokens in']) {
          assert.ok(text.includes(part), part)
        }
        const request = opened.locator('.request details').last()
        await tabTo(opened, request.locator('summary'))
        await opened.keyboard.press('Enter')
        await request.locator('a').first().waitFor({ state: 'detached' })
        const { messages, tools } = JSON.parse(await request.locator('.text').textContent())
        assert.deepEqual(
          messages.map(({ role }) => role),
          ['system', 'user', 'assistant', 'tool', 'assistant', 'user'],
        )
        assert.ok(tools.length > 0)
      })
    },
    { viewport },
  )

  inPage(
    `on ${width}, the keyboard goes to the first difference of a failed exam`,
    async (page) => {
      const file = join(lab.folder, 'exam.html')
      lab.run('start', 'thought-filter')
      assert.throws(() => lab.run('chaos', '--mine', '--runs', '5', '--html', file), { status: 1 })
      await offline(page, file, async (opened) => {
        await tabTo(opened, opened.getByRole('link', { name: 'Go to the first difference' }).first())
        await opened.keyboard.press('Enter')
        const cells = opened.locator('.first:focus .cell')
        assert.match(await cells.first().locator('mark').innerText(), /^<thought>SECRET/)
        assert.doesNotMatch(await cells.last().innerText(), /SECRET/)
        const [mine, reference] = await Promise.all([cells.first().boundingBox(), cells.last().boundingBox()])
        assert.ok(viewport.width < 500 ? mine.y < reference.y : mine.y === reference.y && mine.x < reference.x)
        assert.ok(mine.y >= 0 && mine.y < viewport.height)
        await shows(opened, 'summary', 'MyThoughtFilter.java')
      })
    },
    { viewport },
  )
}

inPage('the command writes the page in Chinese, and it can be read with no script', async (page) => {
  const file = join(lab.folder, '会话.html')
  lab.runWith({ FREYA_API_KEY: KEY }, 'ask', '--session', '潮', 'Read notes.txt')
  lab.run('sessions', 'export', '潮', '--html', file, '--lang', 'zh')
  // Only the turn had the key in its environment, and its scripted model did not use it.
  assert.doesNotMatch(readFileSync(file, 'utf8'), /Pelican/)
  await offline(
    page,
    file,
    async (opened) => {
      assert.equal(await opened.locator('html[lang=zh] h1').innerText(), '会话 潮')
      const request = opened.locator('.request details').last()
      await request.locator('summary').click()
      await request.getByRole('link').first().click()
      assert.match(await opened.locator(':target').innerText(), /^\{"model":"scripted"/)
    },
    { javaScriptEnabled: false },
  )
})
