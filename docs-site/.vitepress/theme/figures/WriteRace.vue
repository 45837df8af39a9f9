<script setup>
import { ref } from 'vue'
import Bar from '../parts/Bar.vue'
import Panel from '../parts/Panel.vue'
import Slider from '../parts/Slider.vue'
import TryThis from '../parts/TryThis.vue'
import { useWords } from '../words.js'

const { data } = defineProps({ data: Object })
const { t } = useWords()
const ACTIONS = { reads: '读取', waits: '等待', writes: '写入' }
const last = Math.max(...data.runs.map(({ staged }) => staged.length))
const step = ref(1)
const writers = ref(data.runs[0].free.length)

function verdict({ staged, lost }) {
  if (step.value < staged.length) return {}
  if (lost.length === 0) return { verdict: t('both are stored', '两条都存下了') }
  return { bad: true, verdict: t(`${lost.join()} is lost`, `${lost.join()} 丢了`) }
}
</script>

<template>
  <p class="title">{{ t('Two appends to one session', '对同一个会话的两次追加') }}</p>
  <TryThis
    :en="`Move to the last step: the naive version has lost ${data.runs[0].lost.join()}, while the reference made the second writer wait and stored both.`"
    :zh="`走到最后一步：朴素版本丢了 ${data.runs[0].lost.join()}，参考实现则让后来者等待，两条都存下了。`"
  />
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
    :label="
      t(`Threads that run free, with ${data.messagesEach} appends each`, `线程数（各追加 ${data.messagesEach} 条）`)
    "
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
          { value: free[writers - 1].lost, tone: 'bad' },
        ]"
        :max="free.at(-1).appended"
        :text="`${free[writers - 1].stored} / ${free[writers - 1].appended}`"
      />
    </Panel>
  </div>
  <p class="note">
    {{
      t(
        'These counts are from the run that is printed above. Your own run may lose a different number.',
        '这些数字来自上面输出的那一次运行。你自己运行时，丢失的条数可能不一样。',
      )
    }}
  </p>
</template>
