// What the last build's search finds, without a browser.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { builtPages } from './browser.js'
import { builtSearch, listedLabs, referenceClasses, sectionOf } from './built-index.js'

const labs = listedLabs()
const classesOf = (lab) => Object.values(lab.classes).flat()
const symptomsOf = (lab) => [...lab.symptoms, ...lab.chinese.symptoms]
const namesOf = (lab) => [...classesOf(lab), ...Object.keys(lab.rules)].map((name) => name.toLowerCase())

const AS_TYPED = {
  'utf8-decoder': [
    'garbled',
    'garbled text',
    '乱码',
    '中文乱码',
    '为什么输出乱码？',
    '\uFFFD\uFFFD',
    'mojibaka',
    'mojib',
  ],
  'error-triage': ['429', '４２９', 'too many requests', 'I get 429 errors', 'RateLimitError', '接口一直报429怎么办'],
  'tool-timeout': ['stuck', '卡住'],
  'step-limit': ['死循环', 'why is my agent stuck in a loop', 'agents looping endlessly'],
  'summary-loop': ['keeps summarizing forever'],
  'proxy-buffering': ['heartbeat', 'nginx heartbeats'],
  'cross-talk': ['a customer sees the information of another person', '多用户同时聊天，看到了别人的内容'],
  sampling: ['softm'],
  'thought-filter': [
    '`ch08/thought-filter`',
    'ｃｈ０８／ｔｈｏｕｇｈｔ－ｆｉｌｔｅｒ',
    'work/ch08/thoughtfilter/MyThoughtFilter.java',
  ],
  'sse-parser': ['at ch08.sseparser.MySseParser.feed(MySseParser.java:31)', 'freyalab.ch08.sseparser.NaiveSseParser'],
  'window-budget': [
    `Error code: 400 - {'error': {'message': "This model's maximum context length is 4097 tokens. However, your messages resulted in 5120 tokens.", 'code': 'context_length_exceeded'}}`,
  ],
  'cold-sessions': ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'],
}

for (const home of ['/', '/zh/']) {
  const search = await builtSearch(home)
  const first = (query) => search(query)[0]?.route

  /** Reports every query that misses, and not only the first. */
  function assertLeads(queriesOf, rightLabs = (lab) => [lab]) {
    const cases = labs.flatMap((lab) => queriesOf(lab).map((query) => ({ lab, query })))
    const misses = cases
      .filter(({ lab, query }) => !rightLabs(lab, query).some((right) => sectionOf(right, home) === first(query)))
      .map(({ lab, query }) => `${query} finds ${first(query)}, not ${lab.id}`)
    assert.ok(cases.length > 0)
    assert.deepEqual(misses, [])
  }

  const labsNamed = (_, query) => labs.filter((lab) => namesOf(lab).includes(query.toLowerCase().replace('.java', '')))

  test(`${home}: each lab is first for its id and its name`, () => assertLeads(({ id }) => [id, id.split('/')[1]]))

  test(`${home}: each lab is first for each of its classes, in any letter case and as a file`, () => {
    const spellings = (name) => [name, name.toLowerCase(), name.toUpperCase(), `${name}.java`]
    assertLeads((lab) => classesOf(lab).flatMap(spellings), labsNamed)
  })

  test(`${home}: each lab is first for each of its rules`, () =>
    assertLeads((lab) => Object.keys(lab.rules), labsNamed))

  test(`${home}: each lab is first for each of its symptoms, in either language`, () => assertLeads(symptomsOf))

  test(`${home}: each lab is among the first five for each of its keywords`, () => {
    const misses = labs.flatMap((lab) =>
      [...lab.keywords, ...lab.chinese.keywords]
        .filter((word) => !search(word).some(({ route }, place) => place < 5 && route === sectionOf(lab, home)))
        .map((word) => `${word} misses ${lab.id}`),
    )
    assert.deepEqual(misses, [])
  })

  test(`${home}: words, sentences and pasted errors find their lab first`, () => {
    assertLeads(({ id }) => AS_TYPED[id.split('/')[1]] ?? [])
  })

  test(`${home}: a word of the manual leads to the manual`, () => {
    for (const query of ['MemoryStorage', '--base-url', 'FREYA_LANG', 'Gradescope', 'bubblewrap', 'handout']) {
      assert.ok(first(query).startsWith(`${home}manual/`), `${query} finds ${first(query)}`)
    }
  })

  test(`${home}: each page is first for its title`, () => {
    const misses = builtPages()
      .filter(({ route }) => route !== 'index')
      .map(({ route, title }) => ({ route, query: title[home === '/' ? 'en' : 'zh'] }))
      .filter(({ route, query }) => !first(query).startsWith(`${home}${route}.html`))
    assert.deepEqual(
      misses.map(({ query }) => `${query} finds ${first(query)}`),
      [],
    )
  })

  test(`${home}: every public class of the reference has its row among the first three`, () => {
    assert.deepEqual(
      referenceClasses().filter(
        (name) =>
          !search(name)
            .slice(0, 3)
            .some(({ route, excerpt }) => route.startsWith(`${home}classes.html`) && excerpt.startsWith(`${name} `)),
      ),
      [],
    )
  })

  test(`${home}: what the course does not cover finds nothing`, () => {
    for (const query of [
      '',
      '  ',
      '?!',
      '码乱',
      'kubernetes helm ingress',
      'how do I bake sourdough bread',
      '红烧肉怎么做',
    ]) {
      assert.equal(first(query), undefined, query)
    }
  })
}

test('each lab is first for the title that ./lab prints', async () => {
  const search = await builtSearch('/')
  assert.deepEqual(
    labs.map(({ title }) => search(title)[0].route),
    labs.map((lab) => sectionOf(lab, '/')),
  )
})
