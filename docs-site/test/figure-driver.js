import assert from 'node:assert/strict'

/** The numbers in a text, in order. Names such as cl100k hold none. */
export function numbers(text) {
  const found = text.match(/(?<![\w.])\d+(,\d{3})*(\.\d+)?/g) ?? []
  return found.map((number) => Number(number.replaceAll(',', '')))
}

/** Works a figure by keyboard, and reads it and the output that its page prints for the same experiment. */
export async function drive(page, name) {
  const figure = page.locator(`[data-figure=${name}]`)
  const output = page.locator('.run-output').filter({ has: page.getByText(`./lab run ${name}`, { exact: true }) })
  const printed = await output.locator('pre').textContent()
  const controls = figure.locator('input[type=range], [role=radiogroup]')

  async function press(key, control = 0) {
    const target = controls.nth(control)
    await target.and(figure.locator('input')).or(target.locator(':checked')).press(key)
  }

  const recorder = await figure.evaluateHandle(record)
  const panels = () => recorder.evaluate(({ read }) => read())

  /** The panels at each position of a control, from its first position to its last. */
  async function sweep(control = 0) {
    const { isSlider, count, chosen } = await controls.nth(control).evaluate((element) => {
      const options = [...element.querySelectorAll('input')]
      const isSlider = element.type === 'range'
      const count = isSlider ? element.max - element.min + 1 : options.length
      return { isSlider, count, chosen: options.findIndex(({ checked }) => checked) }
    })
    if (isSlider) await press('Home', control)
    for (let i = 0; i < chosen; i++) await press('ArrowLeft', control)
    await press('Shift', control)
    await recorder.evaluate(({ views, read }) => views.splice(0, Infinity, read()))
    // The key is held down, which is much faster than one press after another.
    await Promise.all(Array.from({ length: count - 1 }, () => page.keyboard.down('ArrowRight')))
    await page.keyboard.up('ArrowRight')
    const views = await recorder.evaluate(({ views }) => views)
    assert.equal(views.length, count, 'each key moves the control')
    return views
  }

  /** The printed lines under the first heading that holds this text, each split into its columns. */
  function rows(heading) {
    const section = printed.split(/^== /m).find((each) => each.split('\n')[0].includes(heading))
    const lines = section.split('\n').slice(1).filter(Boolean)
    return lines.map((line) => line.trim().split(/ {2,}/))
  }

  const sentence = await figure.locator('.try-this').innerText()
  const position = () => figure.getByRole('slider').first().inputValue().then(Number)
  return { sentence, printed, rows, press, panels, sweep, position, opened: await panels() }
}

/** Runs in the page. `read` gives the text of the panels by their names, and `views` gathers it after each change. */
function record(figure) {
  function read() {
    const texts = {}
    for (const { dataset, innerText } of figure.querySelectorAll('.panel')) {
      const text = innerText.replace(dataset.version, '').replace(/\s+/g, ' ').trim()
      texts[dataset.version] = [texts[dataset.version], text].filter(Boolean).join(' ')
    }
    return texts
  }
  const views = []
  figure.addEventListener('change', () => views.push(read()))
  return { read, views }
}
