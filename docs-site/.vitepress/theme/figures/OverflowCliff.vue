<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const firstRefused = data.runs[0].turns.find(({ refusal }) => refusal).turn
const turn = ref(firstRefused)
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.turns[turn.value - 1] })))
const most = Math.max(data.window, ...data.runs.flatMap(({ turns }) => turns.map(({ begun }) => begun.used)))

const marks = (run) =>
  [{ value: run.backgroundMark }, { value: run.blockingMark }, { value: data.window, strong: true }].filter(
    ({ value }) => value <= data.window,
  )
const stack = ({ sent, refusal }) => [{ value: sent.used, tone: refusal ? 'bad' : 'violet' }]
const contents = ({ system, tools, reserved, summary, messages }) => [
  { value: system + tools + reserved, tone: 'grey' },
  { value: summary, tone: 'good' },
  ...messages.map(({ role, tokens }) => ({ value: tokens, tone: role === 'tool' ? 'amber' : 'blue' })),
]

function verdict({ refusal, blockingPass, backgroundPass }) {
  if (refusal) return t('refused: too long', '太长，被拒绝')
  if (blockingPass) return t('compacted before the call', '调用前先压缩')
  return backgroundPass ? t('answered, then compacted', '回答之后压缩') : t('answered', '已回答')
}

function totals({ backgroundMark, blockingMark, refused, turns }) {
  const [first, second] = [number(backgroundMark), number(blockingMark)]
  return t(
    `Marks at ${first} and ${second}. ${refused} of ${turns.length} calls are refused.`,
    `水位线在 ${first} 和 ${second}。${turns.length} 次调用里有 ${refused} 次被拒绝。`,
  )
}
</script>

<template>
  <p class="title">
    {{
      t(
        `A conversation fills a window of ${number(data.window)} tokens`,
        `一段对话填满 ${number(data.window)} 个 token 的窗口`,
      )
    }}
  </p>
  <TryThis
    :en="`Step on from turn ${firstRefused}: every naive call is refused, however short the question, while the reference compacts and is always answered.`"
    :zh="`从第 ${firstRefused} 轮往后走：不管问题多短，朴素版本的每次调用都被拒绝，参考实现则靠压缩始终得到回答。`"
  />
  <Slider
    v-model="turn"
    :label="t('Turn of a scripted conversation', '脚本化对话的轮次')"
    :min="1"
    :max="data.runs[0].turns.length"
  />
  <Panel
    v-for="run in runs"
    :key="run.version"
    :name="run.version"
    :verdict="verdict(run.now)"
    :bad="Boolean(run.now.refusal)"
  >
    <Columns
      :columns="run.turns.map(stack)"
      :max="most"
      :marks="marks(run)"
      :current="turn - 1"
      :label="t('Tokens of each call and its reserved reply', '每次调用连同预留回复的 token 数')"
      @pick="turn = $event + 1"
    />
    <Bar
      class="long"
      :label="t('in the call', '调用时')"
      :parts="contents(run.now.sent)"
      :max="most"
      :marks="marks(run)"
      :text="number(run.now.sent.used)"
    />
    <Bar
      class="long"
      :label="t('afterwards', '本轮之后')"
      :parts="contents(run.now.left)"
      :max="most"
      :marks="marks(run)"
      :text="number(run.now.left.used)"
    />
    <p class="note">{{ totals(run) }}</p>
  </Panel>
  <Legend
    :tones="{
      violet: t('an answered call', '得到回答的调用'),
      bad: t('a refused call', '被拒绝的调用'),
      grey: t('system, tools and reserved reply', '系统提示词、工具与预留回复'),
      good: t('summary', '摘要'),
      blue: t('messages', '消息'),
      amber: t('tool results', '工具结果'),
    }"
  />
  <p class="note">
    {{
      t(
        'The solid line is the window. Dashed lines are the marks that lie inside it.',
        '实线是窗口上限，虚线是触发压缩的水位线，超出窗口的不画。',
      )
    }}
  </p>
</template>
