<script setup>
import { computed, ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Columns from '../parts/Columns.vue'
import Legend from '../parts/Legend.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { number, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const turn = ref(data.runs.at(-1).turns.find((each) => each.backgroundPass || each.blockingPass)?.turn ?? 1)
const runs = computed(() => data.runs.map((run) => ({ ...run, now: run.turns[turn.value - 1] })))
const most = Math.max(data.window, ...data.runs.flatMap(({ turns }) => turns.map(({ begun }) => begun.used)))

const marks = (run) =>
  [{ value: run.backgroundMark }, { value: run.blockingMark }, { value: data.window, strong: true }].filter(
    ({ value }) => value <= data.window,
  )
const stack = ({ sent, refusal }) => [{ value: sent.used, tone: refusal ? 'bad' : 'blue' }]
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
</script>

<template>
  <p class="title">
    {{
      t(
        `Watch a window of ${number(data.window)} tokens fill and compact`,
        `看 ${number(data.window)} 个 token 的窗口如何被填满，又如何被压缩`,
      )
    }}
  </p>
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
      :label="t('Tokens sent in each turn', '每轮发送的 token 数')"
      @pick="turn = $event + 1"
    />
    <Bar
      class="long"
      :label="t('sent', '发送时')"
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
  </Panel>
  <Legend
    :tones="{
      grey: t('system, tools and reply', '系统提示词、工具与预留回复'),
      good: t('summary', '摘要'),
      blue: t('messages', '消息'),
      amber: t('tool results', '工具结果'),
      bad: t('refused', '被拒绝'),
    }"
  />
  <p class="note">
    {{
      t(
        'The solid line is the window. The dashed lines are the two marks for compaction.',
        '实线是窗口上限，虚线是触发压缩的两条水位线。',
      )
    }}
  </p>
</template>
