import assert from 'node:assert/strict'

/** Presses Tab until the element has the focus. */
export async function tabTo(page, target, maxPresses = 100) {
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    assert.ok(presses < maxPresses, `Tab does not reach ${target}`)
    await page.keyboard.press('Tab')
  }
}
