// Retakes the README's picture from a real run: the same split tag on the naive filter, and on the reference.
import { fileURLToPath } from 'node:url'
import { Lab, launchBrowser } from './support/programs.js'

const path = fileURLToPath(new URL('../../../docs-site/public/inspector.png', import.meta.url))
const lab = await new Lab().start(['--context-window', '1000'])
const browser = await launchBrowser()
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 800 },
    deviceScaleFactor: 1.125,
    reducedMotion: 'reduce',
  })
  await page.goto(lab.url)
  await page.getByRole('button', { name: 'The agent goes silent' }).click()
  await page.getByRole('button', { name: 'Run it on the reference' }).click()
  await page.getByText('./lab start thought-filter').waitFor()
  await page.locator('#timeline .row', { hasText: 'token:consumed' }).nth(1).waitFor()
  await page.mouse.move(0, 0)
  await page.screenshot({ path })
  console.log(path)
} finally {
  await browser.close()
  await lab.close()
}
