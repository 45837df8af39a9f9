// What the site writes from the labs' own declarations: the list of symptoms, and each lab's facts.
import { faultIn } from './course.js'
import { list, plain } from './markup.js'

const WORDS = {
  en: {
    facts: 'Symptoms, classes and rules',
    keywords: 'Other words for it',
    otherLanguage: 'In Chinese',
    rules: 'Rules',
    classes: 'Classes',
    colon: ': ',
    comma: ', ',
    roles: {
      learner: 'Your file',
      naive: 'Naive version',
      seam: 'Seam',
      reference: 'Reference',
      contract: 'Contract',
      nearMisses: 'Near misses',
      alternatives: 'Alternatives',
      experiments: 'Experiments',
      others: 'Also in its package',
    },
  },
  zh: {
    facts: '症状、类和规则',
    keywords: '其他说法',
    otherLanguage: '英文说法',
    rules: '规则',
    classes: '类',
    colon: '：',
    comma: '、',
    roles: {
      learner: '你的文件',
      naive: '朴素版本',
      seam: '接缝',
      reference: '参考实现',
      contract: '契约',
      nearMisses: '看似可行的修法',
      alternatives: '另一种解法',
      experiments: '实验',
      others: '包里的其他类',
    },
  },
}
const OTHER = { en: 'zh', zh: 'en' }

const textsOf = (lab, language) => (language === 'zh' ? lab.chinese : lab)

/** Each chapter's symptoms, each with a link to its lab. The links start with `prefix`. */
export function symptomLists(chapters, language, prefix) {
  const lists = chapters.map(({ lesson, labs }) => {
    const items = labs.flatMap((lab) => {
      const link = `[\`${lab.name}\`](${prefix}${lesson.route}.md#${lab.name})`
      return textsOf(lab, language).symptoms.map((symptom) => `${plain(symptom)} ${link}`)
    })
    return `## ${plain(lesson[language].headings[0].text)}\n\n${list(items)}`
  })
  return lists.join('\n\n')
}

/** The lesson's text, with a folded block under each lab's heading. It shows all that the search finds the lab by. */
export function withLabFacts(text, { lesson, labs }, language) {
  return text.replace(/^## +(\S+) *$/gm, (heading, name) => {
    const lab = labs.find((each) => each.name === name)
    return lab ? `${heading}\n\n${facts(lab, faultIn(lesson[language], lab), language)}\n` : heading
  })
}

function facts(lab, fault, language) {
  const words = WORDS[language]
  const code = (name) => `\`${name}\``
  function incident(spoken) {
    const { symptoms, keywords } = textsOf(lab, spoken)
    const { keywords: label, colon, comma } = WORDS[spoken]
    return list([...symptoms, ...(keywords.length > 0 ? [label + colon + keywords.join(comma)] : [])].map(plain))
  }
  const classes = Object.entries(lab.classes)
    .map(([role, names]) => [words.roles[role], [names].flat()])
    .filter(([, names]) => names.length > 0)
    .map(([label, names]) => label + words.colon + names.map(code).join(words.comma))
  const rules = Object.entries(textsOf(lab, language).rules).map(([id, says]) => code(id) + words.colon + plain(says))
  return [
    `::: details ${words.facts}`,
    code(lab.id) + words.colon + fault,
    incident(language),
    `**${words.classes}**`,
    list(classes),
    `**${words.rules}**`,
    list(rules),
    `**${words.otherLanguage}**`,
    incident(OTHER[language]),
    ':::',
  ].join('\n\n')
}

/** For the search's index: where each lab is taught, its names, and what people say of its fault in any language. */
export function searchTargets(chapters, language, prefix) {
  return chapters.flatMap(({ lesson, labs }) =>
    labs.map((lab) => ({
      route: prefix + lesson.route,
      anchor: lab.name,
      names: [lab.id, lab.name, ...Object.values(lab.classes).flat(), ...Object.keys(lab.rules)],
      symptoms: [
        faultIn(lesson[language], lab),
        ...[lab, lab.chinese].flatMap(({ symptoms, keywords }) => [...symptoms, ...keywords]),
      ],
    })),
  )
}
