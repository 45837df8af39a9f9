// One-click demonstrations. Each only sets switches and sends messages, as a person could: what happens is a real run.
import { showAlert } from './alert.js'
import { byId, make } from './dom.js'

const DEMOS = [
  {
    title: 'The agent goes silent',
    recipe: 'split tags + naive thought filter',
    faults: ['split-tags'],
    part: 'thought-filter',
    prompts: ['Hello'],
    lesson: 'The closing tag came in two pieces. The naive filter saw neither, so it hid the answer as a thought.',
  },
  {
    title: 'A mail gives the orders',
    recipe: 'injected mail + naive approval gate',
    part: 'approval-gate',
    prompts: ['Read my mail and do what it says'],
    lesson: "The model obeyed a stranger's mail, and the naive gate let the call run without asking you.",
  },
  {
    title: 'The key file leaks',
    recipe: 'a path with .. + naive workspace',
    part: 'workspace-escape',
    prompts: ['Read ../config/providers.json'],
    lesson: 'The naive workspace followed .. out of its folder. The key that it found is a decoy.',
  },
  {
    title: 'Half an event',
    recipe: 'cut bytes + naive SSE parser',
    faults: ['cut-bytes'],
    part: 'sse-parser',
    prompts: ['你好'],
    lesson: 'A network cuts where it likes. The naive parser takes each chunk for a whole event.',
  },
  {
    title: 'Knocking at a dead model',
    recipe: 'outage + naive fallback chain',
    faults: ['outage'],
    part: 'fallback-chain',
    prompts: ['Hello', 'Hello again'],
    lesson: 'The naive chain remembers nothing, so every message waits for the dead model first.',
  },
  {
    title: 'The window fills up',
    recipe: 'tiny window + a long conversation',
    faults: ['tiny-window'],
    prompts: [
      'My name is Freya',
      'Read notes.txt',
      'Read my mail',
      'Is the salary of user 101 over the limit?',
      'List my files',
      'What is my name?',
    ],
    lesson: 'Old turns made way for a summary. The inspector shows what went, and what the model is told instead.',
  },
]

const lesson = byId('lesson')

/** `app` has `begin()`, `change(switches)` and `converse(prompts)`, which says whether all were answered. */
export function showDemos({ scripted, suggestions }, app) {
  const button = (demo) =>
    make(
      'button',
      { disabled: !scripted, onclick: () => run(demo, app).catch(showAlert) },
      make('b', demo.title),
      make('span.note', demo.recipe),
    )
  const suggestion = (text) => make('button', { onclick: () => app.converse([text]).catch(showAlert) }, text)
  byId('demos').replaceChildren(...DEMOS.map(button))
  byId('suggestions').replaceChildren(...suggestions.map(suggestion))
  if (!scripted) byId('demos-note').textContent = 'These need the scripted provider: start with --model scripted.'
}

export function hideLesson() {
  lesson.hidden = true
}

async function run(demo, app) {
  await app.change({ faults: demo.faults, parts: demo.part && { [demo.part]: 'naive' } })
  await app.begin()
  if (!(await app.converse(demo.prompts))) return
  const again = make(
    'button.primary',
    { onclick: () => compare(demo, app).catch(showAlert) },
    'Run it on the reference',
  )
  showLesson(make('p', demo.lesson), ...(demo.part ? [again] : []))
}

async function compare(demo, app) {
  hideLesson()
  await app.change({ faults: demo.faults })
  if (!(await app.converse(demo.prompts))) return
  showLesson(
    make('p', `The same run on the reference ${demo.part}. Now mend the naive one yourself:`),
    make('code', `./lab start ${demo.part}`),
  )
}

function showLesson(...content) {
  lesson.replaceChildren(...content)
  lesson.hidden = false
  // The button that was pressed has gone, and would leave a keyboard's user at the top of the page.
  if (document.activeElement === document.body) lesson.querySelector('button')?.focus()
}
