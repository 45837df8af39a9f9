// The page of `./lab check --html`, opened from a file as a teacher would.
import assert from 'node:assert/strict'
import { rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { after, before, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { tabTo } from '../support/keyboard.js'
import { Lab, launchBrowser } from '../support/programs.js'

const MARKUP = '</script><img src=x onerror=alert(1)>'

const DECODER = `package ch08.utf8decoder;
public final class MyUtf8Decoder {
    public String decode(byte[] chunk) {
        System.out.println("${MARKUP}\\u001b[2J");
        return Pieces.text(chunk).replace("\\uFFFD", "${MARKUP}");
    }
    public String finish() { return ""; }
}`

const HELPER = `package ch08.utf8decoder;
final class Pieces {
    static String text(byte[] chunk) { return new String(chunk, java.nio.charset.StandardCharsets.UTF_8); }
}`

const LANGUAGES = {
  en: { jump: 'Go to the first difference', first: 'First difference' },
  zh: { jump: '跳到第一处不同', first: '第一处不同' },
}

const lab = new Lab()
let browser

before(async () => {
  const file = lab.run('start', 'utf8-decoder').trim()
  writeFileSync(file, DECODER)
  writeFileSync(join(dirname(file), 'Pieces.java'), HELPER)
  for (const language of Object.keys(LANGUAGES)) {
    assert.throws(() => lab.run('check', '--html', `${language}.html`, '--lang', language), { status: 1 })
  }
  browser = await launchBrowser()
})

after(async () => {
  await browser?.close()
  rmSync(lab.folder, { recursive: true })
})

async function activate(page, text) {
  await tabTo(page, page.locator('a, summary').getByText(text, { exact: true }).first(), 20)
  await page.keyboard.press('Enter')
}

for (const [language, words] of Object.entries(LANGUAGES)) {
  for (const width of [1280, 360]) {
    test(`a failed check can be read by keyboard, offline, in ${language} at ${width} px`, async (t) => {
      const page = await browser.newPage({ viewport: { width, height: 700 }, offline: true })
      t.after(() => page.close())
      const url = pathToFileURL(join(lab.folder, `${language}.html`)).href
      const problems = []
      page.on('pageerror', (error) => problems.push(error.message))
      page.on('console', (line) => problems.push(line.text()))
      page.on('request', (request) => request.url() === url || problems.push(request.url()))
      await page.goto(url)

      const helper = page.getByText('final class Pieces')
      assert.equal(await helper.isVisible(), false)
      await activate(page, 'Pieces.java')
      await helper.waitFor()

      await activate(page, words.jump)
      const row = page.locator('.first:focus')
      assert.match(await row.innerText(), new RegExp(words.first))
      const [mine, reference] = await row.locator('.cell').all()
      for (const cell of [mine, reference]) assert.match(await cell.innerText(), /decode\(\)[^]*E6 88/)
      assert.equal(await mine.locator('mark').innerText(), MARKUP)

      const [left, right] = [await mine.boundingBox(), await reference.boundingBox()]
      assert.ok(left.y >= 0 && left.y < 700, 'the difference is on the screen')
      assert.ok(width > 640 ? right.x >= left.x + left.width : right.y >= left.y + left.height)
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))

      assert.ok((await page.locator('.failure:has(.field)').first().innerText()).includes(`${MARKUP}\\u001B[2J`))
      assert.equal(await page.locator('img').count(), 0)
      assert.deepEqual(problems, [])
    })
  }
}
