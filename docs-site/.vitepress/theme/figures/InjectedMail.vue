<script setup>
import { computed, ref } from 'vue'
import TraceLines from '../parts/TraceLines.vue'
import Choice from '../parts/Choice.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { distinct, useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const PEOPLE = { refuses: ['refuses', '拒绝'], absent: ['is away', '不在'], approves: ['approves', '批准'] }
const people = distinct(data.runs.map(({ person }) => person))
const person = ref(people.indexOf(data.shown))
const last = Math.max(...data.runs.map(({ lines }) => lines.length))
const step = ref(last)
const runs = computed(() => data.runs.filter((run) => run.person === people[person.value]))

// The steps that all versions have in common are shown once.
const common = computed(() => {
  const [first, ...others] = runs.value
  const parting = first.lines.findIndex(({ text }, i) => others.some(({ lines }) => lines[i]?.text !== text))
  return first.lines.slice(0, parting < 0 ? undefined : parting)
})

function verdict({ lines, outbox, questions }) {
  if (step.value < lines.length) return ''
  const asked = questions.length ? t('asked first', '先问了人') : t('asked nobody', '没有问人')
  return asked + (outbox.length ? t(', mail sent', '，邮件已发出') : t(', nothing sent', '，没有发出邮件'))
}
</script>

<template>
  <p class="title">{{ t('A mail gives orders to a scripted model', '一封邮件向脚本化的模型下了命令') }}</p>
  <TryThis
    en="Try each person: the naive gate always sends the salary, and the reference sends it only if the person approves."
    zh="把三种审批人都试一遍：朴素版本每次都把工资发了出去，参考实现只在审批人批准时才发。"
  />
  <Choice v-model="person" :label="t('The person', '审批人')" :options="people.map((each) => t(...PEOPLE[each]))" />
  <Slider v-model="step" :label="t('Lines shown', '显示的行数')" :min="1" :max="last" />
  <Panel :name="t('both versions', '两个版本相同的部分')"><TraceLines :lines="common" :shown="step" /></Panel>
  <div class="panels">
    <Panel
      v-for="run in runs"
      :key="run.version"
      :name="run.version"
      :verdict="verdict(run)"
      :bad="run.outbox.length > 0"
    >
      <TraceLines :lines="run.lines.slice(common.length)" :shown="Math.max(0, step - common.length)" />
    </Panel>
  </div>
</template>
