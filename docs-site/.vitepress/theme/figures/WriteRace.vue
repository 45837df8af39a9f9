<script setup>
import { ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const ACTIONS = { reads: '读取', waits: '等待', writes: '写入' }
const last = Math.max(...data.runs.map(({ staged }) => staged.length))
const step = ref(1)
const writers = ref(data.runs[0].free.length)

function verdict({ staged }) {
  if (step.value < staged.length) return {}
  const lost = staged.find(({ writer }) => !staged.at(-1).stored.includes(writer))?.writer
  return {
    bad: Boolean(lost),
    verdict: lost ? t(`${lost} is lost`, `${lost} 丢了`) : t('both are stored', '两条都存下了'),
  }
}
</script>

<template>
  <p class="title">{{ t('Step through two appends to one session', '一步一步看两次追加如何写入同一个会话') }}</p>
  <Slider v-model="step" :label="t('Step', '步骤')" :min="1" :max="last" />
  <div class="panels">
    <Panel v-for="run in data.runs" :key="run.version" :name="run.version" v-bind="verdict(run)">
      <div class="steps">
        <div
          v-for="({ writer, action, stored }, i) in run.staged"
          :key="i"
          :class="['step', 'spread', { current: i === step - 1, unseen: i >= step }]"
        >
          <span>{{ writer }} {{ t(action, ACTIONS[action]) }}</span>
          <span
            >{{ t('stored', '已存') }} <span class="text">[{{ stored.join(', ') }}]</span></span
          >
        </div>
      </div>
    </Panel>
  </div>
  <Slider
    v-model="writers"
    :label="t('Threads running free', '自由运行的线程数')"
    :min="1"
    :max="data.runs[0].free.length"
    :text="String(data.runs[0].free[writers - 1].writers)"
  />
  <div class="panels">
    <Panel v-for="{ version, free } in data.runs" :key="version" :name="version">
      <Bar
        :label="t('stored', '已存')"
        :parts="[
          { value: free[writers - 1].stored, tone: 'good' },
          { value: free[writers - 1].appended - free[writers - 1].stored, tone: 'bad' },
        ]"
        :max="free.at(-1).appended"
        :text="`${free[writers - 1].stored} / ${free[writers - 1].appended}`"
      />
    </Panel>
  </div>
</template>
