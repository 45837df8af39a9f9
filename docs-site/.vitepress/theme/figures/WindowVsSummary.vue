<script setup>
import { computed, ref } from 'vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const NAMES = {
  'endless window': '无限窗口',
  'naive cut': '朴素截断',
  'naive cut + summary': '朴素截断 + 摘要',
  'reference cut': '参考截断',
  'reference cut + summary': '参考截断 + 摘要',
}
const PLACES = {
  history: { tone: 'blue', sign: 'H', words: t('H: in the history', 'H：在历史中') },
  summary: { tone: 'good', sign: 'S', words: t('S: in the summary', 'S：在摘要中') },
  lost: { tone: 'bad', sign: '✗', words: t('✗: lost', '✗：已丢失') },
}
const last = data.runs[0].turns.length
const turn = ref(last)
const runs = computed(() => data.runs.map(({ version, turns }) => ({ version, ...turns[turn.value - 1] })))

function verdict(run) {
  if (run.refusal) return t('the call is refused', '调用被拒绝')
  const facts = `${run.factsTold} / ${run.facts.length}`
  return t(`${facts} facts`, `保留事实 ${facts}`)
}

const soFar = ({ refusedSoFar, billedSoFar }) =>
  t(
    `So far: ${refusedSoFar} calls refused, ${number(billedSoFar)} tokens billed.`,
    `到这一轮为止：${refusedSoFar} 次调用被拒绝，计费 ${number(billedSoFar)} 个 token。`,
  )
const LEGEND = {
  ...Object.fromEntries(Object.values(PLACES).map(({ tone, words }) => [tone, words])),
  grey: t('in a refused call, so never read', '在被拒绝的调用里，模型没有读到'),
}
const toneOf = (fact, { refusal }) => (refusal && fact.where !== 'lost' ? 'grey' : PLACES[fact.where].tone)
</script>

<template>
  <p class="title">{{ t('Which of the planted facts still reach the model', '埋下的事实，还有哪些能到达模型') }}</p>
  <TryThis
    :en="`Go back to the first turn, and step forward: the naive cuts get calls refused, the reference cut alone forgets, and with a summary it keeps all ${data.runs.at(-1).turns.at(-1).factsTold} facts.`"
    :zh="`回到第一轮，再一轮一轮往后走：朴素截断会让调用被拒绝，参考截断单独使用会遗忘，加上摘要则保住全部 ${data.runs.at(-1).turns.at(-1).factsTold} 条事实。`"
  />
  <Slider v-model="turn" :label="t('Turn', '轮次')" :min="1" :max="last" />
  <Panel
    v-for="run in runs"
    :key="run.version"
    :name="t(run.version, NAMES[run.version])"
    :verdict="verdict(run)"
    :bad="run.factsTold < run.facts.length"
  >
    <div class="chips">
      <span
        v-for="fact in run.facts"
        :key="fact.turn"
        :class="['chip', toneOf(fact, run)]"
        :title="`${t('Turn', '轮次')} ${fact.turn}`"
        >{{ PLACES[fact.where].sign }}</span
      >
    </div>
    <p class="note">{{ soFar(run) }}</p>
  </Panel>
  <Legend :tones="LEGEND" />
  <p class="note">
    {{ t('The reference’s summary, by a scripted summariser:', '参考实现的摘要（由脚本摘要器生成）：') }}
    <span class="text">{{ runs.at(-1).summary || t('none yet', '还没有') }}</span>
  </p>
</template>
