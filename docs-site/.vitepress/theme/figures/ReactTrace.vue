<script setup>
import { computed, ref, watch } from 'vue'
import TraceLines from '../parts/TraceLines.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const trace = (protocol, version) =>
  data.traces.findLast((each) => each.protocol === protocol && (!version || each.version === version))
const pairs = [
  [
    { name: t('chatbot', '聊天机器人'), lines: trace('chatbot').lines },
    { name: t('agent', '智能体'), lines: trace('native calls', 'reference').lines },
  ],
  ['naive', 'reference'].map((name) => ({ name, lines: trace('text protocol', name).lines })),
]
const chosen = ref(0)
const step = ref(1)
const last = computed(() => Math.max(...pairs[chosen.value].map(({ lines }) => lines.length)))
watch(chosen, () => (step.value = 1))

function verdict(lines) {
  if (step.value < lines.length) return {}
  const bad = !lines.some(({ kind }) => kind === 'observation')
  return { bad, verdict: bad ? t('no tool ran', '没有运行任何工具') : t('looked it up', '查询过了') }
}
</script>

<template>
  <p class="title">{{ t('One question, put to a scripted model', '向脚本化的模型问同一个问题') }}</p>
  <TryThis
    en="Move to the last line of each comparison: the chatbot and the naive parser answer with no tool run, while the agent and the reference look the salary up."
    zh="在两组对比里都走到最后一行：聊天机器人和朴素版本没运行工具就作了答，智能体和参考实现则先查了工资。"
  />
  <Choice
    v-model="chosen"
    :label="t('Compare', '对比')"
    :options="[t('chatbot and agent', '聊天机器人与智能体'), t('two text parsers', '两种文本解析器')]"
  />
  <Slider v-model="step" :label="t('Lines shown', '显示的行数')" :min="1" :max="last" />
  <div class="panels">
    <Panel v-for="{ name, lines } in pairs[chosen]" :key="name" :name="name" v-bind="verdict(lines)">
      <TraceLines :lines="lines" :shown="step" />
    </Panel>
  </div>
</template>
