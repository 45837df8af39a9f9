// What depends on the path under which the site is served. CI runs this file for a sub-path and for the root.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { after, before, test } from 'node:test'
import { parseBase } from '../scripts/base.js'
import { checkBuiltSite } from '../scripts/built-site.js'
import { serve } from '../scripts/serve.js'
import { BASE, launch, linkedRoutes, routeOf, tabTo, testAtBothWidths } from './browser.js'
import { folderWith } from './course.js'

let site
before(async () => (site = await launch()))
after(() => site?.close())

test('a base may be typed with or without its slashes', () => {
  const typed = ['/', 'course', '/course', 'course/', '/a/b/', '/~li/cs-4.0']
  assert.deepEqual(typed.map(parseBase), ['/', '/course/', '/course/', '/course/', '/a/b/', '/~li/cs-4.0/'])
})

test('what is no plain path is refused as a base', () => {
  for (const typed of ['', '//', './', '../a', '/a//b', 'a b', 'a?b', 'a#b', 'a"b', 'C:\\a', '课程', 'https://a/b/']) {
    assert.throws(() => parseBase(typed), /--base takes a path such as \/course\//, typed)
  }
})

test('a wrong argument gets one line, and the last build stays', () => {
  for (const [args, cause] of [
    [['--', '--base', 'a b'], 'not "a b"'],
    [['--', '--base'], 'argument missing'],
    [['--', '--base', '--reuse-runs'], '--base'],
    [['--', '--bass', 'course'], "Unknown option '--bass'"],
    [['--', 'course'], "Unexpected argument 'course'"],
    [['--base=/course/'], 'put "--" before it'],
  ]) {
    const { status, stderr } = spawnSync('npm', ['run', '--silent', 'build', ...args], { encoding: 'utf8' })
    assert.match(stderr, /^build: .* Usage: .*\n$/)
    assert.ok(stderr.includes(cause), stderr)
    assert.equal(status, 2)
    assert.ok(fs.existsSync('dist/index.html'))
  }
})

test('the link check accepts a link under the base, and refuses one that misses it', (t) => {
  const check = (html) => checkBuiltSite(folderWith(t, { 'index.html': html, 'a.html': '' }), '/home/me', '/course/')
  check('<a href="/course/a.html"></a> <a href="./a.html"></a> <a href="/course/"></a>')
  for (const html of ['<a href="/a.html">', '<a href="../a.html">', '<img src="/logo.svg">']) {
    assert.throws(() => check(html), /link outside the base \/course\//)
  }
})

test('the link check knows that the jar is there, and does not read it', (t) => {
  const files = { 'index.html': '<a href="/lab.jar" download>', 'lab.jar': '/home/me/docs-site <a href="/gone">' }
  checkBuiltSite(folderWith(t, files), '/home/me')
  assert.throws(() => checkBuiltSite(folderWith(t, { ...files, 'lab.jar': null }), '/home/me'), /dead link \/lab.jar/)
})

test('the preview serves the built base, on loopback only', async (t) => {
  const { server, url } = await serve(0)
  t.after(() => server.close().closeAllConnections())
  assert.equal(server.address().address, '127.0.0.1')
  assert.equal(new URL(url).pathname, BASE)
  assert.equal((await fetch(new URL('/', url))).url, url)
  assert.match(await (await fetch(`${url}zh/getting-started.html`)).text(), /<title>快速开始/)
  assert.equal((await fetch(`${url}no-such-page.html`)).status, 404)
})

for (const home of ['/', '/zh/']) {
  testAtBothWidths(`behind nginx, ${home} has its icon, images, figure and search`, async (t, viewport) => {
    const { page, faults } = await site.open(t, home, { viewport })
    const icon = await fetch(await page.locator('link[rel=icon]').evaluate((link) => link.href))
    assert.match(icon.headers.get('server'), /^nginx/)
    assert.equal(icon.headers.get('content-type'), 'image/svg+xml')
    const widths = await page
      .locator('img')
      .evaluateAll((images) => Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))))
    assert.ok(widths.length >= 2 && !widths.includes(0), widths.join())

    const figure = page.locator('.lab-figure')
    const atFirst = await figure.innerText()
    await figure.getByRole('slider').first().press('ArrowRight')
    assert.notEqual(await figure.innerText(), atFirst)

    await page.locator('.VPNavBarSearch button').press('Enter')
    await page.locator('.search-input').fill('proxy-buffering')
    await page.locator('a.result').first().waitFor()
    const [found] = await linkedRoutes(page.locator('a.result'))
    await page.keyboard.press('Enter')
    await page.locator('.VPDoc h1').waitFor()
    assert.equal(routeOf(page.url()), found)
    assert.deepEqual(faults, [])
  })

  testAtBothWidths(`behind nginx, ${home} offers this checkout's jar on its first screen`, async (t, viewport) => {
    const { page, faults } = await site.open(t, home, { viewport })
    const button = await page.locator('.jar-download .button').boundingBox()
    assert.ok(button.y + button.height < viewport.height)

    const folder = folderWith(t, {})
    for (const link of await page.locator('.jar-download a').all()) {
      await tabTo(page, link)
      const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')])
      await download.saveAs(path.join(folder, download.suggestedFilename()))
    }
    const read = (name) => fs.readFileSync(path.join(folder, name))
    assert.equal(spawnSync('sha256sum', ['-c', 'lab.jar.sha256'], { cwd: folder }).stdout.toString(), 'lab.jar: OK\n')
    assert.equal(
      read('lab.jar.sha256').toString(),
      `${await page.locator('.jar-download code').innerText()}  lab.jar\n`,
    )
    assert.ok(read('lab.jar').equals(fs.readFileSync('../workbench/cli/target/run/lab.jar')), 'the jar that ./lab runs')
    assert.deepEqual(faults, [])
  })

  testAtBothWidths(`behind nginx, a wrong address under ${home} leads home`, async (t, viewport) => {
    const { page, visit } = await site.open(t, home, { viewport })
    assert.equal((await visit(`${home}no/such/page.html`)).status(), 404)
    await page.locator('.NotFound a').press('Enter')
    await page.locator('.VPHero').waitFor()
    assert.equal(routeOf(page.url()), home)
  })
}
