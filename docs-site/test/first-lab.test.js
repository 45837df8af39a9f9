// The path of a reader who has only the site and a JDK: from the download to a green lab, as the first page tells it.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { after, before, test } from 'node:test'
import { launch, PHONE, routeOf, tabTo, testAtBothWidths, WIDE } from './browser.js'
import { folderWith } from './course.js'

const FIX = `package ch08.utf8decoder;

import java.nio.*;
import java.nio.charset.*;

public final class MyUtf8Decoder implements freyalab.ch08.utf8decoder.ChunkDecoder {
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer kept = ByteBuffer.allocate(0);

    public String decode(byte[] chunk) {
        kept = ByteBuffer.allocate(kept.remaining() + chunk.length).put(kept).put(chunk).flip();
        CharBuffer text = CharBuffer.allocate(kept.remaining());
        utf8.decode(kept, text, false);
        return text.flip().toString();
    }

    public String finish() {
        return kept.hasRemaining() ? "\\uFFFD" : "";
    }
}
`

let site
before(async () => (site = await launch()))
after(() => site?.close())

for (const { home, locale, viewport, red } of [
  { home: '/', locale: 'en_US.UTF-8', viewport: WIDE, red: 'FAIL' },
  { home: '/zh/', locale: 'zh_CN.UTF-8', viewport: PHONE, red: '失败' },
]) {
  test(`the commands of ${home} lead from the download to a green lab, with no Maven`, async (t) => {
    const { page } = await site.open(t, home, { viewport })
    const downloads = folderWith(t, {})
    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('.jar-download .button').click()])
    await download.saveAs(path.join(downloads, download.suggestedFilename()))
    const env = { PATH: pathWithout(t, /^(mvn|git|jbang|node)/), HOME: downloads, LANG: locale }
    const shell = (command, cwd) => spawnSync('/bin/sh', ['-c', command], { cwd, env, encoding: 'utf8' })
    const quoted = (start) => page.locator('.vp-doc :is(p, li) > code', { hasText: start }).innerText()
    assert.notEqual(shell('command -v mvn', downloads).status, 0)

    const checksum = await page.locator('.jar-download code').innerText()
    assert.equal(shell(await quoted(/^sha256sum/), downloads).stdout, `${checksum}  lab.jar\n`)

    const commands = await page.locator('.language-sh code').innerText()
    const [, enter, watch, ...more] = commands.split('\n')
    assert.deepEqual(more, [])
    const terminal = start(t, commands, { cwd: downloads, env })
    await terminal.shows(`${await quoted(new RegExp(`^${red}$`))}  split-character`)
    assert.ok(terminal.text().split('\n')[1].endsWith(watch), 'init suggests the command of the page')

    const course = path.join(downloads, enter.replace('cd ', ''))
    const file = path.join(course, await quoted(/^work\//))
    assert.ok(fs.existsSync(file), file)
    fs.writeFileSync(file, FIX)
    await terminal.shows(await page.locator('.language-text code').innerText())
    assert.equal(await terminal.quit(), 0)

    const doctor = shell('./lab doctor --lang en', course)
    assert.equal(doctor.status, 0, doctor.stdout)
    assert.doesNotMatch(doctor.stdout, /Install Maven|(optional|FAIL) +Maven|repository/)
    for (const readme of ['README.md', 'README.zh-CN.md']) {
      assert.doesNotMatch(fs.readFileSync(path.join(course, readme), 'utf8'), /Maven|mvn|repository|仓库/)
    }
  })

  testAtBothWidths(
    `${home} has the same commands for Windows, and a checksum command for each system`,
    async (t, viewport) => {
      const { page } = await site.open(t, home, { viewport })
      const unix = await page.locator('.language-sh code').innerText()
      assert.equal(await page.locator('.language-bat code').innerText(), unix.replace('./lab', '.\\lab'))
      assert.match(
        await page.locator('.vp-doc').innerText(),
        /sha256sum.*Linux.*shasum -a 256.*macOS.*certutil.*Windows/,
      )
      const hidden = (blocks) => blocks.filter((block) => block.scrollWidth > block.clientWidth).length
      assert.equal(await page.locator('.vp-doc pre').evaluateAll(hidden), 0, 'no command is cut off')
    },
  )

  testAtBothWidths(`after ${home}, getting started names Maven only for a checkout`, async (t, viewport) => {
    const { page } = await site.open(t, home, { viewport })
    assert.doesNotMatch(await page.locator('.VPHome').innerText(), /Maven|mvn/)
    await tabTo(page, page.locator('.vp-doc a[href$="getting-started.html"]'))
    await page.keyboard.press('Enter')
    const checkout = await page.locator('#in-a-checkout').innerText()
    assert.equal(routeOf(page.url()), `${home}getting-started.html`)
    const text = await page.locator('.vp-doc').innerText()
    assert.doesNotMatch(text.slice(0, text.indexOf(checkout)), /Maven|mvn|repository|仓库/)
  })
}

/** A PATH with every program of this machine but those that match. */
function pathWithout(t, unwanted) {
  const bin = folderWith(t, {})
  const folders = process.env.PATH.split(path.delimiter).filter((folder) => fs.existsSync(folder))
  const programs = folders.flatMap((folder) => fs.readdirSync(folder).map((name) => [name, path.resolve(folder, name)]))
  for (const [name, file] of new Map(programs.reverse())) {
    if (!unwanted.test(name)) fs.symlinkSync(file, path.join(bin, name))
  }
  return bin
}

/** Runs the commands in a shell, whose output can be awaited. */
function start(t, commands, options) {
  const shell = spawn('/bin/sh', ['-ec', `exec 2>&1\n${commands}`], { ...options, detached: true })
  const closed = once(shell, 'close')
  t.after(() => shell.exitCode === null && process.kill(-shell.pid))
  let text = ''
  shell.stdout.setEncoding('utf8').on('data', (more) => (text += more))
  return {
    text: () => text,
    async shows(wanted) {
      const signal = AbortSignal.timeout(180_000)
      while (!text.includes(wanted)) {
        const more = once(shell.stdout, 'data', { signal }).then(Boolean, () => false)
        assert.ok(await Promise.race([more, closed.then(() => false)]), `no "${wanted}" in:\n${text}`)
      }
    },
    async quit() {
      shell.stdin.end('q\n')
      return (await closed)[0]
    },
  }
}
