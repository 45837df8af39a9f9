<script setup>
import { computed, ref } from 'vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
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
const kept = ({ facts }) => facts.filter(({ where }) => where !== 'lost').length

function verdict(run) {
  if (run.refusal) return t('the call is refused', '调用被拒绝')
  const [facts, tokens] = [`${kept(run)} / ${run.facts.length}`, number(run.tokens)]
  return t(`${facts} facts in ${tokens} tokens`, `${tokens} 个 token，保留事实 ${facts}`)
}
</script>

<template>
  <p class="title">{{ t('Which of the planted facts still reach the model?', '埋下的事实，还有哪些能到达模型？') }}</p>
  <Slider v-model="turn" :label="t('Turn', '轮次')" :min="1" :max="last" />
  <Panel
    v-for="run in runs"
    :key="run.version"
    :name="t(run.version, NAMES[run.version])"
    :verdict="verdict(run)"
    :bad="Boolean(run.refusal) || kept(run) < run.facts.length"
  >
    <div class="chips">
      <span
        v-for="fact in run.facts"
        :key="fact.turn"
        :class="['chip', PLACES[fact.where].tone]"
        :title="`${t('Turn', '轮次')} ${fact.turn}`"
        >{{ PLACES[fact.where].sign }}</span
      >
    </div>
  </Panel>
  <Legend :tones="Object.fromEntries(Object.values(PLACES).map(({ tone, words }) => [tone, words]))" />
  <p class="note">
    {{ t('The reference’s summary, by a scripted summariser:', '参考实现的摘要（由脚本摘要器生成）：') }}
    <span class="text">{{ runs.at(-1).summary || t('none yet', '还没有') }}</span>
  </p>
</template>
